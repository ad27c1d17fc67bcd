"""The figures that reasons are made from."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple, Self

import numpy as np

from stud8.cards.batch import evaluate_many
from stud8.cards.evaluator import high_value, low_value
from stud8.cards.ranking import evaluate
from stud8.cards.text import DECK, Card, known, mask_of
from stud8.engine.internal import as_hand, pots_so_far
from stud8.engine.view import View
from stud8.ranges.holdings import Holdings
from stud8.ranges.orders import PAIRS, TRIPLES
from stud8.rules.config import Action

_LOW_RANKS = (12, *range(7))  # from the ace up
_LOW_MASKS = [np.uint64(mask_of([c for c in DECK if c.rank == rank])) for rank in _LOW_RANKS]
_STRAIGHTS = [{rank % 13 for rank in range(first, first + 5)} for first in range(-1, 9)]

# How many of its five cards a hand has.
_PROGRESS: dict[str, Callable[[Sequence[Card]], int]] = {
    "low": lambda cards: len({card.rank for card in cards}.intersection(_LOW_RANKS)),
    "flush": lambda cards: max(map([card.suit for card in cards].count, range(4))),
    "straight": lambda cards: max(map(len, map({c.rank for c in cards}.intersection, _STRAIGHTS))),
}
_NO_USE_WITH = {
    "flush": ("full house", "four of a kind"),
    "straight": ("flush", "full house", "four of a kind"),
}

MADE_LOW = "a made low"
_LOWS = ("", "three to a low", "four to a low", MADE_LOW)
_HIGHS = ("", "a small pair", "a big pair", "two pair", "trips", "a straight or better")
_KINDS = [
    " with ".join(filter(None, (low, high) if low == MADE_LOW else (high, low))) or "high card only"
    for high in _HIGHS
    for low in _LOWS
]
# The least value of each of those highs. A big pair is nines or better.
_LEAST_HIGHS = [1 << 26, 1 << 26 | 1 << 13 + 7, 2 << 26, 3 << 26, 4 << 26]


class Shares(NamedTuple):
    """Of the main pot, if all stay to the end."""

    equity: float
    scoop: float
    half: float
    quarter: float
    by_low: float
    """The part of the equity that his low wins."""

    @classmethod
    def of(cls, showdowns: Mapping[tuple[float, float], int]) -> Self:
        deals = sum(showdowns.values())

        def mean(figure: Callable[[float], float]) -> float:
            return sum(figure(high + low) * n for (high, low), n in showdowns.items()) / deals

        return cls(
            equity=mean(float),
            scoop=mean(lambda share: share == 1),
            half=mean(lambda share: 0.5 <= share < 1),
            quarter=mean(lambda share: 0 < share < 0.5),
            by_low=sum(low * n for (_, low), n in showdowns.items()) / deals,
        )


class Draw(NamedTuple):
    name: str
    cards: int
    """How many of the five he has."""
    live: int
    """The unseen cards that add one."""
    dead: int
    """Those that are on the others' boards."""


def draws(view: View) -> Iterator[Draw]:
    """Four cards to a hand, and on the first two streets also three."""
    if view.street == 7:
        return
    cards, category = known(view.cards), evaluate(known(view.cards)).high.category
    others, shown = set(DECK).difference(cards), {card for board in view.boards for card in board}
    for name, progress in _PROGRESS.items():
        has = progress(cards)
        if category not in _NO_USE_WITH.get(name, ()) and 3 + (view.street > 4) <= has <= 4:
            outs = {card for card in others if progress([*cards, card]) > has}
            yield Draw(name, has, len(outs - shown), len(outs & shown))


def price_of_call(view: View) -> tuple[int, int]:
    """What it costs, and the pots that he can then win, which for a short stack is not all."""
    called = as_hand(view)
    called.act(Action.CALL)
    return view.to_call, sum(chips for chips, seats in pots_so_far(called) if view.seat in seats)


def kinds_in(held: Holdings, view: View, seat: int) -> dict[str, float]:
    """The likeliest first. A draw counts only while there are cards enough to make it."""
    cards = held.masks | np.uint64(_board(view, seat))
    lows = sum((cards & rank != 0).view(np.uint8) for rank in _LOW_MASKS)
    least = 3 if view.street <= 4 else 4 if view.street <= 6 else 5
    low = np.where(np.asarray(lows) >= least, np.minimum(lows, 5).astype(int) - 2, 0)
    high = np.searchsorted(_LEAST_HIGHS, evaluate_many(cards, threads=1)[0], "right")
    shares = np.bincount(len(_LOWS) * high + low, held.weights).tolist()
    return {_KINDS[n]: shares[n] for n in np.argsort(shares)[::-1] if shares[n]}


def best_possible_low(view: View, seat: int) -> int:
    """The value of the best that any unseen cards could give a seat, or 0."""
    cards = view.mask if seat == view.seat else _board(view, seat)
    unseen, free = ~_in_sight(view), 7 - cards.bit_count()
    for rank in map(int, _LOW_MASKS):
        if free and not cards & rank and (left := rank & unseen):
            cards, free = cards | left & -left, free - 1
    return low_value(cards)


def has_low_lock(view: View) -> bool:
    """No rival can even tie it, whatever he holds or catches."""
    return all(low_value(view.mask) > best_possible_low(view, seat) for seat in _rivals(view))


def has_high_lock(view: View) -> bool:
    for seat in _rivals(view):
        if (board := _board(view, seat)).bit_count() < 4:
            return False
        down = TRIPLES if board.bit_count() == 4 else PAIRS
        hands = down[down & np.uint64(_in_sight(view)) == 0] | np.uint64(board)
        if evaluate_many(hands, threads=1)[0].max(initial=0) >= high_value(view.mask):
            return False
    return True


def _rivals(view: View) -> list[int]:
    return [seat for seat in view.live if seat != view.seat]


def _board(view: View, seat: int) -> int:
    return mask_of([*view.boards[seat], view.community])


def _in_sight(view: View) -> int:
    return view.mask | sum(map(mask_of, view.boards))
