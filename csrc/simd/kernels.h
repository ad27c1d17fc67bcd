/* The vectorised kernels. Each is written once, in a lanes_*.h, over the primitives that plain.h
 * defines, and built once for each CPU path. Every path gives identical results, but for the
 * rounding in `descend` and `weigh_rows`. */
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

enum { ROWS_AT_ONCE = 128 };

/* Defined in network/, training/ and solver/. */
struct table_reading;
struct holding_keys;
struct network_part;
struct network_stack;
struct network_pass;
struct float_part;
struct part_moments;
struct sample;
struct workspace;
struct pass;
struct step;

typedef struct {
    const char *name;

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

    /* Writes the keys of up to KEYS_AT_ONCE holdings. */
    void (*key_holdings)(const struct table_reading *table, const uint64_t *holdings, size_t n,
                         struct holding_keys *keys);

    /* Adds the first layer's rows for some features to `start`. Sums wrap round, so any weights are
     * safe. */
    void (*add_rows)(const struct network_part *part, const int16_t *start,
                     const uint16_t *features, int count, int16_t *sums);

    /* Turns the sums in `pass->wide` into activations, and runs the dense layers. */
    void (*run_layers)(const struct network_stack *stack, struct network_pass *pass);

    /* Moves the weights along the slopes of up to BATCH samples, and rounds them into `played`.
     * Threads call this on one part with no lock, as in Hogwild (Niu and others, 2011). A step that
     * is lost or half seen is only more noise. */
    void (*descend)(struct float_part *weights, struct part_moments *moments,
                    struct network_part *played, const struct sample *samples, int count,
                    float rate, struct workspace *work);

    /* Adds up at most BATCH rows, each times its factor. The width is a multiple of 64. */
    void (*weigh_rows)(const float *rows, const float *factors, int count, int width, float *sums);

    /* The stages of a pass of the solver, as solver/pass.h says. `gather` reads [cut][hand] from
     * `cut_values`. Unless it is NULL, `kept` gets [node][hand]. */
    void (*spread)(const struct pass *p, const struct step *s, const float *reach);
    void (*show_down)(const struct pass *p);
    void (*gather)(const struct pass *p, const struct step *s, const float *cut_values,
                   float *values, float *kept);
} kernel_table;

extern const kernel_table kernels_avx512, kernels_avx2, kernels_baseline, kernels_plain;

/* The paths that this CPU can run, fastest first, and NULL past the last. */
const kernel_table *cpu_path(int index);

#endif
