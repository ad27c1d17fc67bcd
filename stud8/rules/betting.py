# cython: annotation_typing=False, infer_types=True, cdivision=True
"""The betting, from the antes to the last call. It knows no cards.

A round opens from what the cards decided, takes actions, and closes.
"""

import cython

if not cython.compiled:
    from stud8.rules.state import (
        ALLOWED,
        CALL,
        CAPPED,
        DEALER,
        FOLD,
        MUST_BRING_IN,
        NO_BIG_BET,
        NO_OPPONENT,
        NOBODY,
        NOT_REOPENED,
        NOTHING_OWED,
        RAISE,
        RAISE_BIG,
        TOO_SHORT,
        TOO_SHORT_FOR_BIG,
        Betting,
        HouseRules,
        Setup,
        clockwise_from,
        has,
        just,
        lowest,
        several,
    )


def post_antes(b: Betting, setup: Setup) -> None:
    """Everyone antes, or as much as he has. Third street is then due."""
    b.live = b.active = just(setup.players) - 1
    b.pot = b.move_count = b.aggressor_street = 0
    b.aggressor = NOBODY
    for seat in range(setup.players):
        b.stacks[seat] = setup.starting_stacks[seat]
        pay(b, seat, min(setup.rules.ante, b.stacks[seat]))
    b.street = 2
    close_round(b)


def open_round(b: Betting, rules: HouseRules, first: int, pair_shows: bool) -> None:
    """If the player whose cards make him first is all-in, the next one with chips goes instead.

    There is no betting unless two players have chips.
    """
    if not several(b.active):
        close_round(b)
        return
    b.bring_in_due = b.street == 3
    b.price = rules.bring_in if b.bring_in_due else 0
    b.bet_size = rules.small_bet if b.street <= 4 else rules.big_bet
    b.big_bet_open = b.street == 4 and rules.open_pair_big_bet and pair_shows
    b.level = b.wagers = b.acted = 0
    b.pending = b.active
    give_turn(b, rules, clockwise_from(first, b.active))


def act(b: Betting, rules: HouseRules, action: int) -> None:
    """Plays a legal action, and passes the turn or closes the round."""
    seat = b.actor
    if action == CALL:
        bet(b, seat, b.to_call)
    elif action == FOLD:
        b.live &= ~just(seat)
        b.active &= ~just(seat)
    else:
        make_raise(b, rules, action)
    b.bring_in_due = False
    b.pending &= ~just(seat)
    b.acted |= just(seat)

    move = cython.address(b.moves[b.move_count])
    b.move_count += 1
    move.street, move.seat, move.action = b.street, seat, action

    if round_is_over(b):
        close_round(b)
    else:
        give_turn(b, rules, clockwise_from(seat, b.pending))


def close_round(b: Betting) -> None:
    """The next street is due, unless this was the last or a single live player has won."""
    for seat in range(8):
        b.bets[seat] = 0
    b.legal = b.price = b.to_call = 0
    if several(b.live) and b.street < 7:
        b.street += 1
        b.actor = DEALER
    else:
        b.actor = NOBODY


def cost(b: Betting, rules: HouseRules, action: int) -> int:
    """The chips that an action takes from the actor: all that he has, if that is less."""
    if action == FOLD:
        return 0
    if action == CALL:
        total = b.price
    elif action == RAISE:
        total = b.level + b.bet_size
    else:
        total = b.level + rules.big_bet
    return min(total - b.bets[b.actor], b.stacks[b.actor])


def refusal(b: Betting, rules: HouseRules, action: int) -> int:
    """Why the actor may not take an action, or ALLOWED. He may always call."""
    if action == FOLD:
        return fold_refusal(b, rules)
    if action == RAISE:
        return raise_refusal(b, rules)
    if action == RAISE_BIG:
        return big_bet_refusal(b, rules)
    return ALLOWED


def fold_refusal(b: Betting, rules: HouseRules) -> int:
    if b.bring_in_due:
        return MUST_BRING_IN
    if b.bets[b.actor] == b.price and not rules.open_fold:
        return NOTHING_OWED
    return ALLOWED


def raise_refusal(b: Betting, rules: HouseRules) -> int:
    if b.bets[b.actor] + b.stacks[b.actor] <= b.price:
        return TOO_SHORT
    if b.wagers >= rules.cap:
        return CAPPED
    if not several(b.active):
        return NO_OPPONENT
    if has(b.acted, b.actor):
        return NOT_REOPENED
    return ALLOWED


def big_bet_refusal(b: Betting, rules: HouseRules) -> int:
    if not b.big_bet_open:
        return NO_BIG_BET
    if raise_refusal(b, rules) == ALLOWED and b.stacks[b.actor] <= cost(b, rules, RAISE):
        return TOO_SHORT_FOR_BIG
    return raise_refusal(b, rules)


def pay(b: Betting, seat: int, chips: int) -> None:
    b.stacks[seat] -= chips
    b.pot += chips
    if b.stacks[seat] == 0:
        b.active &= ~just(seat)


def bet(b: Betting, seat: int, chips: int) -> None:
    pay(b, seat, chips)
    b.bets[seat] += chips


def make_raise(b: Betting, rules: HouseRules, action: int) -> None:
    """Everyone answers a raise, however short. Not every raise lets them raise again."""
    if action == RAISE_BIG:
        b.bet_size = rules.big_bet
        b.big_bet_open = False
    bet(b, b.actor, cost(b, rules, RAISE))
    total = b.bets[b.actor]
    if reopens_betting(b, rules, total):
        b.acted = 0
    if is_full_wager(b, rules, total):
        b.level = total
        b.wagers += 1
    b.price = total
    b.pending = b.active
    b.aggressor = b.actor
    b.aggressor_street = b.street


def is_full_wager(b: Betting, rules: HouseRules, total: int) -> bool:
    if rules.half_bet_is_full:
        return reaches_half_bet(b, total)
    return total == b.level + b.bet_size


def reopens_betting(b: Betting, rules: HouseRules, total: int) -> bool:
    """A full wager does, and so does the first all-in to take the price half a bet up."""
    if is_full_wager(b, rules, total):
        return True
    if b.aggressor != NOBODY and reaches_half_bet(b, b.price):
        return False  # an earlier all-in got there first; the bring-in doesn't count as one
    return reaches_half_bet(b, total)


def reaches_half_bet(b: Betting, total: int) -> bool:
    return 2 * (total - b.level) >= b.bet_size


def round_is_over(b: Betting) -> bool:
    if not b.pending or not several(b.live):
        return True
    return not several(b.active) and b.bets[lowest(b.active)] >= b.price


def give_turn(b: Betting, rules: HouseRules, seat: int) -> None:
    b.actor = seat
    legal = just(CALL)
    legal |= (fold_refusal(b, rules) == ALLOWED) << FOLD
    legal |= (raise_refusal(b, rules) == ALLOWED) << RAISE
    legal |= (big_bet_refusal(b, rules) == ALLOWED) << RAISE_BIG
    b.legal, b.to_call = legal, cost(b, rules, CALL)
