"""One hand at a time: its state, what each seat sees of it, and the loop that plays it."""
