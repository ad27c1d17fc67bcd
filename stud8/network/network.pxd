from libc.stdint cimport int16_t, int32_t, uint16_t, uint64_t
from libstud8 cimport stud8_view


cdef extern from "network/network.h" nogil:
    enum:
        PARTS, STACKS, FEATURES, WIDE, NARROW, OUTPUTS, ONE, MOST_ACTIVE

    ctypedef struct network_part:
        pass

    ctypedef struct network_pass:
        int32_t outputs[8]
        uint16_t *features
        int part, stack, feature_count

    ctypedef struct summed_rows:
        pass

    ctypedef struct summed_table:
        pass


ctypedef float[4] Mix  # the probability of each action


cdef class Network:
    cdef network_part *parts
    cdef void *memory

    # For the seat to act, with each of `size` masks of down cards in place of its own.
    cdef void mixes(
        self, const stud8_view *view, const uint64_t *holdings, size_t size, Mix *mixes
    ) noexcept nogil


cdef void run(const network_part *parts, const stud8_view *view, network_pass *out) noexcept nogil
cdef int play(void *parts, const stud8_view *view, uint64_t random) noexcept nogil
cdef void mix(
    const network_part *, const stud8_view *, const uint64_t *holdings, size_t size, Mix *
) noexcept nogil
cdef void sum_table(const network_part *, const stud8_view *, summed_table *) noexcept nogil
cdef void sum_hands(
    const network_part *, const summed_table *, const uint64_t *holdings, int count, summed_rows *
) noexcept nogil
