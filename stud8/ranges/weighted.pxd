from libc.stdint cimport uint64_t


cdef class WeightedMasks:
    cdef bytes storage  # the masks, and then the weights
    cdef uint64_t *mask
    cdef double *weight
    cdef Py_ssize_t count
    cdef dict by_cards
    cdef const double[::1] by_last_card  # or None. orders.py has its layout
    cdef uint64_t common, support  # the cards in all that have a weight, and in any of them
    cdef double lightest, heaviest

    cdef WeightedMasks without(self, uint64_t taken, uint64_t settled=*)
    cdef WeightedMasks normalised(self)
    cdef int last_of(self, uint64_t triple, double fraction) noexcept nogil
