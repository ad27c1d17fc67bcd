"""It has only C functions: see loop.pxd."""
