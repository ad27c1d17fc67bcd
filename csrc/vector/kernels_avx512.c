/* The kernels for AVX-512, as every CPU with it has had it since Skylake. */
#include "kernels.h"

#ifdef CPU_X86_64
#include <immintrin.h>
#include <string.h>

#if defined(__clang__)
#pragma clang attribute push(__attribute__((target("avx512f,avx512bw"))), apply_to = function)
#elif defined(__GNUC__)
#pragma GCC target("avx512f,avx512bw")
#endif

#define TABLE kernels_avx512
#define LEVEL LEVEL_AVX512
#define PATH "avx512"
#include "simd_avx512.h"

#include "lanes.h"

#ifdef __clang__
#pragma clang attribute pop
#endif
#endif
