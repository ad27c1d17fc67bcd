# cython: annotation_typing=False, infer_types=True, cdivision=True
"""Side pots, halves and odd chips: where every chip goes once a hand is over."""

import cython

if not cython.compiled:
    from stud8.rules.state import (
        HELD_UNSEEN,
        MUCKED_UNSEEN,
        Outcome,
        Pot,
        State,
        count,
        has,
        high_value,
        just,
        low_value,
        lowest,
        several,
    )


def settle(s: State, outcome: Outcome) -> None:
    outcome.undecided = False
    for seat in range(8):
        outcome.paid[seat] = s.starting_stacks[seat] - s.stacks[seat]
        outcome.returned[seat] = outcome.won[seat] = 0
    return_uncalled(s, outcome)
    build_pots(s, outcome)
    take_rake(s, outcome)
    read_hands(s, outcome)
    for number in range(outcome.pot_count):
        split_pot(outcome, cython.address(outcome.pots[number]))


def payoff(outcome: Outcome, seat: int) -> int:
    return outcome.won[seat] - outcome.paid[seat]


def return_uncalled(s: State, outcome: Outcome) -> None:
    """The part of the largest contribution that nobody matched goes back."""
    largest = 0
    matched = min(outcome.paid[0], outcome.paid[1])
    for seat in range(1, s.players):
        matched = max(matched, min(outcome.paid[seat], outcome.paid[largest]))
        if outcome.paid[seat] > outcome.paid[largest]:
            largest = seat
    outcome.returned[largest] = outcome.paid[largest] - matched
    outcome.paid[largest] = matched


def build_pots(s: State, outcome: Outcome) -> None:
    """Each distinct total of a live player closes a pot. Folded players' chips only fill them."""
    outcome.pot_count = 0
    seats = s.live
    floor = 0
    while seats:
        pot = cython.address(outcome.pots[outcome.pot_count])
        outcome.pot_count += 1
        pot.seats = seats
        ceiling = s.pot
        for seat in range(s.players):
            if has(seats, seat):
                ceiling = min(ceiling, outcome.paid[seat])
        amount = 0
        for seat in range(s.players):
            amount += max(min(outcome.paid[seat], ceiling) - floor, 0)
            if outcome.paid[seat] <= ceiling:
                seats &= ~just(seat)
        pot.amount = amount
        floor = ceiling


def take_rake(s: State, outcome: Outcome) -> None:
    """Rake comes off a pot before it is split. What one pot can't pay, the next one does."""
    outcome.rake_unpaid = 0
    for number in range(8):
        outcome.rake_unpaid += s.record.rake[number]
        if number < outcome.pot_count:
            outcome.pots[number].rake = min(outcome.rake_unpaid, outcome.pots[number].amount)
            outcome.rake_unpaid -= outcome.pots[number].rake


def read_hands(s: State, outcome: Outcome) -> None:
    """Cards speak, but unknown cards can't: they lose to any hand that is known."""
    for seat in range(s.players):
        if not has(s.live, seat):
            continue
        if several(s.live) and count(s.held[seat]) == 7:
            outcome.highs[seat] = high_value(s.held[seat])
            outcome.lows[seat] = low_value(s.held[seat])
        else:
            outcome.highs[seat] = MUCKED_UNSEEN if has(s.record.mucked, seat) else HELD_UNSEEN
            outcome.lows[seat] = 0


def split_pot(outcome: Outcome, pot: Pot) -> None:
    """Half goes to the best low, if one of this pot's players has one. The odd chip goes high."""
    chips = pot.amount - pot.rake
    pot.high_winners = best_hands(pot.seats, outcome.highs)
    pot.low_winners = best_hands(pot.seats, outcome.lows)
    if outcome.lows[lowest(pot.low_winners)]:
        share(outcome, chips // 2, pot.low_winners, pot.low_shares)
        chips -= chips // 2
    else:
        pot.low_winners = 0
    share(outcome, chips, pot.high_winners, pot.high_shares)
    if several(pot.high_winners) and outcome.highs[lowest(pot.high_winners)] <= HELD_UNSEEN:
        outcome.undecided = True


def best_hands(seats: int, values: list[int]) -> int:
    """Those of the seats whose value is the best."""
    best = winners = 0
    while seats:
        seat = lowest(seats)
        seats &= ~just(seat)
        winners = 0 if values[seat] > best else winners
        best = max(best, values[seat])
        winners |= just(seat) if values[seat] == best else 0
    return winners


def share(outcome: Outcome, chips: int, winners: int, shares: list[int]) -> None:
    """Tied players share equally, and the odd chips go one each from the lowest seat up."""
    while winners:
        seat = lowest(winners)
        shares[seat] = (chips + count(winners) - 1) // count(winners) if several(winners) else chips
        outcome.won[seat] += shares[seat]
        chips -= shares[seat]
        winners &= ~just(seat)
