"""Short samples of hands without ranges, which would take longer to set up in Python than to play.

These only notice that something is amiss. `match_up` is then asked, and says what.
"""

cimport cython
from cpython.object cimport PyObject_GenericSetAttr
from libc.math cimport sqrt
from libc.stdint cimport uint8_t, uint64_t
from libstud8 cimport STUD8_DECK_SIZE, STUD8_MAX_SEATS, STUD8_NO_CARD, stud8_card_mask, stud8_count

from stud8.cards.text cimport CardList, read_cards, text_of
from stud8.engine.view cimport View
from stud8.odds.kernels cimport WHOLE_POT, Outcomes, matchup, player_sums
from stud8.rules.state cimport State, has

from stud8.errors import Stud8Error
from stud8.odds.results import EquityResult, HandEquity


cdef enum:
    MOST_TRIALS = 16_384  # too few for threads to help, and their sums of squares fit in a double


cdef struct Deal:
    matchup table
    int dead  # how many cards are out of play, seen or not
    bint has_seventh, is_faulty


cdef inline void begin(Deal *deal) noexcept nogil:
    deal.table.players = deal.table.holding_count = deal.table.gone = 0
    deal.dead = deal.has_seventh = deal.is_faulty = 0


cdef inline uint64_t take(Deal *deal, const uint8_t *cards, Py_ssize_t count) noexcept nogil:
    """Takes those that are known out of the deck, and returns their mask."""
    cdef uint64_t before = deal.table.gone
    cdef uint8_t card
    cdef Py_ssize_t i
    for i in range(count):
        card = cards[i]
        if card < STUD8_DECK_SIZE and not deal.table.gone & stud8_card_mask(card):
            deal.table.gone |= stud8_card_mask(card)
        elif card != STUD8_NO_CARD:
            deal.is_faulty = True
    return deal.table.gone ^ before


cdef inline void add_hand(Deal *deal, const uint8_t *cards, int count) noexcept nogil:
    deal.table.known[deal.table.players] = take(deal, cards, count)
    deal.table.players += 1
    deal.has_seventh |= count == 7
    deal.is_faulty |= count > 7


cdef inline void add_dead(Deal *deal, const uint8_t *cards, int count) noexcept nogil:
    take(deal, cards, count)
    deal.dead += count


cdef inline bint finish(Deal *deal, uint8_t community) noexcept nogil:
    """Returns whether the hands can be dealt out."""
    cdef matchup *table = &deal.table
    cdef uint64_t shared = take(deal, &community, 1)
    cdef int player, left = STUD8_DECK_SIZE - deal.dead - 6 * table.players
    for player in range(table.players):
        table.known[player] |= shared
    table.deal_community = not shared and left < table.players
    if deal.has_seventh and (shared or table.deal_community):
        return False
    return table.players >= 2 and left >= 1 and not deal.is_faulty


cdef list read_view(Deal *deal, View view):
    cdef const State *s = &view.state
    cdef int seat, step
    cdef list names = []
    for step in range(s.setup.players):
        seat = (view.seat + step) % s.setup.players
        if has(s.betting.live, seat):
            add_hand(deal, s.cards.of[seat], s.cards.dealt[seat])
            names.append(text_of(s.cards.of[seat], s.cards.dealt[seat]))
        else:
            add_dead(deal, s.cards.of[seat], s.cards.dealt[seat])
    community = s.cards.planned_community if s.cards.has_community else STUD8_NO_CARD
    return names if has(s.betting.live, view.seat) and finish(deal, community) else None


cdef list read_hands(Deal *deal, hands, dead):
    cdef CardList read
    cdef list names = []
    for hand in hands:
        # Any other iterable might be used up, and a comma might have been meant for a range.
        if type(hand) not in (str, list, tuple) or (type(hand) is str and "," in <str>hand):
            return None
        read_cards(hand, &read)
        if not read.count or deal.table.players == STUD8_MAX_SEATS:
            return None
        add_hand(deal, read.cards, read.count)
        names.append(text_of(read.cards, read.count))
    read_cards(dead, &read)
    add_dead(deal, read.cards, read.count)
    return names if finish(deal, STUD8_NO_CARD) else None


