/* The kernels for AVX-512, as every CPU with it has had it since Skylake. */
#include "kernels.h"

#ifdef CPU_X86_64
#include <immintrin.h>
#include <math.h>
#include <string.h>

#if defined(__clang__)
#pragma clang attribute push(__attribute__((target("avx512bw,avx512vl,fma"))), apply_to = function)
#elif defined(__GNUC__)
#pragma GCC target("avx512bw,avx512vl,fma")
#endif

#define TABLE kernels_avx512
#define PATH "avx512"
#include "avx512.h"

#include "lanes.h"

#ifdef __clang__
#pragma clang attribute pop
#endif
#endif
