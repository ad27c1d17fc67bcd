"""It has only C functions: see reports.pxd."""
