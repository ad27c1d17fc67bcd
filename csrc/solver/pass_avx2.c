/* The solver's kernels for AVX2. They leave FMA alone, to round as the other paths do. */
#include "pass.h"
#include "vector/kernels.h"

#ifdef CPU_X86_64
#include <immintrin.h>
#include <string.h>

#if defined(__clang__)
#pragma clang attribute push(__attribute__((target("avx2"))), apply_to = function)
#elif defined(__GNUC__)
#pragma GCC target("avx2")
#endif

#include "floats_avx2.h"
#include "lanes_showdown.h"
#include "lanes_walks.h"

const pass_kernels pass_avx2 = {spread, show_down, gather};

#ifdef __clang__
#pragma clang attribute pop
#endif
#endif
