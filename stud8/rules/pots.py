# cython: annotation_typing=False, infer_types=True, cdivision=True
"""Side pots, halves and odd chips: where every chip goes once a hand is over."""

import cython

if not cython.compiled:
    from stud8.rules.state import (
        HELD_UNSEEN,
        MILLION,
        MUCKED_UNSEEN,
        Outcome,
        SettledPot,
        State,
        count,
        has,
        high_value,
        just,
        low_value,
        lowest,
        several,
        without_lowest,
    )


def settle(s: State, outcome: Outcome) -> None:
    outcome.undecided = s.notes.awaited != 0
    for seat in range(8):
        outcome.paid[seat] = s.setup.starting_stacks[seat] - s.betting.stacks[seat]
        outcome.returned[seat] = outcome.won[seat] = 0
    return_uncalled(s, outcome)
    build_pots(s, outcome)
    take_rake(s, outcome)
    read_hands(s, outcome)
    for number in range(outcome.pot_count):
        split_pot(outcome, cython.address(outcome.pots[number]))
    move_odd_chips(s, outcome)


def payoff(outcome: Outcome, seat: int) -> int:
    return outcome.won[seat] - outcome.paid[seat]


def return_uncalled(s: State, outcome: Outcome) -> None:
    """The part of the largest contribution that nobody matched goes back."""
    largest = 0
    matched = min(outcome.paid[0], outcome.paid[1])
    for seat in range(1, s.setup.players):
        matched = max(matched, min(outcome.paid[seat], outcome.paid[largest]))
        if outcome.paid[seat] > outcome.paid[largest]:
            largest = seat
    outcome.returned[largest] = outcome.paid[largest] - matched
    outcome.paid[largest] = matched


def build_pots(s: State, outcome: Outcome) -> None:
    """Each distinct total of a live player closes a pot. Folded players' chips only fill them."""
    outcome.pot_count = 0
    seats = s.betting.live
    floor = 0
    while seats:
        pot = cython.address(outcome.pots[outcome.pot_count])
        outcome.pot_count += 1
        pot.seats = seats
        ceiling = s.betting.pot
        for seat in range(s.setup.players):
            if has(seats, seat):
                ceiling = min(ceiling, outcome.paid[seat])
        amount = 0
        for seat in range(s.setup.players):
            amount += max(min(outcome.paid[seat], ceiling) - floor, 0)
            if outcome.paid[seat] <= ceiling:
                seats &= ~just(seat)
        pot.amount = amount
        floor = ceiling


def take_rake(s: State, outcome: Outcome) -> None:
    """Rake comes off a pot before it is split. What one pot can't pay, the next one does."""
    recorded = 0
    for number in range(8):
        recorded += s.notes.rake[number]
    due = 0 if recorded or not s.setup.rules.rake_per_million else rake_by_rule(s, outcome)
    unpaid = due + recorded
    for number in range(outcome.pot_count):
        due += s.notes.rake[number]
        outcome.pots[number].rake = min(due, outcome.pots[number].amount)
        due -= outcome.pots[number].rake
        unpaid -= outcome.pots[number].rake
    outcome.rake_unpaid = unpaid


def rake_by_rule(s: State, outcome: Outcome) -> int:
    """A share of all the pots together, rounded down, up to the cap."""
    if s.betting.street < s.setup.rules.rake_from_street:
        return 0
    chips, rate = 0, s.setup.rules.rake_per_million
    for number in range(outcome.pot_count):
        chips += outcome.pots[number].amount
    rake = chips // MILLION * rate + chips % MILLION * rate // MILLION  # within 64 bits
    return min(rake, s.setup.rules.rake_cap)


def read_hands(s: State, outcome: Outcome) -> None:
    """Cards speak, but unknown cards can't: they lose to any hand that is known."""
    seats, gave_up = s.betting.live, s.notes.mucked | s.notes.forfeited
    while seats:
        seat = lowest(seats)
        seats = without_lowest(seats)
        held = s.cards.held[seat]
        if several(s.betting.live) and count(held) == 7 and not has(s.notes.forfeited, seat):
            outcome.highs[seat] = high_value(held)
            outcome.lows[seat] = low_value(held)
        else:
            outcome.highs[seat] = MUCKED_UNSEEN if has(gave_up, seat) else HELD_UNSEEN
            outcome.lows[seat] = 0


def split_pot(outcome: Outcome, pot: SettledPot) -> None:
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
        seats = without_lowest(seats)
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
        winners = without_lowest(winners)


def move_odd_chips(s: State, outcome: Outcome) -> None:
    """A record's own division of odd chips stands, in the first pot that its seats all share."""
    moved = 0
    for seat in range(8):
        moved |= s.notes.odd_chips[seat]
    for number in range(outcome.pot_count if moved else 0):
        pot = cython.address(outcome.pots[number])
        if can_move_odd_chips(s, pot):
            for seat in range(s.setup.players):
                if s.notes.odd_chips[seat]:
                    outcome.won[seat] += s.notes.odd_chips[seat]
                    shares_of(pot, seat)[seat] += s.notes.odd_chips[seat]
            return


def can_move_odd_chips(s: State, pot: SettledPot) -> bool:
    for seat in range(s.setup.players):
        chips, wins = s.notes.odd_chips[seat], has(pot.high_winners | pot.low_winners, seat)
        if chips and not (wins and shares_of(pot, seat)[seat] + chips >= 0):
            return False
    return True


def shares_of(pot: SettledPot, seat: int) -> list[int]:
    """The shares of a half that a player has won, the high if he has both."""
    if has(pot.high_winners, seat):
        return pot.high_shares
    return pot.low_shares
