# cython: annotation_typing=False, infer_types=True, cdivision=True
"""The betting, from the antes to the last call. `begin` and `act` drive a hand."""

import cython

if not cython.compiled:
    from stud8.rules.dealing import (
        deal_next_street,
        deal_third_street,
        first_to_act,
        may_show_open_pair,
    )
    from stud8.rules.state import (
        ALLOWED,
        CALL,
        CAPPED,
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
        State,
        clockwise_from,
        has,
        just,
        lowest,
        several,
    )


def begin(s: State) -> None:
    """Takes the antes, deals third street, and runs on to the first decision."""
    s.live = s.active = just(s.players) - 1
    s.pot = s.move_count = s.aggressor_street = 0
    s.aggressor = NOBODY
    for seat in range(s.players):
        s.stacks[seat] = s.starting_stacks[seat]
        pay(s, seat, min(s.rules.ante, s.stacks[seat]))
    deal_third_street(s)
    if several(s.active):
        open_round(s)
    else:
        next_round(s)


def act(s: State, action: int) -> None:
    """Plays a legal action, and runs on to the next decision or to the end of the hand."""
    seat = s.actor
    s.moves[s.move_count].street = s.street
    s.moves[s.move_count].seat = seat
    s.moves[s.move_count].action = action
    s.move_count += 1

    if action == FOLD:
        s.live &= ~just(seat)
        s.active &= ~just(seat)
    else:
        if action == RAISE_BIG:
            s.bet_size = s.rules.big_bet
            s.big_bet_open = False
        chips = cost(s, action)
        pay(s, seat, chips)
        s.bets[seat] += chips
        if action != CALL:
            raise_price(s, s.bets[seat])
    s.bring_in_due = False
    s.pending &= ~just(seat)
    s.acted |= just(seat)

    if round_is_over(s):
        next_round(s)
    else:
        give_turn(s, clockwise_from(seat, s.pending))


def cost(s: State, action: int) -> int:
    """The chips that an action takes from the actor: all that he has, if that is less."""
    if action == FOLD:
        return 0
    if action == CALL:
        total = s.price
    elif action == RAISE:
        total = s.level + s.bet_size
    else:
        total = s.level + s.rules.big_bet
    return min(total - s.bets[s.actor], s.stacks[s.actor])


def refusal(s: State, action: int) -> int:
    """Why the actor may not take an action, or ALLOWED. He may always call."""
    if action == FOLD:
        return fold_refusal(s)
    if action == RAISE:
        return raise_refusal(s)
    if action == RAISE_BIG:
        return big_bet_refusal(s)
    return ALLOWED


def fold_refusal(s: State) -> int:
    if s.bring_in_due:
        return MUST_BRING_IN
    if s.bets[s.actor] == s.price and not s.rules.open_fold:
        return NOTHING_OWED
    return ALLOWED


def raise_refusal(s: State) -> int:
    if s.bets[s.actor] + s.stacks[s.actor] <= s.price:
        return TOO_SHORT
    if s.wagers >= s.rules.cap:
        return CAPPED
    if not several(s.active):
        return NO_OPPONENT
    if has(s.acted, s.actor):
        return NOT_REOPENED
    return ALLOWED


def big_bet_refusal(s: State) -> int:
    if not s.big_bet_open:
        return NO_BIG_BET
    if raise_refusal(s) == ALLOWED and s.stacks[s.actor] <= cost(s, RAISE):
        return TOO_SHORT_FOR_BIG
    return raise_refusal(s)


def pay(s: State, seat: int, chips: int) -> None:
    s.stacks[seat] -= chips
    s.pot += chips
    if s.stacks[seat] == 0:
        s.active &= ~just(seat)


def raise_price(s: State, total: int) -> None:
    """Everyone answers a raise, however short. Not every raise lets them raise again."""
    if reopens_betting(s, total):
        s.acted = 0
    if is_full_wager(s, total):
        s.level = total
        s.wagers += 1
    s.price = total
    s.pending = s.active
    s.aggressor = s.actor
    s.aggressor_street = s.street


def is_full_wager(s: State, total: int) -> bool:
    if s.rules.half_bet_is_full:
        return reaches_half_bet(s, total)
    return total == s.level + s.bet_size


def reopens_betting(s: State, total: int) -> bool:
    """A full wager does, and so does the first all-in to take the price half a bet up."""
    if is_full_wager(s, total):
        return True
    if s.aggressor != NOBODY and reaches_half_bet(s, s.price):
        return False  # an earlier all-in got there first; the bring-in doesn't count as one
    return reaches_half_bet(s, total)


def reaches_half_bet(s: State, total: int) -> bool:
    return 2 * (total - s.level) >= s.bet_size


def round_is_over(s: State) -> bool:
    if not s.pending or not several(s.live):
        return True
    return not several(s.active) and s.bets[lowest(s.active)] >= s.price


def next_round(s: State) -> None:
    """Deals on until two players can bet. The last live player wins with no more cards dealt."""
    while several(s.live) and s.street < 7:
        deal_next_street(s)
        if several(s.active):
            open_round(s)
            return
    for seat in range(8):
        s.bets[seat] = 0
    s.actor = NOBODY
    s.legal = s.price = s.to_call = 0


def open_round(s: State) -> None:
    for seat in range(8):
        s.bets[seat] = 0
    s.bring_in_due = s.street == 3
    s.price = s.rules.bring_in if s.bring_in_due else 0
    s.bet_size = s.rules.small_bet if s.street <= 4 else s.rules.big_bet
    s.big_bet_open = s.street == 4 and s.rules.open_pair_big_bet and may_show_open_pair(s)
    s.level = s.wagers = s.acted = 0
    s.pending = s.active
    give_turn(s, first_to_act(s))


def give_turn(s: State, seat: int) -> None:
    s.actor = seat
    s.to_call = cost(s, CALL)
    s.legal = just(CALL)
    if fold_refusal(s) == ALLOWED:
        s.legal |= just(FOLD)
    if raise_refusal(s) == ALLOWED:
        s.legal |= just(RAISE)
    if big_bet_refusal(s) == ALLOWED:
        s.legal |= just(RAISE_BIG)
