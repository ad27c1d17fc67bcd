/* Asks the CPU for memory ahead of its use. It is only a hint, and may do nothing. */
#ifndef STUD8_PREFETCH_H
#define STUD8_PREFETCH_H

#include <stddef.h>

#if defined(_MSC_VER) && defined(_M_X64)
#include <xmmintrin.h>
#endif

static inline void prefetch(const char *start, size_t size) {
    for (const char *line = start; line < start + size; line += 64) {
#if defined(__GNUC__)
        __builtin_prefetch(line, 0, 2);
        __asm__ volatile(""); /* or GCC drops a caller that does nothing else */
#elif defined(_MSC_VER) && defined(_M_X64)
        _mm_prefetch(line, _MM_HINT_T1);
#endif
    }
}

#endif
