"""Reads events as a table words them."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import TypeAlias

from stud8.arguments import brief
from stud8.engine.results import Decision
from stud8.errors import Stud8Error
from stud8.rules.config import Action

# Each verb's action, and the decisions that it fits if it doesn't fit every one of that action's.
_Verb: TypeAlias = tuple[Action, tuple[Decision, ...]]
_VERBS: dict[str, _Verb] = {
    **dict.fromkeys(("fold", "f"), (Action.FOLD, ())),
    **dict.fromkeys(("call", "c", "limp"), (Action.CALL, ())),
    **dict.fromkeys(("check", "x"), (Action.CALL, ("check",))),
    "bringin": (Action.CALL, ("bring_in",)),
    **dict.fromkeys(("raise", "r"), (Action.RAISE, ())),
    **dict.fromkeys(("bet", "b", "complete"), (Action.RAISE, ("bet", "complete"))),
    **dict.fromkeys(("reraise", "3bet", "threebet", "4bet", "fourbet"), (Action.RAISE, ("raise",))),
    "raisebig": (Action.RAISE_BIG, ()),
}
_WORD = re.compile(r"(?:brings?|re|3|three|4|four|check(?=-(?:raise|call)))[\s-]+\w+|[^\s,/-]+")


@lru_cache(maxsize=64)
def find_verb(text: str) -> _Verb | None:
    """From a word such as "Checks", "brings in", "bring_in" or "3-bet"."""
    parts = re.findall(r"[^\s_-]+", text.lower())
    return _VERBS.get("".join(part.removesuffix("s") for part in parts))


def read_verb(text: str) -> _Verb:
    if verb := find_verb(text):
        return verb
    words = "folds, checks, calls, brings in, completes, bets or raises"
    raise Stud8Error(f"{brief(text)} is no action: a player {words}")


def split_actions(text: str) -> list[str]:
    """The verbs of such as "check, bet / re-raise". A check-raise stays whole, as no action."""
    return _WORD.findall(text.lower())


def seat_list(seats: Sequence[int], conjunction: str = "and") -> str:
    *most, last = map(str, seats)
    noun = "seats" if most and conjunction == "and" else "seat"
    return f"{noun} {', '.join(most)} {conjunction} {last}" if most else f"seat {last}"
