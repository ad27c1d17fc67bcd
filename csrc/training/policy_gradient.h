/* What a learner does at the table, and what it takes from each hand. */
#ifndef STUD8_POLICY_GRADIENT_H
#define STUD8_POLICY_GRADIENT_H

#include "network/network.h"

typedef struct {
    float temperature; /* in big bets: an action that is this much worse is e times as rare */
    float rate;        /* of learning */
    float exploration; /* the odds that the explorer adds to the best call or raise */
    float walks;       /* the share of the spots that walk.h can learn from at which it does */
    float adapting;    /* of the rival there: a big bet more makes an action e^this as likely */
} learning_pace;

enum { SHARED_VALUE = ACTIONS + STUD8_FOLD }; /* a fold needs no value, so its output is free */

#define PER_OUTPUT (1.0f / (ONE * ONE))
#define NATS_PER_LOGIT 2.7725887f /* four doublings */
#define CENTRING 1e-4f            /* a pull on the sum of the logits, which nothing else holds */
#define NEAR 3.0f                 /* the gap at which exploration and attention are halved */

static inline float lesser(float a, float b) { return a < b ? a : b; }
static inline float greater(float a, float b) { return a > b ? a : b; }

/* 1 for the best action, falling with the gap, but far more slowly than its probability. */
static inline float nearness(float gap) { return NEAR * NEAR / (NEAR * NEAR + gap * gap); }

/* A pass through the network, and which way each of its outputs should move. */
typedef struct sample {
    network_pass pass;
    float slopes[OUTPUTS];
} sample;

/* Values are in big bets from here on, so that a fold is worth exactly 0. */
typedef struct {
    sample sample;
    int seat, choices, action;
    int64_t stack;  /* before the action */
    float stake;    /* the unit of the value outputs, which grows with the pot */
    float tried;    /* how likely the action was, exploration included */
    float credence; /* the hand's, before the action */
    float policy[ACTIONS], values[ACTIONS], gaps[ACTIONS]; /* a gap is to the best logit */
} decision;

/* One seat explores. The hand's credence is how likely the strategy itself was to do what that
 * seat has done, over how likely the seat was. The others weigh their samples by it. */
typedef struct {
    int explorer, count;
    float credence;
    decision decisions[STUD8_MAX_MOVES];
} hand_log;

static inline void open_log(hand_log *log, int explorer) {
    log->explorer = explorer, log->count = 0, log->credence = 1;
}

/* Where the network's pass for the next decision goes. */
static inline network_pass *next_pass(hand_log *log) {
    return &log->decisions[log->count].sample.pass;
}

/* Logs that decision, and returns its action. `fraction` is random, from 0 to 1. */
int decide(hand_log *log, const stud8_view *view, const learning_pace *pace, float fraction);

/* Gives every sample of a finished hand its slopes. `stacks` have the winnings in them. */
void grade(hand_log *log, const int64_t stacks[STUD8_MAX_SEATS], int64_t big_bet,
           const learning_pace *pace);

/* Whether to learn from a sample. Most of the slight ones are dropped, and the rest scaled up. */
bool worth_learning(float slopes[OUTPUTS], float fraction);

#endif
