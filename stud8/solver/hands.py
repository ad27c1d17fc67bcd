"""A player's possible down cards, in the orders in which a showdown sweeps through them."""

from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from stud8.solver import listing
from stud8.solver.kernels import CHUNK

Floats: TypeAlias = NDArray[np.float32]
Doubles: TypeAlias = NDArray[np.float64]
Masks: TypeAlias = NDArray[np.uint64]

_ROUNDING = 1e-12  # of a range, what card removal may leave behind when it should leave nothing
_SCRAMBLE = np.uint64(0x9E3779B97F4A7C15)


class PublicCards(NamedTuple):
    """What everyone sees of a player's cards, and the cards that nobody does, as masks."""

    board: int
    unseen: int
    blank: int  # 0 for one player and 1 for the other


class Hands:
    """Sets of down cards, numbered from the weakest high up.

    If they are `merged`, one hand stands for all those that differ from it only in suits which can
    make no flush. That leaves about one in twenty, and card removal then goes by rank alone.

    The number `len(hands)` is a spare that has no weight, and stands for any hand not listed.
    """

    def __init__(
        self, masks: Masks, weights: NDArray[Any], public: PublicCards, merged: bool = False
    ) -> None:
        """The masks are of two unseen cards each, or of three. Weights of the same hand add up."""
        self.public, self.merged, self.cards = public, merged, int(masks[0]).bit_count()
        ordinals, examples = self._ordinals(masks), np.zeros(listing.ORDINALS, np.uint64)
        examples[ordinals] = masks
        listed = np.flatnonzero(examples > 0)
        masks, count = examples[listed], len(listed)
        strengths = listing.strengths(masks, public.board)
        # Equal hands are shuffled, since neighbours that share a card would wait on its tally.
        order = _rising(strengths[0], masks * _SCRAMBLE >> 48)
        listed = listed[order]
        self.masks: Masks = masks[order]
        self.width = (count // CHUNK + 1) * CHUNK
        self._numbers = np.full(listing.ORDINALS, count, np.int32)
        self._numbers[listed] = np.arange(count)
        self.weights = np.zeros(self.width, np.float32)
        self.weights[:count] = np.bincount(ordinals, weights)[listed]
        self.strengths = strengths.take(order, axis=1)
        entries = listing.entries(self.masks, public.unseen, public.blank, merged)
        second = _rising(self.strengths[1], np.uint64(0))
        self.entries = entries, entries.take(second, axis=0)
        self.ranked = self.strengths[0], self.strengths[1].take(second)
        self.shares = listing.rank_shares(public.unseen) if merged else None
        self.from_holes: NDArray[np.int32] | None = None  # as [hole cards][last card]
        self.deal_chance = 0.0  # of any two cards that the players' holes may be dealt

    def __len__(self) -> int:
        return len(self.masks)

    def find(self, masks: Masks) -> NDArray[np.int32]:
        return self._numbers.take(self._ordinals(masks))

    def merge(self) -> "Hands":
        return Hands(self.masks, self.weights[: len(self)], self.public, merged=True)

    def dealt_on(self) -> "Hands":
        """The hands that these hole cards can become. Which card came last makes no difference."""
        bits = [1 << bit for bit in range(64) if self.public.unseen >> bit & 1]
        holes, cards = self.masks[:, None], np.array(bits, np.uint64)
        dealt = (holes | cards)[holes & cards == 0]
        weights = self.weights[: len(self)].repeat(len(bits) - 2)
        later = Hands(dealt, weights, self.public, self.merged)
        later.from_holes = later.find(dealt).reshape(len(self), -1)
        later.deal_chance = 1 / ((len(bits) - 4) * (len(bits) - 5))
        return later

    def twins_in(self, rival: "Hands") -> NDArray[np.int32]:
        """The rival's hands of the same three cards. Merged hands do without, as they are few."""
        if self.cards == 3 and not self.merged:
            return rival.find(self.masks)
        return np.full(len(self), len(rival), np.int32)

    def _ordinals(self, masks: Masks) -> NDArray[np.intp]:
        if self.merged:
            return listing.merged_ordinals(masks, self.public.board)
        return listing.ordinals(masks, self.public.unseen)


def _rising(strengths: NDArray[np.uint32], ties: NDArray[Any] | np.uint64) -> NDArray[np.intp]:
    """An `argsort` that is quick, and the same on every CPU. Ties have 16 bits."""
    keys: NDArray[Any] = (strengths.astype(np.uint64) << 16 | ties) << 16
    keys |= np.arange(len(keys), dtype=np.uint64)
    keys.sort()
    return np.asarray(keys & 0xFFFF, np.intp)


class Matchup:
    """How the hero's hands compare with the rival's: the groups and the twins of pass.h."""

    def __init__(self, hero: Hands, rival: Hands) -> None:
        self.groups = [
            listing.groups(hero.ranked[half], rival.ranked[half], half) for half in (0, 1)
        ]
        self.twins = listing.twins(hero.twins_in(rival), hero.strengths, rival.strengths)


def unblocked(hero: Hands, rival: Hands, reach: Doubles) -> Doubles:
    """Of the rival's reach, what shares no card with each hand, by inclusion and exclusion."""
    left = listing.unblocked(hero.entries[0], rival.entries[0], reach, hero.shares)
    left -= np.append(reach, 0).take(hero.twins_in(rival))
    return np.where(left > _ROUNDING * reach.sum(), left, 0)


def weight_together(first: Hands, second: Hands) -> float:
    """The weight of all the pairs of hands that share no card."""
    own, other = (hands.weights[: len(hands)].astype(float) for hands in (first, second))
    return float((own * unblocked(first, second, other)).sum())
