"""Reads events as a table words them."""

import re
from collections.abc import Sequence
from functools import lru_cache

from stud8.arguments import brief
from stud8.cards.text import DECK, format_cards
from stud8.engine.results import Decision
from stud8.errors import Stud8Error
from stud8.rules.config import Action

# Each verb's action, and the decisions that it fits if it doesn't fit every one of that action's.
_VERBS: dict[str, tuple[Action, tuple[Decision, ...]]] = {
    "fold": (Action.FOLD, ()),
    "call": (Action.CALL, ()),
    "check": (Action.CALL, ("check",)),
    "bring in": (Action.CALL, ("bring_in",)),
    "raise": (Action.RAISE, ()),
    "bet": (Action.RAISE, ("bet", "complete")),
    "complete": (Action.RAISE, ("bet", "complete")),
    "raise big": (Action.RAISE_BIG, ()),
}


@lru_cache(maxsize=64)
def read_verb(text: str) -> tuple[Action, tuple[Decision, ...]]:
    """From a word such as "Checks", "brings in" or "bring_in"."""
    verb = " ".join(word.removesuffix("s") for word in re.findall(r"[^\s_-]+", text.lower()))
    if verb not in _VERBS:
        words = "folds, checks, calls, brings in, completes, bets or raises"
        raise Stud8Error(f"{brief(text)} is no action: a player {words}")
    return _VERBS[verb]


def filled_in(
    seat: int, held: Sequence[int | None], shown: Sequence[int | None], community: int | None
) -> list[int | None]:
    """A hand's cards with those that it shows in their places.

    Tables show a whole hand in dealing order or shuffled, or only its down cards. What is new goes
    to the unknown places in order, or to the down ones alone if there are just enough for those.
    """
    shown = [card for card in shown if card is None or card != community]
    if len(shown) == len(held) and all(a in (None, b) for a, b in zip(held, shown, strict=True)):
        return list(shown)
    new = [card for card in shown if card is not None and card not in held]
    unknown = [place for place, card in enumerate(held) if card is None]
    down = [place for place in unknown if not 2 <= place < 6]
    places = next((each for each in (unknown, down, []) if len(each) == len(new)), None)
    if places is None or len(shown) > len(held):
        had, said = (format_cards(c if c is None else DECK[c] for c in x) for x in (held, shown))
        raise Stud8Error(f"seat {seat} was dealt {had}, so it can't hold {said}")
    cards = dict(zip(places, new, strict=True))
    return [cards.get(place, card) for place, card in enumerate(held)]


def seat_list(seats: Sequence[int], conjunction: str = "and") -> str:
    *most, last = map(str, seats)
    noun = "seats" if most and conjunction == "and" else "seat"
    return f"{noun} {', '.join(most)} {conjunction} {last}" if most else f"seat {last}"
