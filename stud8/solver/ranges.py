"""The hands that each player starts with."""

from collections.abc import Mapping

import numpy as np

from stud8.cards.text import ALL_CARDS, mask_of
from stud8.engine.internal import as_hand
from stud8.policy.inference import infer
from stud8.ranges.holdings import Holdings
from stud8.ranges.seats import RangeLike, checked_ranges, holdings_of
from stud8.solver.hands import ROUNDING, Hands, PublicCards
from stud8.solver.spots import live_seat
from stud8.solver.tree import Node

_FAINTEST = 1e-15  # of the greatest weight; a float would soon lose a fainter hand's reach


def ranges_at(root: Node, ranges: Mapping[int, RangeLike]) -> dict[int, Holdings]:
    """Each live seat's: as given, or else as `pro` infers it from the public cards."""
    given = {live_seat(root, seat): each for seat, each in checked_ranges(root, ranges).items()}
    return {
        seat: holdings_of(given[seat], root, seat)
        if seat in given
        else infer(as_hand(root).view(seat), seat, "pro")
        for seat in root.live
    }


def starting_hands(root: Node, ranges: Mapping[int, Holdings]) -> dict[int, Hands]:
    shared = mask_of([root.community])
    unseen = ALL_CARDS & ~shared & ~sum(map(mask_of, root.boards))
    hands = {}
    for blank, (seat, held) in enumerate(ranges.items()):
        masks, weights = held.masks, held.weights / held.weights.max()
        public = PublicCards(mask_of(root.boards[seat]) | shared, unseen, blank)
        kept = weights > _FAINTEST
        hands[seat] = Hands(masks[kept], weights[kept].astype(np.float32), public)
    return hands


def weight_together(first: Hands, second: Hands) -> float:
    """The weight of all the pairs of hands that share no card, by inclusion and exclusion."""
    weights = [hands.weights.astype(float) for hands in (first, second)]
    every = together = weights[0].sum() * weights[1].sum()
    for sign, columns in (-1, slice(0, 3)), (1, slice(3, 6)):
        ours, theirs = (
            np.bincount(hands.entries[0][:, columns].ravel(), own[: len(hands)].repeat(3), 2**14)
            for hands, own in zip((first, second), weights, strict=True)
        )
        together += sign * (ours @ theirs)
    if first.cards == 3:
        together -= weights[0][: len(first)] @ weights[1][second.find(first.masks)]
    return float(together) if together > ROUNDING * every else 0.0
