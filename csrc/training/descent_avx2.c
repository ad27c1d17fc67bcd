/* Learning with AVX2 and FMA. A pragma sets the target, so every file builds with the same flags.
 */
#include "descent.h"

#ifdef CPU_X86_64
#include <immintrin.h>
#include <math.h>
#include <string.h>

#if defined(__clang__)
#pragma clang attribute push(__attribute__((target("avx2,fma"))), apply_to = function)
#elif defined(__GNUC__)
#pragma GCC target("avx2,fma")
#endif

#define DESCEND descend_avx2
#define USE_AVX2
#include "lanes_descent.h"

#ifdef __clang__
#pragma clang attribute pop
#endif
#endif
