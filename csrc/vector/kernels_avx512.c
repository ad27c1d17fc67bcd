/* The AVX2 kernels again, with what AVX-512 adds at the same width: a count of bits, twice the
 * registers, and three-input logic, which the compiler finds by itself. */
#include "kernels.h"

#ifdef CPU_X86_64
#include <immintrin.h>
#include <string.h>

#if defined(__clang__)
#pragma clang attribute push(__attribute__((target("avx512vl,avx512bw,avx512bitalg"))),            \
                             apply_to = function)
#elif defined(__GNUC__)
#pragma GCC target("avx512vl,avx512bw,avx512bitalg")
#endif

#define TABLE kernels_avx512
#define LEVEL LEVEL_AVX512
#define PATH "avx512"
#define HAS_LANE_COUNT
#include "simd_avx2.h"

#include "lanes.h"

#ifdef __clang__
#pragma clang attribute pop
#endif
#endif
