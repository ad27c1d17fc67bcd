from libc.stdint cimport uint64_t


cdef extern from *:
    """
    typedef struct { int is_lent; uint64_t word; } seed_loan;
    """
    ctypedef struct seed_loan:
        bint is_lent
        uint64_t word


cdef seed_loan lend(uint64_t word) noexcept
cdef void restore(seed_loan earlier) noexcept
cdef uint64_t fresh_word() except? 0
