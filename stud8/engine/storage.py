"""Checks of a pickled `Hand` or `View`. The engine checks its stacks and actions as it plays them.

Format 1 is (1, rules, starting stacks, deck, actions, (openers, rake, mucked, shown)). The deck is
seven bytes for each seat and one for the community card. Format 2 adds (forfeited, awaited, odd
chips) to those notes, and after them where the deal stands: None, or for a view that is waiting for
cards, the street and the number of cards that each seat has.
"""

from typing import Any

from stud8.arguments import brief, integer
from stud8.cards.text import DECK, parse_cards
from stud8.engine.inputs import checked_odd_chips
from stud8.errors import Stud8Error
from stud8.limits import MAX_PLAYERS, MAX_STACK

FORMAT = 2
_NO_CARDS = (254, 255)  # in a deck: a place left empty, and an unknown card


def checked_storage(stored: Any) -> tuple[Any, ...]:
    """The parts of the latest format, after its number."""
    match stored:
        case (1, rules, stacks, deck, actions, (*notes,)):
            return checked_storage((2, rules, stacks, deck, actions, (*notes, 0, 0, ()), None))
        case (2, rules, (*stacks,), bytes(deck), bytes(actions), notes, dealing) if len(
            deck
        ) == 7 * len(stacks) + 1 and all(card < len(DECK) or card in _NO_CARDS for card in deck):
            parse_cards([card for card in deck if card not in _NO_CARDS])  # which refuses a repeat
            players = len(stacks)
            return rules, stacks, deck, actions, _notes(notes, players), _dealing(dealing, players)
        case (int(version), *_) if version > FORMAT:
            raise Stud8Error(f"this hand has format {brief(version)}: it needs a later stud8")
    raise damaged()


def damaged() -> Stud8Error:
    return Stud8Error("this stored hand is damaged")


def _notes(notes: Any, players: int) -> tuple[Any, ...]:
    match notes:
        case ((*openers,), (*rake,), a, b, c, d, (*odd_chips,)) if (
            len(openers) == len(rake) == MAX_PLAYERS
        ):
            return (
                [integer("an opener", seat, -1, players - 1) for seat in openers],
                [integer("the rake", chips, 0, MAX_STACK) for chips in rake],
                *(integer("a set of seats", seats, 0, 2**players - 1) for seats in (a, b, c, d)),
                checked_odd_chips(odd_chips, players),
            )
    raise damaged()


def _dealing(dealing: Any, players: int) -> tuple[int, bytes] | None:
    match dealing:
        case None:
            return None
        case (street, bytes(dealt)) if len(dealt) == players:
            return integer("a street", street, 3, 7), dealt
    raise damaged()
