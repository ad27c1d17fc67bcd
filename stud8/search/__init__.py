"""Sampling whole hands from a view, and playing them out."""
