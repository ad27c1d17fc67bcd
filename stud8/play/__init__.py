"""A person's sitting at a table of bots, for any front end: turns, hints, grades and saving."""
