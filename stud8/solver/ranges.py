"""The hands that each player starts with."""

from collections.abc import Mapping

from stud8.cards.text import ALL_CARDS, mask_of
from stud8.engine.internal import as_hand
from stud8.policy.inference import infer
from stud8.ranges.holdings import Holdings
from stud8.ranges.seats import RangeLike, checked_ranges, holdings_of
from stud8.solver.hands import Hands, PublicCards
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


def starting_hands(root: Node, ranges: Mapping[int, Holdings], merged: bool = False) -> list[Hands]:
    shared = mask_of([root.community])
    unseen = ALL_CARDS & ~shared & ~sum(map(mask_of, root.boards))
    hands = []
    for blank, seat in enumerate(root.live):
        masks, weights = ranges[seat].masks, ranges[seat].weights / ranges[seat].weights.max()
        public = PublicCards(mask_of(root.boards[seat]) | shared, unseen, blank)
        kept = weights > _FAINTEST
        hands.append(Hands(masks[kept], weights[kept], public, merged))
    return hands
