/* A policy gradient over all actions, with an entropy bonus, and values that learn by TD.
 *
 * Each logit moves by how much more its action gains than the others, where a gain is the action's
 * value less the temperature times its logit. So it rests where the odds are exp(value /
 * temperature). The values come from the network, and the action taken also has a share of its own
 * error added, over its probability, which corrects them where they are wrong.
 */
#include "policy_gradient.h"

#include <math.h>

#define TRACE 0.7f           /* the share of a decision's error that the one before it inherits */
#define CORRECTION 0.5f      /* the share that the policy sees */
#define MOST_BOOST 3.0f      /* of that share, for an action that was seldom tried */
#define LEAST_CREDENCE 0.15f /* or nobody would learn to answer a play that is never made */
#define CURIOSITY 0.3f       /* the least exploration of a call or raise, as a share of the most */
#define ATTENTION 0.25f   /* to an action that is never played: a softmax alone would give none */
#define VALUE_WEIGHT 3.0f /* of the values' slopes against the logits' */
#define SLIGHT 0.3f       /* a sample whose slopes add up to less may be dropped */

static void read_outputs(decision *d) {
    const int32_t *outputs = d->sample.pass.outputs;
    float best = -INFINITY, total = 0;
    for (int a = 0; a < ACTIONS; a++)
        best = d->choices >> a & 1 ? greater(best, (float)outputs[a]) : best;
    for (int a = 0; a < ACTIONS; a++) {
        float value = (float)outputs[SHARED_VALUE] + (float)outputs[ACTIONS + a];
        d->values[a] = a == STUD8_FOLD ? 0 : value * PER_OUTPUT * d->stake;
        d->gaps[a] = (best - (float)outputs[a]) * PER_OUTPUT * NATS_PER_LOGIT;
        total += d->policy[a] = d->choices >> a & 1 ? expf(-lesser(d->gaps[a], 30)) : 0;
    }
    for (int a = 0; a < ACTIONS; a++)
        d->policy[a] *= 1 / total;
}

int decide(hand_log *log, const stud8_view *view, const learning_pace *pace, float fraction) {
    decision *d = &log->decisions[log->count++];
    d->seat = view->seat, d->choices = choices_of(view), d->stack = view->stacks[view->seat];
    d->stake = 1 + (float)view->pot / (float)view->big_bet;
    d->credence = log->credence;
    read_outputs(d);

    float odds[ACTIONS], total = 0;
    for (int a = 0; a < ACTIONS; a++) {
        bool explored = d->seat == log->explorer && a != STUD8_FOLD && d->choices >> a & 1;
        float extra = explored ? pace->exploration * (CURIOSITY + nearness(d->gaps[a])) : 0;
        total += odds[a] = d->policy[a] + extra;
    }
    float drawn = fraction * total;
    for (int a = 0; a < ACTIONS && drawn >= 0; a++)
        if (odds[a] > 0)
            d->action = a, drawn -= odds[a];
    d->tried = odds[d->action] / total;
    if (d->seat == log->explorer)
        log->credence = greater(LEAST_CREDENCE, log->credence * d->policy[d->action] / d->tried);
    return d->action;
}

/* `error` is what the action taken turned out to be worth, less what the network said. */
static void set_slopes(decision *d, float error, float weight, const learning_pace *pace) {
    float *slopes = d->sample.slopes, attention[ACTIONS], gains[ACTIONS];
    float total = 0, mean = 0, drift = 0;
    for (int a = 0; a < ACTIONS; a++) {
        attention[a] = d->choices >> a & 1 ? d->policy[a] + ATTENTION * nearness(d->gaps[a]) : 0;
        gains[a] = d->values[a] + pace->temperature * d->gaps[a];
        if (a == d->action)
            gains[a] += CORRECTION * error / greater(d->tried, attention[a] / MOST_BOOST);
        total += attention[a];
        mean += attention[a] * gains[a];
        drift += d->choices >> a & 1 ? (float)d->sample.pass.outputs[a] * PER_OUTPUT : 0;
    }
    float scale = weight / sqrtf(d->stake);
    float value_slope = VALUE_WEIGHT * weight * error / d->stake;
    for (int a = 0; a < ACTIONS; a++) {
        float pull = d->choices >> a & 1 ? CENTRING * drift : 0;
        slopes[a] = scale * (attention[a] * (gains[a] - mean / total) - pull);
        slopes[ACTIONS + a] = a == d->action ? value_slope : 0;
    }
    slopes[SHARED_VALUE] = value_slope;
}

void grade(hand_log *log, const int64_t stacks[STUD8_MAX_SEATS], int64_t big_bet,
           const learning_pace *pace) {
    struct {
        int64_t stack;
        float worth, credence;
    } next[STUD8_MAX_SEATS]; /* each seat's next decision, or the end */
    for (int seat = 0; seat < STUD8_MAX_SEATS; seat++)
        next[seat].stack = stacks[seat], next[seat].worth = 0, next[seat].credence = log->credence;

    for (int i = log->count - 1; i >= 0; i--) {
        decision *d = &log->decisions[i];
        bool explorer = d->seat == log->explorer;
        float won = (float)(next[d->seat].stack - d->stack) / (float)big_bet, expected = 0;
        float error =
            d->action == STUD8_FOLD ? 0 : won + next[d->seat].worth - d->values[d->action];
        error *= explorer ? 1 : next[d->seat].credence / d->credence;
        set_slopes(d, error, explorer ? 1 : d->credence, pace);

        for (int a = 0; a < ACTIONS; a++)
            expected += d->policy[a] * d->values[a];
        float trace = TRACE * lesser(1, d->policy[d->action] / d->tried);
        next[d->seat].stack = d->stack, next[d->seat].credence = d->credence;
        next[d->seat].worth = expected + trace * error;
    }
}

bool worth_learning(float slopes[OUTPUTS], float fraction) {
    float size = 0;
    for (int i = 0; i < OUTPUTS; i++)
        size += fabsf(slopes[i]);
    if (size <= fraction * SLIGHT)
        return false;
    float boost = greater(1, SLIGHT / size);
    for (int i = 0; i < OUTPUTS; i++)
        slopes[i] *= boost;
    return true;
}
