# The luck of a rollout's later cards, as a control variate.
#
# A street's swing is the change that its cards make to the seat's share of the pot, times what he
# has at stake as they are dealt. Its mean is zero whoever plays, and it explains most of a payoff.

from libc.stdint cimport int64_t, uint8_t, uint64_t
from libstud8 cimport STUD8_ALL_CARDS

from stud8.cards.cpu cimport kernel_table, kernels
from stud8.engine.states cimport copy_state
from stud8.rng cimport rng_stream
from stud8.rules cimport betting, dealing, streets
from stud8.rules.state cimport DEALER, UNPLANNED, State, count, has


cdef extern from "equity/outlook.h" nogil:
    ctypedef struct outlook:
        pass

    void look_out(
        outlook *, const kernel_table *, const uint8_t[][7] deck, int seats, uint64_t unseen,
        int first, int last, rng_stream,
    )
    double share_on(const outlook *, int street, int seat, int live)


cdef struct Stakes:
    # Of one line of play, by street, up to the `last` that is dealt to the seat.
    int last
    int[8] live
    double[8] chips


cdef inline void find_stakes(Stakes *stakes, const State *deal, const State *end) noexcept nogil:
    """Plays the line again from the deal, whose actor is the seat."""
    cdef State s
    cdef int seat = deal.betting.actor
    copy_state(&s, deal)
    while has(s.betting.live, seat):
        if s.betting.actor == DEALER:
            stakes.live[s.betting.street] = s.betting.live
            stakes.chips[s.betting.street] = at_stake(&s, seat)
            dealing.deal_street(&s)
            streets.open_street(&s)
        elif s.betting.move_count < end.betting.move_count:
            betting.act(&s.betting, &s.setup.rules, end.betting.moves[s.betting.move_count].action)
        else:
            break
    stakes.last = s.cards.dealt[seat]


cdef inline double at_stake(const State *s, int seat) noexcept nogil:
    """What he can win of the pot, and of one more big bet that is called."""
    cdef int64_t most = s.setup.starting_stacks[seat]
    cdef int64_t chips = 2 * min(s.setup.rules.big_bet, s.betting.stacks[seat])
    cdef int other
    for other in range(s.setup.players):
        chips += min(s.setup.starting_stacks[other] - s.betting.stacks[other], most)
    return <double>chips


cdef inline void add_swings(
    double *swings, const Stakes *lines, const State *deal, rng_stream stream
) noexcept nogil:
    """For the four actions' lines. A deal whose cards may run out has none, or none on seventh."""
    cdef outlook seen
    cdef uint64_t unseen = STUD8_ALL_CARDS
    cdef int first = deal.betting.street, last = first, own = deal.betting.actor, seats = 0
    cdef int action, seat, street, live
    cdef double before, after = 0
    for action in range(4):
        if lines[action].last > first:
            last, seats = max(last, lines[action].last), seats | lines[action].live[first + 1]
    for seat in range(deal.setup.players):
        unseen &= ~deal.cards.held[seat]
        if has(seats, seat) and deal.cards.deck[seat][6] == UNPLANNED:
            last = min(last, 6)
    if last <= first or count(seats) * (7 - first) > count(unseen):
        return
    look_out(&seen, kernels(), deal.cards.deck, seats, unseen, first, last, stream)
    for action in range(4):
        live = 0
        for street in range(first + 1, min(last, lines[action].last) + 1):
            before = after
            if live != lines[action].live[street]:
                live = lines[action].live[street]
                before = share_on(&seen, street - 1, own, live)
            after = share_on(&seen, street, own, live)
            swings[action] += lines[action].chips[street] * (after - before)
