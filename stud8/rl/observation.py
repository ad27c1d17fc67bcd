"""The observation: a `View` as a row of bytes. docs/learning.md describes each feature."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

import numpy as np

from stud8.arguments import brief, integer
from stud8.engine.view import View
from stud8.errors import Stud8Error
from stud8.policy.encoder import observations_of

if TYPE_CHECKING:
    from numpy.typing import NDArray

_CARD = [("rank", "u1", 13), ("suit", "u1", 4)]
_BETTING = [
    *((name, "u1") for name in ("opened", "passed", "calls", "folded")),
    ("raises", "u1", 4),
]
_SEAT = [
    ("board", _CARD, 4),
    ("betting", _BETTING, 5),
    *((name, "u1") for name in ("live", "stack", "paid", "bet")),
]
_VERSION_1 = np.dtype(
    [
        ("cards", "u1", 52),
        ("dead", "u1", 52),
        ("seventh", _CARD),
        ("community", "u1"),
        ("street", "u1", 5),
        ("legal", "u1", 4),
        *((name, "u1") for name in ("players", "seat", "pot", "to_call", "big_raise")),
        ("seats", _SEAT, 8),
    ]
)


def layout(*, version: int = 1) -> np.dtype[np.void]:
    """The observation as a NumPy record, whose `itemsize` is the number of features.

    `observation.view(layout())` gives the features by name, without a copy.
    """
    try:
        integer("version", version, 1, 1)
    except Stud8Error:
        raise Stud8Error(
            f"this stud8 has only version 1 of the observation, not {brief(version)}"
        ) from None
    return _VERSION_1


def encode(view: View | Iterable[View], *, version: int = 1) -> NDArray[np.uint8]:
    """The observation that the environments give for a view, or a row for each of many views.

    Each `version` stays the same in every release, and so does the default.
    """
    layout(version=version)
    if isinstance(view, Iterable) and not isinstance(view, str):
        return observations_of(view)
    return observations_of([view]).reshape(-1)


def highest_values(version: int) -> NDArray[np.uint8]:
    """A bound on each feature, under any rules."""
    most = np.ones(layout(version=version).itemsize, np.uint8)
    named = most.view(layout(version=version))
    seats, betting = named["seats"], named["seats"]["betting"]
    named["players"], named["seat"] = 8, 7
    named["pot"] = named["to_call"] = seats["stack"] = seats["paid"] = seats["bet"] = 255
    # A street has at most 8 full wagers and 8 short all-ins.
    named["big_raise"] = betting["calls"] = betting["raises"][..., -1] = 16
    return most
