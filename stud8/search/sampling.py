"""Samples whole hands from a view, given what the viewer supposes of the hidden cards."""

from collections.abc import Mapping
from functools import lru_cache

from stud8.arguments import seed_or_entropy, wrong_type
from stud8.engine.hand import Hand
from stud8.engine.view import View
from stud8.ranges.down_cards import DownCards
from stud8.ranges.range import Range
from stud8.ranges.seats import RangeLike, checked_ranges


def sample(view: View, ranges: Mapping[int, RangeLike], *, seed: int | None = None) -> Hand:
    """Like `view.sample()`, with the down cards of some seats drawn from ranges: {seat: range}.

    A range is a `Range`, its text, `Holdings` or {down cards: weight}. Only the hands that fit what
    the view sees count. The seats are drawn together, so a deal is as likely as the product of its
    hands' weights.
    """
    if not isinstance(view, View):
        raise wrong_type("view", "a View", view)
    seed, ranges = seed_or_entropy(seed), checked_ranges(view, ranges)
    if all(isinstance(given, Range | str) for given in ranges.values()):
        return _prepared(view, tuple(ranges.items())).sample(view, seed)
    return DownCards(view, ranges).sample(view, seed)


@lru_cache(maxsize=4)  # a search samples one view many times; weights might change meanwhile
def _prepared(view: View, ranges: tuple[tuple[int, Range | str], ...]) -> DownCards:
    return DownCards(view, dict(ranges))
