# cython: annotation_typing=False, infer_types=True, cdivision=True
"""Dealing and betting in turn. `begin` and `act` drive a hand from one decision to the next."""

import cython

if not cython.compiled:
    from stud8.rules import betting, dealing
    from stud8.rules.state import DEALER, State


def begin(s: State) -> None:
    """Takes the antes, deals third street, and runs on to the first decision."""
    start(s)
    deal_on(s)


def act(s: State, action: int) -> None:
    """Plays a legal action, and runs on to the next decision or to the end of the hand."""
    betting.act(cython.address(s.betting), cython.address(s.setup.rules), action)
    deal_on(s)


def start(s: State) -> None:
    """Takes the antes, and waits for the cards."""
    dealing.collect_cards(s)
    betting.post_antes(cython.address(s.betting), cython.address(s.setup))


def deal_on(s: State) -> None:
    while s.betting.actor == DEALER:
        dealing.deal_street(s)
        open_street(s)


def open_street(s: State) -> None:
    """Tells the betting all that it needs to know of a street's cards."""
    first = dealing.first_to_act(s)
    pair_shows = s.setup.rules.open_pair_big_bet and dealing.may_show_open_pair(s)
    betting.open_round(cython.address(s.betting), cython.address(s.setup.rules), first, pair_shows)
