# cython: annotation_typing=False, infer_types=True, cdivision=True
"""Who shows, in what order, and who may muck. None of it changes who wins."""

import cython

if not cython.compiled:
    from stud8.rules.dealing import best_board_seat
    from stud8.rules.state import (
        HELD_UNSEEN,
        NOBODY,
        Outcome,
        State,
        clockwise_from,
        has,
        just,
        lowest,
        several,
    )


def first_to_show(s: State) -> int:
    """The rest follow clockwise."""
    if s.setup.rules.best_board_shows_first and s.betting.aggressor_street != 7:
        return best_board_seat(s)
    if s.betting.aggressor == NOBODY:
        return lowest(s.betting.live)
    return clockwise_from(s.betting.aggressor, s.betting.live)


def shown_seats(s: State, outcome: Outcome) -> int:
    """Those who must show when their turn comes, and those who chose to."""
    shown = 0
    waiting = s.betting.live if several(s.betting.live) else 0
    seat = first_to_show(s)
    while waiting:
        seat = clockwise_from(seat, waiting)
        waiting &= ~just(seat)
        if must_show(outcome, seat, shown):
            shown |= just(seat)
    return shown | s.notes.shown


def must_show(outcome: Outcome, seat: int, shown: int) -> bool:
    if outcome.highs[seat] <= HELD_UNSEEN:
        return False
    for number in range(outcome.pot_count):
        seats = outcome.pots[number].seats
        if has(seats, seat) and contends(outcome, seat, seats & shown):
            return True
    return False


def contends(outcome: Outcome, seat: int, rivals: int) -> bool:
    """Whether a player's high or his low beats or ties all of the rivals'."""
    for_high = True
    for_low = outcome.lows[seat] > 0
    for rival in range(8):
        if has(rivals, rival):
            for_high = for_high and outcome.highs[seat] >= outcome.highs[rival]
            for_low = for_low and outcome.lows[seat] >= outcome.lows[rival]
    return for_high or for_low


def open_to_inspection(s: State) -> int:
    """Afterwards everyone may look at every hand that reached the showdown, mucked or not."""
    if s.betting.actor != NOBODY:
        return 0
    return s.notes.shown | (s.betting.live if several(s.betting.live) else 0)
