from libc.stdint cimport uint8_t, uint32_t, uint64_t


cdef extern from "vector/kernels.h" nogil:
    ctypedef struct kernel_table:
        const char *name
        int level
        bint (*evaluate_masks)(const uint64_t *, size_t, int, uint32_t *, uint8_t *) noexcept nogil


cdef const kernel_table *kernels() noexcept nogil
