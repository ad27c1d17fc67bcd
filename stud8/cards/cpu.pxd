from libc.stdint cimport uint8_t, uint32_t, uint64_t


cdef extern from "simd/kernels.h" nogil:
    ctypedef struct kernel_table:
        const char *name
        bint (*evaluate_masks)(const uint64_t *, size_t, int, uint32_t *, uint8_t *) noexcept nogil
        void (*descend)(void *, void *, void *, const void *, int, float, void *) noexcept nogil
        void (*spread)(const void *, const void *, const float *) noexcept nogil
        void (*show_down)(const void *) noexcept nogil
        void (*gather)(const void *, const void *, const float *, float *, float *) noexcept nogil


cdef const kernel_table *kernels() noexcept nogil
