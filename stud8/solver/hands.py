"""A player's possible down cards, in the orders in which a showdown sweeps through them."""

from math import comb
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from stud8.solver.kernels import CHUNK, describe, ordinals

Floats: TypeAlias = NDArray[np.float32]
Masks: TypeAlias = NDArray[np.uint64]

LOSE, TIE, WIN, TIE_WITHOUT_LOW = range(4)  # as in pass.h
ROUNDING = 1e-13  # of a range, what card removal may leave behind when it should leave nothing
_HAS_LOW = 1 << 31  # in a strength for the second half of the pot
_SCRAMBLE = np.uint64(0x9E3779B97F4A7C15)


class PublicCards(NamedTuple):
    """What everyone sees of a player's cards, and the cards that nobody does, as masks."""

    board: int
    unseen: int
    blank: int  # 0 for one player and 1 for the other


class Hands:
    """Sets of down cards, numbered from the weakest high up.

    The number `len(hands)` is a spare that has no weight, and stands for any hand not listed.
    """

    def __init__(self, masks: Masks, weights: Floats, public: PublicCards) -> None:
        """The masks must be distinct, and of two unseen cards each or of three."""
        self.public, self.cards = public, int(masks[0]).bit_count()
        self.width = (len(masks) // CHUNK + 1) * CHUNK
        entries, strengths = describe(masks, *public)
        # Equal hands are shuffled, since neighbours that share a card would wait on its tally.
        order = np.argsort(strengths[0].astype(np.uint64) << 32 | masks * _SCRAMBLE >> 32)
        self.masks: Masks = masks[order]
        self._numbers = np.full(comb(public.unseen.bit_count(), self.cards), len(masks), np.int32)
        self._numbers[ordinals(self.masks, public.unseen)] = np.arange(len(masks))
        self.weights = np.zeros(self.width, np.float32)
        self.weights[: len(masks)] = weights[order]
        self.strengths = strengths.take(order, axis=1)
        entries = entries.take(order, axis=0)
        entries[:, -1] = np.arange(len(masks))
        second = np.argsort(self.strengths[1], kind="stable")
        self.entries = entries, entries.take(second, axis=0)
        self.ranked = self.strengths[0], self.strengths[1, second]
        self.holes: NDArray[np.int32] | None = None  # the three pairs that lead to each hand
        self.deal_chance = 0.0  # of any two cards that the players' holes may be dealt

    def __len__(self) -> int:
        return len(self.masks)

    def find(self, masks: Masks) -> NDArray[np.int32]:
        return self._numbers[ordinals(masks, self.public.unseen)]

    def dealt_on(self) -> "Hands":
        """The hands that these hole cards can become. Which card came last makes no difference."""
        bits = [1 << bit for bit in range(64) if self.public.unseen >> bit & 1]
        holes, cards = self.masks[:, None], np.array(bits, np.uint64)
        dealt, distinct = (holes | cards)[holes & cards == 0], np.zeros(comb(len(bits), 3), "u8")
        distinct[ordinals(dealt, self.public.unseen)] = dealt
        masks = distinct[distinct > 0]
        later = Hands(masks, np.zeros(len(masks), np.float32), self.public)
        later.holes = np.full((later.width, 3), len(self), np.int32)
        left = later.masks
        for column in later.holes.T:
            card = left & -left
            column[: len(later)], left = self.find(later.masks ^ card), left ^ card
        later.weights = self.weights[later.holes].sum(axis=1)
        later.deal_chance = 1 / ((len(bits) - 4) * (len(bits) - 5))
        return later


class Matchup:
    """How the hero's hands compare with the rival's: the groups and the twins of pass.h."""

    def __init__(self, hero: Hands, rival: Hands) -> None:
        self.groups = [_groups(hero.ranked[half], rival.ranked[half], half) for half in (0, 1)]
        same = rival.find(hero.masks) if hero.cards == 3 else np.full(len(hero), len(rival))
        self.twins = np.empty((len(hero), 3), np.uint16)
        self.twins[:, 0] = same
        for half, own in enumerate(hero.strengths):
            other = rival.strengths[half].take(same, mode="clip")
            self.twins[:, 1 + half] = np.where(own == other, _tie(own, half), WIN * (own > other))


def _tie(strengths: NDArray[np.uint32], half: int) -> NDArray[np.int_]:
    return np.where(strengths < half * _HAS_LOW, TIE_WITHOUT_LOW, TIE)


def _groups(hero: NDArray[np.uint32], rival: NDArray[np.uint32], half: int) -> NDArray[np.int32]:
    ends = np.append(np.flatnonzero(hero[1:] != hero[:-1]) + 1, len(hero))
    levels = hero[ends - 1]
    weaker, no_better = rival.searchsorted(levels, "left"), rival.searchsorted(levels, "right")
    return np.stack([ends, weaker, no_better, _tie(levels, half)], axis=1).astype(np.int32)
