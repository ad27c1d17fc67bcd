"""The one loop that lets native bots play: for matches, rollouts, environments and training.

    open_lineup(&lineup, &s, seed)          # once for a kind of table; then set lineup.bots
    start_hand(&lineup, &s, deal, number)   # or enter_hand, for one that is under way
    while run_bots(&lineup, &s) and s.betting.actor != NOBODY:
        act(&s, ...)                        # for a seat that has no bot
    finish_hand(&lineup, &s, &outcome)

The bots all see one `stud8_view`, to which each turn copies only what has changed.
"""

from inline_rules cimport betting, pots, streets
from libc.stdint cimport int64_t, uint64_t
from libc.string cimport memcpy, memset
from libstud8 cimport STUD8_NO_CARD, stud8_bot, stud8_move, stud8_view

from stud8.engine.deck cimport plan_deal
from stud8.rng cimport RNG_FOR_BOTS, RNG_FOR_DEALS, rng_ahead, rng_open, rng_peek
from stud8.rules cimport showdown
from stud8.rules.state cimport (
    DEALER, DOOR, UNPLANNED, Betting, HouseRules, Outcome, State, card_mask, has, just,
)


cdef void open_lineup(Lineup *lineup, const State *s, uint64_t seed) noexcept nogil:
    """Readies it, with no bots, for hands with the rules and the number of players of `s`."""
    cdef stud8_view *view = &lineup.view
    cdef const HouseRules *rules = &s.setup.rules
    memset(lineup, 0, sizeof(Lineup))
    lineup.watched = just(s.setup.players) - 1
    lineup.deals = rng_open(seed, RNG_FOR_DEALS, 0)
    lineup.first_choices = rng_open(seed, RNG_FOR_BOTS, 0)
    memset(view.up_cards, STUD8_NO_CARD, sizeof(view.up_cards))
    view.players, view.ante, view.bring_in = s.setup.players, rules.ante, rules.bring_in
    view.small_bet, view.big_bet, view.cap = rules.small_bet, rules.big_bet, rules.cap
    view.open_pair_big_bet, view.open_fold = rules.open_pair_big_bet, rules.open_fold
    view.best_board_shows_first = rules.best_board_shows_first
    view.half_bet_is_full = rules.half_bet_is_full
    view.rake_per_million, view.rake_cap = rules.rake_per_million, rules.rake_cap
    view.rake_from_street = rules.rake_from_street


cdef void start_hand(Lineup *lineup, State *s, uint64_t deal, uint64_t number) noexcept nogil:
    """Shuffles the seed's `deal`, and plays up to the first decision of hand `number`."""
    plan_deal(s.cards.deck, s.setup.players, rng_ahead(lineup.deals, deal))
    begin_hand(lineup, s, number)


cdef void begin_hand(Lineup *lineup, State *s, uint64_t number) noexcept nogil:
    """The same, from a deck that the caller has laid out."""
    s.cards.planned_community = UNPLANNED
    streets.begin(s)
    enter_hand(lineup, s, number)


cdef void enter_hand(Lineup *lineup, const State *s, uint64_t number) noexcept nogil:
    """Turns to another hand or branch. Its `number` chooses the bots' random words."""
    lineup.choices = rng_ahead(lineup.first_choices, number)
    lineup.view.street = lineup.view.move_count = 0
    memcpy(lineup.view.starting_stacks, s.setup.starting_stacks, sizeof(s.setup.starting_stacks))


