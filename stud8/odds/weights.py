"""Reads a range that is given as {down cards: weight}."""

from collections.abc import Mapping
from math import inf
from numbers import Real
from typing import Any

from stud8.arguments import brief
from stud8.cards.text import card_mask
from stud8.errors import Stud8Error


class ByMask(dict[int, float]):
    """Weights that need no reading: above 0, for masks of two cards each or of three each."""


def read_weights(given: Mapping[Any, float], name: str) -> ByMask:
    """In proportion to those given. The weights of the same cards in another order add up."""
    if given and isinstance(given, ByMask):
        return given
    for cards, weight in given.items():
        if type(weight) is not float and (isinstance(weight, bool) or not isinstance(weight, Real)):
            raise TypeError(
                f"in {name}, the weight of {brief(cards)} is {brief(weight)}, no number"
            )
        if not 0 <= weight < inf:
            raise Stud8Error(
                f"in {name}, the weight of {brief(cards)} must be finite and 0 or more, "
                f"not {brief(weight)}"
            )
    try:
        masks, parts = list(map(card_mask, given)), list(map(float, given.values()))
    except OverflowError:
        raise Stud8Error(f"in {name}, a weight is too large for a float") from None
    except (Stud8Error, TypeError) as error:
        raise type(error)(f"in {name}, {error}") from None
    if not (heaviest := max(parts, default=0)):
        raise Stud8Error(f"{name} is empty: no hand has a weight above 0")
    if set(map(int.bit_count, masks)) not in ({2}, {3}):
        usual = 3 if masks[0].bit_count() == 3 else 2
        odd = next(cards for cards in given if card_mask(cards).bit_count() != usual)
        raise Stud8Error(
            f"{name} has {brief(odd)}, but all its hands must be two down cards, or all three"
        )

    weights = ByMask()
    for mask, weight in zip(masks, parts, strict=True):
        if part := weight / heaviest:
            weights[mask] = weights.get(mask, 0.0) + part
    return weights
