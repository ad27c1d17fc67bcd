"""The hands to compare, checked against each other and against the deck."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import reduce
from math import comb, frexp, ldexp
from operator import and_, or_

from stud8.cards.text import DECK, Card, cards_in, mask_of
from stud8.errors import Stud8Error


@dataclass(frozen=True, slots=True)
class Holding:
    """One to three cards that come from a range: a weight for the mask of each choice."""

    name: str
    owners: int
    """The players who hold the cards, as bits."""
    choices: Mapping[int, float]

    @property
    def size(self) -> int:
        return next(iter(self.choices)).bit_count()

    def is_any_of(self, deck: int) -> bool:
        """Whether it is just random cards from a deck of this size, which are quicker to deal."""
        return len(self.choices) == comb(deck, self.size) and len({*self.choices.values()}) == 1


@dataclass(frozen=True, slots=True)
class Pile:
    """A hand, or the dead cards, as far as it has been dealt."""

    name: str
    """For messages."""
    cards: Sequence[Card | None]
    """None for a card that is unseen, or that one of the `ranges` supplies."""
    ranges: Sequence[Mapping[int, float]] = ()


@dataclass(frozen=True, slots=True)
class Matchup:
    """Sets of cards are masks. Unseen folded cards are just left in the deck: nobody can tell."""

    known: tuple[int, ...]
    """Each player's cards, with a community card if that is known."""
    gone: int
    """Those and the dead cards."""
    deal_community: bool
    holdings: tuple[Holding, ...]

    def needs(self, player: int) -> int:
        """How many of a player's cards are dealt to him alone, from the whole deck."""
        ranged = sum(part.size for part in self.holdings if part.owners >> player & 1)
        return 7 - self.known[player].bit_count() - ranged - self.deal_community


def match_up(hands: Sequence[Pile], dead: Sequence[Pile], community: Card | None) -> Matchup:
    shared = [] if community is None else [Pile("the community card", [community])]
    deal_community = _needs_community(hands, sum(len(pile.cards) for pile in dead), community)
    masks, holdings = settle_cards([*hands, *dead, *shared], len(hands))
    everyones = masks[-1] if shared else 0
    own = tuple(mask | everyones for mask in masks[: len(hands)])
    deck = len(DECK) - sum(masks).bit_count()
    holdings = tuple(part for part in holdings if not part.is_any_of(deck))
    return Matchup(own, sum(masks), deal_community, holdings)


def _needs_community(hands: Sequence[Pile], out: int, community: Card | None) -> bool:
    """Whether a community card is still to come. Refuses a deck that can't finish the hand."""
    left = len(DECK) - out - 6 * len(hands)  # after sixth street
    complete = next((hand for hand in hands if len(hand.cards) == 7), None)
    if complete and community is not None:
        raise Stud8Error(f"{complete.name} has seven cards, so {community} can't be its seventh")
    if left < (len(hands) if complete else 1):
        wanted = 6 * len(hands) + (len(hands) if complete else 1)
        because = f", as {complete.name} has a seventh card of its own" if complete else ""
        raise Stud8Error(
            f"too few cards left: {len(hands)} hands need {wanted}{because}, "
            f"and {out} of the {len(DECK)} are dead or folded"
        )
    return community is None and left < len(hands)


def settle_cards(
    piles: Sequence[Pile], players: int, *, whole: bool = False
) -> tuple[list[int], tuple[Holding, ...]]:
    """The cards that each pile is sure to hold, and what is left to choose from its ranges.

    The first `players` piles are hands. No two piles may be sure of the same card. A choice is
    without the cards that its range is sure of, unless it is to stay `whole`.
    """
    masks = [mask_of(pile.cards) for pile in piles]
    ranges = [(owner, choices) for owner, pile in enumerate(piles) for choices in pile.ranges]
    for owner, choices in ranges:
        masks[owner] |= reduce(and_, choices)
    gone = 0
    for pile, mask in zip(piles, masks, strict=True):
        if twice := mask & gone:
            card = cards_in(twice)[0]
            first = next(
                other for other, held in zip(piles, masks, strict=True) if held & mask_of([card])
            )
            raise Stud8Error(f"the card {card} is in both {first.name} and {pile.name}")
        gone |= mask

    holdings = []
    for owner, choices in ranges:
        sure = reduce(and_, choices)
        settled = 0 if whole else sure
        left = {cards ^ settled: part for cards, part in choices.items() if cards & gone == sure}
        if not left:
            raise Stud8Error(f"every combination of {piles[owner].name} has a card that is taken")
        if 0 not in left:
            holdings.append(Holding(piles[owner].name, (owner < players) << owner, _near_one(left)))
    holdings.sort(key=lambda part: reduce(or_, part.choices).bit_count())  # as holdings.h advises
    return masks, tuple(holdings)


def _near_one(weights: dict[int, float]) -> dict[int, float]:
    """Scaled by a power of two, which is exact, so that products of tiny weights don't vanish."""
    _, exponent = frexp(max(weights.values()))
    if exponent >= 0:
        return weights
    return {cards: ldexp(weight, -exponent) for cards, weight in weights.items()}


def card_masks(mask: int) -> Iterator[int]:
    while mask:
        yield mask & -mask
        mask &= mask - 1
