/* The solver's kernels in plain C, and the choice among all of them. */
typedef float real;

#include "floats_plain.h"
#include "lanes_showdown.h"
#include "lanes_walks.h"

extern const pass_kernels pass_avx2, pass_baseline;

const pass_kernels *pass_kernels_for(int level) {
    static const pass_kernels pass_plain = {spread, show_down, gather};
    switch (level) {
#ifdef CPU_X86_64
    case LEVEL_AVX512:
    case LEVEL_AVX2:
        return &pass_avx2;
#endif
#if defined(CPU_X86_64) || defined(CPU_ARM64)
    case LEVEL_BASELINE:
        return &pass_baseline;
#endif
    default:
        return &pass_plain;
    }
}
