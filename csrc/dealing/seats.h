/* Sets of seats, with bit `seat` for each member. stud8/rules/state.py says what each one does. */
#ifndef STUD8_SEATS_H
#define STUD8_SEATS_H

#ifdef _MSC_VER
#include <intrin.h>
#endif

static inline int just(int seat) { return 1 << seat; }
static inline int has(int seats, int seat) { return seats >> seat & 1; }
static inline int without_lowest(int seats) { return seats & (seats - 1); }
static inline int several(int seats) { return without_lowest(seats) != 0; }

static inline int lowest(int seats) {
#ifdef _MSC_VER
    unsigned long seat;
    _BitScanForward(&seat, (unsigned long)seats);
    return (int)seat;
#else
    return __builtin_ctz((unsigned)seats);
#endif
}

static inline int clockwise_from(int seat, int seats) {
    return (seat + lowest((seats | seats << 8) >> seat)) & 7;
}

#endif