cdef object filled(kind, tuple values):
    """A frozen dataclass with slots, in a fifth of the time that its own constructor takes."""
    cdef tuple names = kind.__slots__
    cdef Py_ssize_t i
    made = kind.__new__(kind)
    for i in range(len(names)):
        PyObject_GenericSetAttr(made, names[i], values[i] if i < len(values) else None)
    return made


@cython.cdivision(True)
cdef object hand_equity(str name, const player_sums *own, uint64_t trials):
    """As `Tally` would give it."""
    cdef double n = trials, spread = trials * own.square - own.share * own.share
    cdef double stderr = sqrt(spread / (n * max(n - 1, 1)) / n) / <int>WHOLE_POT
    return filled(HandEquity, (
        name, own.share / (<int>WHOLE_POT * n), max(stderr, 1 / n), own.scoop / n, own.high_win / n,
        own.high_tie / n, own.low_win / n, own.low_tie / n, own.makes_low / n, own.quartered / n,
    ))


def short_sample(hands, tuple dead not None, uint64_t trials, uint64_t seed):
    """What `equity` gives, or None if the trials are many or the hands are not that simple."""
    cdef Deal deal
    cdef list names = None
    cdef int i
    if trials > MOST_TRIALS:
        return None
    begin(&deal)
    if type(hands) is View and not dead:
        names = read_view(&deal, hands)
    elif type(hands) in (list, tuple):
        try:
            names = read_hands(&deal, hands, dead)
        except Stud8Error:
            return None
    if names is None:
        return None
    cdef Outcomes outcomes = Outcomes.__new__(Outcomes, len(names))
    with nogil:
        outcomes.sample(&deal.table, seed, 0, trials)
    rows = [hand_equity(names[i], &outcomes.sums[i], trials) for i in range(len(names))]
    return filled(EquityResult, (tuple(rows), False, trials, seed))


cdef bint read_spot(
    Deal *deal, const uint8_t *cards, int players, const uint8_t *dead, Py_ssize_t dead_count
) noexcept nogil:
    """A card that is the seventh of every hand is the community card."""
    cdef uint8_t community = cards[6]
    cdef int player
    begin(deal)
    for player in range(players):
        if cards[7 * player + 6] != community:
            community = STUD8_NO_CARD
    for player in range(players):
        add_hand(deal, cards + 7 * player, 6 if cards[7 * player + 6] == community else 7)
    deal.dead = stud8_count(take(deal, dead, dead_count))
    return finish(deal, community)


@cython.boundscheck(False)
@cython.wraparound(False)
def add_shares(
    const uint8_t[:, :, ::1] cards not None, const uint8_t[:, ::1] dead not None,
    double[:, ::1] shares not None, uint64_t seed, uint64_t first_block, uint64_t blocks_apart,
    uint64_t trials,
):
    """Adds each hand's shares of POT over some trials. Returns the first bad spot, or -1.

    The first spot's trials start at `first_block`, and each next one's `blocks_apart` later.
    """
    cdef Py_ssize_t spot, bad = -1
    cdef int player, players = cards.shape[1]
    cdef Outcomes outcomes = Outcomes(players)
    cdef Deal deal
    if not len(cards) == len(dead) == len(shares) or shares.shape[1] != players:
        raise ValueError("the arrays don't match")
    if cards.shape[2] != 7:
        raise ValueError("a hand has seven places")
    with nogil:
        for spot in range(cards.shape[0]):
            if not read_spot(&deal, &cards[spot, 0, 0], players, &dead[spot, 0], dead.shape[1]):
                bad = spot
                break
            if trials:
                outcomes.sample(&deal.table, seed, first_block + spot * blocks_apart, trials)
                for player in range(players):
                    shares[spot, player] += outcomes.sums[player].share
    return bad