cdef bint run_bots(Lineup *lineup, State *s) noexcept nogil:
    """Plays until the hand is over, a seat with no bot is to act, or no `watched` seat is left.

    Returns False, with that bot still to act, if `lineup.answer` is no legal action.
    """
    cdef Betting *b = &s.betting
    cdef stud8_view *view = &lineup.view
    cdef const stud8_bot *bot
    cdef stud8_move *move
    cdef int action, seat = b.actor
    if seat < 0 or not lineup.bots[seat]:
        return True
    catch_up(view, s)
    while seat >= 0 and lineup.bots[seat] and b.live & lineup.watched:
        bot = lineup.bots[seat]
        show_turn(view, s, seat)
        action = bot.act(bot.context, view, rng_peek(lineup.choices, b.move_count))
        if not (0 <= action < 4 and has(b.legal, action)):
            lineup.answer = action
            return False
        move = &view.moves[b.move_count]
        move.street, move.seat, move.action = b.street, seat, action
        betting.act(b, &s.setup.rules, action)  # streets.act, less a call within each round
        view.stacks[seat], view.bets[seat] = b.stacks[seat], b.bets[seat]
        view.move_count = b.move_count
        if b.actor == DEALER:
            streets.deal_on(s)
            show_street(view, s)
        seat = b.actor
    return True


cdef void act(State *s, int action) noexcept nogil:
    """`streets.act` in one piece, for a seat that has no bot."""
    streets.act(s, action)


cdef void finish_hand(Lineup *lineup, const State *s, Outcome *outcome) noexcept nogil:
    """Settles a hand that is over, and tells the bots that listen."""
    cdef int64_t[8] payoffs
    cdef const stud8_bot *bot
    cdef int seat, seen
    pots.settle(s, outcome)
    if not lineup.has_listeners:
        return
    seen = showdown.open_to_inspection(s)
    for seat in range(8):
        payoffs[seat] = pots.payoff(outcome, seat)
        lineup.view.showdown[seat] = s.cards.held[seat] if has(seen, seat) else 0
    for seat in range(s.setup.players):
        bot = lineup.bots[seat]
        if bot and bot.hand_end:
            bot.hand_end(bot.context, view_for(lineup, s, seat), payoffs)
    memset(lineup.view.showdown, 0, sizeof(lineup.view.showdown))


cdef const stud8_view *view_for(Lineup *lineup, const State *s, int seat) noexcept nogil:
    """What a seat knows, until the next call with this lineup."""
    catch_up(&lineup.view, s)
    show_turn(&lineup.view, s, seat)
    if seat != s.betting.actor:
        lineup.view.legal = lineup.view.to_call = 0
    return &lineup.view


cdef uint64_t random_word(const Lineup *lineup, const State *s) noexcept nogil:
    """For the decision at hand. It doesn't depend on who made the earlier ones."""
    return rng_peek(lineup.choices, s.betting.move_count)


cdef inline void catch_up(stud8_view *view, const State *s) noexcept nogil:
    """Copies what has happened outside the loop."""
    cdef const Betting *b = &s.betting
    cdef int i
    if view.street != b.street:
        show_street(view, s)
    for i in range(view.move_count, b.move_count):
        view.moves[i] = b.moves[i]
    view.move_count = b.move_count
    memcpy(view.stacks, b.stacks, sizeof(view.stacks))
    memcpy(view.bets, b.bets, sizeof(view.bets))


cdef inline void show_street(stud8_view *view, const State *s) noexcept nogil:
    cdef uint64_t up_mask = 0
    cdef int seat
    view.street, view.community = s.betting.street, STUD8_NO_CARD
    memset(view.bets, 0, sizeof(view.bets))
    for seat in range(s.setup.players):
        view.boards[seat] = s.cards.boards[seat]
        up_mask |= s.cards.boards[seat]
        memcpy(view.up_cards[seat], &s.cards.of[seat][DOOR], 4)
    if s.cards.has_community:
        view.community = s.cards.planned_community
        up_mask |= card_mask(view.community)
    view.up_mask = up_mask


cdef inline void show_turn(stud8_view *view, const State *s, int viewer) noexcept nogil:
    cdef const Betting *b = &s.betting
    view.seat, view.legal, view.live, view.wagers = viewer, b.legal, b.live, b.wagers
    view.pot, view.price, view.to_call = b.pot, b.price, b.to_call
    view.mask = s.cards.held[viewer]
    memcpy(view.cards, s.cards.of[viewer], 7)
