/* A bot built on version 1 of the headers. Its action depends on every field of its view. */
#include "stud8.h"

static int act(void *context, const stud8_view *v, uint64_t random) {
    uint64_t sum = random + *(const uint64_t *)context + v->mask + v->up_mask + v->community;
    sum += v->ante + 3 * v->bring_in + 5 * v->small_bet + 7 * v->big_bet + 11 * v->cap;
    sum += v->pot + 3 * v->price + 5 * v->to_call + 7 * v->wagers + 11 * v->live;
    sum += v->seat + 3 * v->street + stud8_high_value(v->mask) + stud8_low_value(v->mask);
    for (int i = 0; i < v->street; i++)
        sum = 31 * sum + v->cards[i];
    for (int seat = 0; seat < v->players; seat++) {
        sum = 31 * sum + v->stacks[seat] + 3 * v->bets[seat] + v->boards[seat];
        for (int i = 0; i < 4; i++)
            sum = 31 * sum + v->up_cards[seat][i];
    }
    for (int i = 0; i < v->move_count; i++)
        sum = 31 * sum + v->moves[i].street + 8 * v->moves[i].seat + 64 * v->moves[i].action;
    int action = (int)(sum % 7);
    return action < 4 && v->legal >> action & 1 ? action : STUD8_CALL;
}

static uint64_t salt = 17;

/* What follows the struct in memory is not the bot's, and must not be read as later fields. */
const struct {
    stud8_bot bot;
    uint64_t after[4];
} exported = {{STUD8_VERSION, &salt, act}, {1, 1, 1, 1}};
