/* The C core's checks, as a program that needs no Python and so can run under an emulator.
 *
 * Each check asserts what is known, and prints a checksum of all that it computed. Every CPU path
 * on every platform must print the same, which scripts/platforms.py sees to.
 */
#ifndef STUD8_CHECK_H
#define STUD8_CHECK_H

#include <stdio.h>
#include <stdlib.h>

#include "simd/kernels.h"

#define COUNT(array) (sizeof(array) / sizeof *(array))
#define REQUIRE(fact) ((fact) ? (void)0 : fail(__FILE__, __LINE__, #fact))

static inline void fail(const char *file, int line, const char *fact) {
    fprintf(stderr, "%s:%d: not true: %s\n", file, line, fact);
    exit(1);
}

static inline void mix(uint64_t *checksum, uint64_t value) {
    *checksum = rng_mix(*checksum + RNG_GAMMA + value);
}

static inline void report(const char *name, uint64_t count, uint64_t checksum) {
    printf("%-24s %14llu  %016llx\n", name, (unsigned long long)count,
           (unsigned long long)checksum);
}

void check_random_numbers(void);
void check_deals(void);
void check_evaluator(const kernel_table *kernels);
void check_equity(const kernel_table *kernels);
void check_network(const kernel_table *kernels);
void check_solver(const kernel_table *kernels);

#endif
