"""Samples whole hands from a view, given what the viewer supposes of the hidden cards."""

from collections.abc import Mapping
from functools import lru_cache

from stud8.arguments import seed_or_entropy
from stud8.cards.text import known, mask_of
from stud8.engine.hand import Hand
from stud8.engine.internal import supposing
from stud8.engine.view import View
from stud8.odds.kernels import Sampler
from stud8.odds.matchup import Matchup, Pile, cards_in, settle_cards
from stud8.odds.ranges import Range
from stud8.odds.views import checked_ranges, piles_of


def sample(view: View, ranges: Mapping[int, Range | str], *, seed: int | None = None) -> Hand:
    """Like `view.sample()`, with the hole cards of some seats drawn from ranges: {seat: range}.

    Of each range, only the hands that fit the seat's up cards count. The seats are drawn together,
    so a deal is as likely as the product of its hands' weights.
    """
    if not isinstance(view, View):
        raise TypeError(f"view must be a View, not {type(view).__name__}")
    seed = seed_or_entropy(seed)
    sure, owners, sampler = _prepared(view, tuple(sorted(checked_ranges(view, ranges).items())))
    masks, coins = sampler.draw(seed)
    drawn = dict(zip(owners, masks, strict=True))
    holes = {}
    for seat, cards in sure.items():
        first, second = cards_in(cards | drawn.get(seat, 0))
        holes[seat] = (first, second) if coins >> seat & 1 else (second, first)
    return supposing(view, holes).sample(seed=seed)


@lru_cache(maxsize=4)  # a search samples one view many times
def _prepared(
    view: View, ranges: tuple[tuple[int, Range], ...]
) -> tuple[dict[int, int], list[int], Sampler]:
    """The hole cards that each range is sure of, and the seats for which the sampler draws more."""
    piles = piles_of(view, dict(ranges))
    community = [] if view.community is None else [Pile("the community card", [view.community])]
    masks, holdings = settle_cards([*piles, *community], view.players)
    sure = {seat: masks[seat] & ~mask_of(known(piles[seat].cards)) for seat, _ in ranges}
    owners = [part.owners.bit_length() - 1 for part in holdings]
    return sure, owners, Sampler(Matchup((), sum(masks), False, holdings))
