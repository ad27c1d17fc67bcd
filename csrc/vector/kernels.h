/* The vectorised kernels. Each is written once, in a lanes_*.h, over the primitives of a simd_*.h,
 * and built once for each CPU path. Every path gives identical results. */
#ifndef STUD8_KERNELS_H
#define STUD8_KERNELS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "equity/blocks.h"

#if defined(__x86_64__) || (defined(_M_X64) && !defined(_M_ARM64EC))
#define CPU_X86_64
#elif (defined(__aarch64__) && !defined(__AARCH64EB__)) || defined(_M_ARM64)
#define CPU_ARM64
#endif

#ifdef _MSC_VER
#define KERNEL_INLINE static __forceinline
#else
#define KERNEL_INLINE static inline __attribute__((always_inline))
#endif

/* What a path may use. Each has all that the ones before it have. AVX2 comes with FMA, and AVX-512
 * is F, BW, DQ and VL. */
typedef enum { LEVEL_PLAIN, LEVEL_BASELINE, LEVEL_AVX2, LEVEL_AVX512 } cpu_level;

enum { ROWS_AT_ONCE = 128 };

typedef struct {
    const char *name;
    cpu_level level; /* by which the network and the solver choose their own kernels */

    /* Whether every mask holds from `fewest` to seven cards, and no other bit. */
    bool (*check_masks)(const uint64_t *masks, size_t n, int fewest);

    /* Writes each mask's values, and returns what check_masks would. */
    bool (*evaluate_masks)(const uint64_t *masks, size_t n, int fewest, uint32_t *highs,
                           uint8_t *lows);

    /* Writes the values of packed rows of 5 to 7 cards, or only checks them if `highs` is NULL. It
     * takes ROWS_AT_ONCE until too few are left or one is bad, and returns how many it did. It is
     * NULL on a path that has no quicker way than through masks. */
    size_t (*evaluate_rows)(const uint8_t *rows, size_t n, int width, uint32_t *highs,
                            uint8_t *lows);

    /* Deals the rest of a block of trials and shows the hands down. */
    void (*play_trials)(const trial_plan *plan, trial_block *block, rng_stream *stream);

    /* Counts the run-outs that hold none of the `taken` cards, by how their high and their low
     * compare with these. */
    void (*compare_runouts)(const runout_block *block, uint64_t taken, int high, int low,
                            int counts[COMPARISONS][COMPARISONS]);
} kernel_table;

extern const kernel_table kernels_avx512, kernels_avx2, kernels_baseline, kernels_plain;

/* The paths that this CPU can run, fastest first, and NULL past the last. */
const kernel_table *cpu_path(int index);

#endif
