# cython: boundscheck=False, wraparound=False
"""The integer network of csrc/network/."""

from cpython.bytes cimport PyBytes_AS_STRING, PyBytes_FromStringAndSize
from cpython.mem cimport PyMem_Free, PyMem_Malloc
from libc.stdint cimport int16_t, uint8_t, uint16_t, uint64_t, uintptr_t
from libstud8 cimport stud8_view

from stud8.cards.cpu cimport kernel_table, kernels

from stud8.errors import Stud8Error


cdef extern from "network/network.h" nogil:
    void network_run(const kernel_table *, const network_part *, const stud8_view *, network_pass *)
    int network_act(const kernel_table *, const network_part *, const stud8_view *, uint64_t random)
    void network_mixes(
        const kernel_table *, const network_part *, const stud8_view *, const uint64_t *, size_t,
        Mix *,
    )
    void network_sum_table(
        const kernel_table *, const network_part *, const stud8_view *, summed_table *
    )
    void network_sum_hands(
        const kernel_table *, const network_part *, const summed_table *, const uint64_t *, int,
        summed_rows *,
    )


cdef enum:
    CACHE_LINE = 64

cdef size_t SIZE = PARTS * sizeof(network_part) // sizeof(int16_t)
LAYOUT = FEATURES, WIDE, NARROW, STACKS


cdef int play(void *parts, const stud8_view *view, uint64_t random) noexcept nogil:
    return network_act(kernels(), <network_part *>parts, view, random)


cdef void run(const network_part *parts, const stud8_view *view, network_pass *out) noexcept nogil:
    network_run(kernels(), parts, view, out)


cdef void mix(
    const network_part *parts, const stud8_view *view, const uint64_t *holdings, size_t size,
    Mix *mixes,
) noexcept nogil:
    network_mixes(kernels(), parts, view, holdings, size, mixes)


cdef void sum_table(
    const network_part *parts, const stud8_view *view, summed_table *spot
) noexcept nogil:
    network_sum_table(kernels(), parts, view, spot)


cdef void sum_hands(
    const network_part *parts, const summed_table *spot, const uint64_t *holdings, int count,
    summed_rows *hands,
) noexcept nogil:
    network_sum_hands(kernels(), parts, spot, holdings, count, hands)


def pack(const int16_t[::1] weights not None):
    """Weights in the form that compresses best: 0, -1, 1, -2 and so on are numbered from 0, and
    all the low bytes come before all the high ones."""
    cdef size_t i, size = len(weights)
    cdef uint16_t number
    packed = PyBytes_FromStringAndSize(NULL, 2 * size)
    cdef uint8_t *planes = <uint8_t *>PyBytes_AS_STRING(packed)
    for i in range(size):
        number = <uint16_t>(2 * weights[i] if weights[i] >= 0 else -2 * weights[i] - 1)
        planes[i], planes[size + i] = number & 255, number >> 8
    return packed


cdef class Network:
    """Weights, from the form that `pack` gives. It never changes."""

    def __cinit__(self, bytes packed not None):
        cdef const uint8_t *planes = packed
        cdef size_t i, size = SIZE
        cdef int number
        if <size_t>len(packed) != 2 * size:
            raise Stud8Error(f"a network has {size:,} weights, not {len(packed) // 2:,}")
        self.memory = PyMem_Malloc(2 * size + CACHE_LINE)
        if not self.memory:
            raise MemoryError
        cdef int16_t *weights = <int16_t *>((<uintptr_t>self.memory | CACHE_LINE - 1) + 1)
        for i in range(size):
            number = planes[i] | planes[size + i] << 8
            weights[i] = <int16_t>(number >> 1 ^ -(number & 1))
        self.parts = <network_part *>weights

    def __dealloc__(self):
        PyMem_Free(self.memory)

    cdef void mixes(
        self, const stud8_view *view, const uint64_t *holdings, size_t size, Mix *mixes
    ) noexcept nogil:
        mix(self.parts, view, holdings, size, mixes)

    def weights(self):
        """A copy of its 16-bit weights, as they lie in memory."""
        return (<char *>self.parts)[:2 * SIZE]
