"""Many hands between bots, and their statistics."""
