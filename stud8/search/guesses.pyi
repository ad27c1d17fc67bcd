"""It has only C functions: see guesses.pxd."""
