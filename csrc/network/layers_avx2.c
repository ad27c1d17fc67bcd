/* The layers for AVX2. A pragma sets the target, so every file builds with the same flags. */
#include "layers.h"

#ifdef CPU_X86_64
#include <immintrin.h>

#if defined(__clang__)
#pragma clang attribute push(__attribute__((target("avx2"))), apply_to = function)
#elif defined(__GNUC__)
#pragma GCC target("avx2")
#endif

#define TABLE layers_avx2
#define USE_AVX2
#include "lanes_layers.h"

#ifdef __clang__
#pragma clang attribute pop
#endif
#endif
