"""Cards as text and as masks, and their evaluation."""
