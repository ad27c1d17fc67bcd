from libc.stdint cimport uint64_t


# The `Evaluation` of a mask, which must have 1 to 7 cards.
cdef object evaluation_of(uint64_t mask)
