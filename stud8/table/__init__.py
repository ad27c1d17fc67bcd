"""Hands at a table: a cash game of our own, or one that is followed elsewhere."""
