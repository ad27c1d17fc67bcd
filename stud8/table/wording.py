"""Reads events as a table words them."""

import re
from collections.abc import Sequence
from functools import lru_cache

from stud8.arguments import brief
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


def seat_list(seats: Sequence[int], conjunction: str = "and") -> str:
    *most, last = map(str, seats)
    noun = "seats" if most and conjunction == "and" else "seat"
    return f"{noun} {', '.join(most)} {conjunction} {last}" if most else f"seat {last}"
