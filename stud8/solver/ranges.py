"""The hands that each player starts with."""

from collections.abc import Mapping

import numpy as np
from numpy.typing import NDArray

from stud8.cards.text import ALL_CARDS, mask_of
from stud8.errors import Stud8Error
from stud8.policy import strategy
from stud8.policy.posterior import Posterior
from stud8.ranges.seats import RangeLike, checked_ranges, holdings_of
from stud8.solver.hands import ROUNDING, Hands, Masks, PublicCards
from stud8.solver.spots import live_seat
from stud8.solver.tree import Node

_FAINTEST = 1e-15  # of the greatest weight; a float would soon lose a fainter hand's reach


def starting_hands(root: Node, ranges: Mapping[int, RangeLike]) -> dict[int, Hands]:
    given = {live_seat(root, seat): each for seat, each in checked_ranges(root, ranges).items()}
    shared = mask_of([root.community])
    unseen = ALL_CARDS & ~shared & ~sum(map(mask_of, root.boards))
    hands = {}
    for blank, seat in enumerate(root.live):
        masks, weights = _weights(root, seat, given)
        weights = weights / weights.max()
        public = PublicCards(mask_of(root.boards[seat]) | shared, unseen, blank)
        kept = weights > _FAINTEST
        hands[seat] = Hands(masks[kept], weights[kept].astype(np.float32), public)
    return hands


def _weights(
    root: Node, seat: int, given: Mapping[int, RangeLike]
) -> tuple[Masks, NDArray[np.float64]]:
    if seat in given:
        found = holdings_of(given[seat], root, seat)
        return found.masks, found.weights
    if any(None in board for board in root.boards):
        raise Stud8Error(
            f"give seat {seat} a range: pro can't infer one while an up card is unknown"
        )
    inferred = Posterior(strategy.load()._network, root, seat, 0)
    return np.asarray(inferred.masks, np.uint64), np.asarray(inferred.weights)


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
