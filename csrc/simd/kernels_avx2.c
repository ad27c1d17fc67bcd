/* The kernels for AVX2. A pragma sets the target, so every file builds with the same flags. */
#include "kernels.h"

#ifdef CPU_X86_64
#include <immintrin.h>
#include <math.h>
#include <string.h>

#if defined(__clang__)
#pragma clang attribute push(__attribute__((target("avx2,fma"))), apply_to = function)
#elif defined(__GNUC__)
#pragma GCC target("avx2,fma")
#endif

#define TABLE kernels_avx2
#define PATH "avx2"
#include "avx2.h"

#include "lanes.h"

#ifdef __clang__
#pragma clang attribute pop
#endif
#endif
