/* The twin in C of examples/numba_stubborn.py. */
#include "stud8.h"

typedef struct {
    const stud8_bot *adviser;
    int64_t winnings;
} memory;

static int act(void *context, const stud8_view *view, uint64_t random) {
    const stud8_bot *adviser = ((memory *)context)->adviser;
    int action = adviser->act(adviser->context, view, random);
    return action == STUD8_FOLD && view->equity(view, random, 256) > 0.5 ? STUD8_CALL : action;
}

static void hand_end(void *context, const stud8_view *view, const int64_t *payoffs) {
    ((memory *)context)->winnings += payoffs[view->seat];
}

memory kept;
const stud8_bot definition = {STUD8_VERSION | STUD8_WITH_HAND_END, &kept, act, hand_end};
const int view_size = sizeof(stud8_view);
