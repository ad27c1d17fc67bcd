# cython: cdivision=True
"""Guesses at the rivals' down cards from their betting, by a particle filter.

A native bot shows only its actions. So each seat starts with random guesses, its bot is asked what
it would have done with each at every turn that the seat took, and the guesses are drawn again in
favour of those with which it did the same. One that disagrees keeps a little weight: a bot without
bluffs may never play the line that was seen, and the hands that come nearest must then explain it.

Both functions return a weight. Means that are weighted by their product tend to the exact ones as
the calls of `read_betting` grow in number, however few the guesses in each.
"""

from libc.math cimport log
from libc.stdint cimport uint8_t, uint64_t
from libc.string cimport memcpy
from libstud8 cimport stud8_bot, stud8_move, stud8_view

from stud8.engine cimport loop
from stud8.engine.loop cimport Lineup
from stud8.engine.states cimport NEVER, copy_state, replay
from stud8.rng cimport rng_fraction, rng_next, rng_stream
from stud8.rules cimport streets
from stud8.rules.state cimport DECK_SIZE, UNKNOWN, State, card_mask, has

cdef double SLIP = 1.0 / 250  # the weight of an action that the bot didn't choose


cdef struct Unseen:
    int count
    uint8_t[DECK_SIZE] cards


cdef double read_betting(
    Guesses *guesses, Lineup *lineup, const State *seen, rng_stream *stream
) noexcept nogil:
    """Makes fresh guesses for `guesses.seats`. Returns the log of how likely the betting was."""
    cdef Unseen unseen = unseen_cards(seen)
    cdef State s
    cdef stud8_move move
    cdef Guess *own
    cdef double likelihood = 0
    cdef int seat, i
    for seat in range(seen.setup.players):
        if has(guesses.seats, seat):
            for i in range(GUESSES):
                guesses.of[seat][i].mask, guesses.of[seat][i].cards[2] = 0, UNKNOWN
            deal_to_each(guesses.of[seat], 0, &unseen, stream)
            deal_to_each(guesses.of[seat], 1, &unseen, stream)

    copy_state(&s, seen)
    replay(&s, seen.betting.moves, 0, NEVER)
    loop.enter_hand(lineup, &s, 0)
    for i in range(seen.betting.move_count):
        move = seen.betting.moves[i]
        if has(guesses.seats, move.seat):
            own = guesses.of[move.seat]
            if s.cards.dealt[move.seat] == 7 and own.cards[2] == UNKNOWN:
                deal_to_each(own, 2, &unseen, stream)
            loop.view_for(lineup, &s, move.seat)
            likelihood += log(sift(own, lineup.bots[move.seat], &lineup.view, move.action, stream))
        streets.act(&s, move.action)
    return likelihood


cdef double draw_guesses(const Guesses *guesses, State *seen, rng_stream *stream) noexcept nogil:
    """Plans a guess for each seat in a copy of the view's state, with no card twice.

    Returns the chance that blind draws would have fitted as well. At 0, the plan is unusable.
    """
    cdef uint64_t taken = 0
    cdef int[GUESSES] fitting
    cdef const Guess *guess
    cdef uint8_t *hand
    cdef double chance = 1
    cdef int seat, i, fits
    for seat in range(seen.setup.players):
        for i in range(0 if has(guesses.seats, seat) else 7):
            if seen.cards.deck[seat][i] != UNKNOWN:
                taken |= card_mask(seen.cards.deck[seat][i])
    for seat in range(seen.setup.players):
        if has(guesses.seats, seat):
            fits = 0
            for i in range(GUESSES):
                fitting[fits] = i
                fits += not guesses.of[seat][i].mask & taken
            if not fits:
                return 0
            chance *= <double>fits / <int>GUESSES
            guess = &guesses.of[seat][fitting[below(fits, stream)]]
            hand = seen.cards.deck[seat]
            hand[0], hand[1], hand[6] = guess.cards[0], guess.cards[1], guess.cards[2]
            taken |= guess.mask
    return chance


cdef Unseen unseen_cards(const State *seen) noexcept nogil:
    cdef Unseen unseen
    cdef uint64_t known = 0
    cdef int seat, card
    for seat in range(seen.setup.players):
        known |= seen.cards.held[seat]
    unseen.count = 0
    for card in range(DECK_SIZE):
        if not known & card_mask(card):
            unseen.cards[unseen.count] = card
            unseen.count += 1
    return unseen


cdef void deal_to_each(
    Guess *guesses, int place, const Unseen *unseen, rng_stream *stream
) noexcept nogil:
    cdef int i, card
    for i in range(GUESSES):
        card = unseen.cards[below(unseen.count, stream)]
        while guesses[i].mask & card_mask(card):
            card = unseen.cards[below(unseen.count, stream)]
        guesses[i].cards[place] = card
        guesses[i].mask |= card_mask(card)


cdef double sift(
    Guess *guesses, const stud8_bot *bot, stud8_view *view, int action, rng_stream *stream
) noexcept nogil:
    """Keeps guesses as their weights for one action deserve, and returns the mean weight."""
    cdef double[GUESSES] weights
    cdef uint64_t public = view.mask
    cdef double total = 0
    cdef int i
    for i in range(GUESSES):
        view.mask = public | guesses[i].mask
        view.cards[0], view.cards[1] = guesses[i].cards[0], guesses[i].cards[1]
        if guesses[i].cards[2] != UNKNOWN:
            view.cards[6] = guesses[i].cards[2]
        weights[i] = 1 if bot.act(bot.context, view, rng_next(stream)) == action else SLIP
        total += weights[i]
    resample(guesses, weights, total / <int>GUESSES, rng_fraction(rng_next(stream)))
    return total / <int>GUESSES


cdef void resample(Guess *guesses, const double *weights, double step, double start) noexcept nogil:
    """Takes a guess at each even step along the weights, so that equal weights lose none."""
    cdef Guess[GUESSES] before
    cdef double reached = weights[0]
    cdef int i, source = 0
    memcpy(before, guesses, sizeof(before))
    for i in range(GUESSES):
        while reached <= (i + start) * step and source < GUESSES - 1:
            source += 1
            reached += weights[source]
        guesses[i] = before[source]


cdef inline int below(int bound, rng_stream *stream) noexcept nogil:
    return (rng_next(stream) >> 32) * <uint64_t>bound >> 32
