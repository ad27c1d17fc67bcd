"""The one range inside the package: down cards, each with a probability."""

from __future__ import annotations

from array import array
from collections.abc import ItemsView, Iterator, Mapping, ValuesView
from heapq import nlargest
from math import inf
from typing import TYPE_CHECKING, Any, final

from stud8.arguments import brief, real, wrong_type
from stud8.cards.text import Card, CardsLike, card_mask, format_cards, parse_cards
from stud8.errors import Stud8Error
from stud8.ranges.weighted import WeightedMasks

if TYPE_CHECKING:  # NumPy is slow to import, and an equity doesn't need it
    import numpy as np
    from numpy.typing import NDArray

_SHOWN = 4


@final
class Holdings(WeightedMasks, Mapping[tuple[Card, ...], float]):
    """The down cards that a seat may have, as a read-only mapping {cards: probability}.

    It is made from {cards: weight}, such as `Holdings({"Kd Kh": 3, "Ah 4h": 1})`: two hole cards
    each, or all three down cards. Only the proportions count, and the weights of the same cards in
    another order add up. A key is a tuple of `Card`, highest first, but a lookup may give the cards
    in any order, or as text.
    """

    __slots__ = ()

    def __new__(cls, weights: Mapping[Any, float]) -> Holdings:
        if isinstance(weights, Holdings):
            return weights
        if not isinstance(weights, Mapping):
            raise wrong_type("weights", "{down cards: weight}", weights)
        parts, masks = [_weight(*item) for item in weights.items()], [*map(card_mask, weights)]
        if not (heaviest := max(parts, default=0)):
            raise Stud8Error("no hand has a weight above 0")
        size = 3 if masks[0].bit_count() == 3 else 2
        merged: dict[int, float] = {}
        for cards, mask, part in zip(weights, masks, parts, strict=True):
            if mask.bit_count() != size:
                raise Stud8Error(
                    f"all hands must be two down cards, or all three, but one is {brief(cards)}"
                )
            if part := part / heaviest:
                merged[mask] = merged.get(mask, 0.0) + part
        return cls._of(array("Q", merged), array("d", merged.values()))

    @property
    def masks(self) -> NDArray[np.uint64]:
        """The mask of each holding, in the order of the keys, as a read-only array."""
        import numpy as np

        return np.asarray(self._masks).view(np.uint64)

    @property
    def weights(self) -> NDArray[np.float64]:
        """Their probabilities, which add up to 1, as a read-only array."""
        import numpy as np

        return np.asarray(self._weights)

    def __getitem__(self, cards: CardsLike) -> float:
        try:
            return self._by_cards()[tuple(sorted(parse_cards(cards), reverse=True))]
        except (KeyError, Stud8Error, TypeError):
            raise KeyError(cards) from None

    def __iter__(self) -> Iterator[tuple[Card, ...]]:
        return iter(self._by_cards())

    def items(self) -> ItemsView[tuple[Card, ...], float]:
        """Each holding with its probability."""
        return self._by_cards().items()

    def values(self) -> ValuesView[float]:
        """The probabilities."""
        return self._by_cards().values()

    def __repr__(self) -> str:
        likeliest = nlargest(_SHOWN, self.items(), key=lambda item: item[1])
        shown = [f"{format_cards(cards)} {100 * chance:.3g}%" for cards, chance in likeliest]
        rest = [f"and {len(self) - _SHOWN:,} more"] * (len(self) > _SHOWN)
        return f"<Holdings {', '.join(shown + rest)}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return self._of, (array("Q", self._masks), array("d", self._weights), self._by_last_card)


def _weight(cards: object, weight: float) -> float:
    if type(weight) is float and 0 <= weight < inf:
        return weight
    return real(f"the weight of {brief(cards)}", weight, 0)
