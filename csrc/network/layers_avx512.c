/* The layers for AVX-512, on which all the sums of the first layer fit in four vectors. */
#include "layers.h"

#ifdef CPU_X86_64
#include <immintrin.h>

#if defined(__clang__)
#pragma clang attribute push(__attribute__((target("avx512f,avx512bw"))), apply_to = function)
#elif defined(__GNUC__)
#pragma GCC target("avx512f,avx512bw")
#endif

#define TABLE layers_avx512
#define USE_AVX512
#include "lanes_layers.h"

#ifdef __clang__
#pragma clang attribute pop
#endif
#endif
