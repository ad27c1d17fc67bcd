"""The rule book. Cython compiles each module that has a .pxd beside it, for the dealer loop."""
