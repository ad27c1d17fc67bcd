"""How often a player folds and raises, beside `pro` in his place, and the words for that."""

from collections.abc import Iterator, Sequence
from math import sqrt
from typing import NamedTuple

# For each habit: what is counted, and the words for doing it less and more than `pro`.
_WORDS = (
    ("On third street, folds", "loose", "tight"),
    ("On third street, completes or raises", "passive early", "aggressive early"),
    ("Later, folds to a bet", "hard to bluff", "quick to give up"),
    ("Later, bets or raises", "passive late", "aggressive late"),
)
COUNT = len(_WORDS)
_ERRORS, _LEAST_GAP, _FEWEST_CHANCES = 3, 0.05, 10


class Habit(NamedTuple):
    chances: int
    taken: int
    expected: float
    """How many of them `pro` would have taken, with the cards that he had or probably had."""

    @property
    def lean(self) -> int:
        """1 if he takes clearly more than `pro`, -1 if clearly fewer, and otherwise 0."""
        if self.chances < _FEWEST_CHANCES:
            return 0
        his, pros = self.taken / self.chances, self.expected / self.chances
        error = sqrt(max(his * (1 - his), pros * (1 - pros)) / self.chances)
        return (1 if his > pros else -1) * (abs(his - pros) > max(_ERRORS * error, _LEAST_GAP))


def in_words(habits: Sequence[Habit]) -> Iterator[str]:
    """A verdict, and then a line for each habit that he had a chance to show."""
    pairs = [*zip(habits, _WORDS, strict=True)]
    traits = [more if habit.lean > 0 else less for habit, (_, less, more) in pairs if habit.lean]
    yield ", ".join(traits) or "no clear difference from pro"
    for (chances, taken, expected), (deed, _, _) in pairs:
        if chances:
            yield (
                f"  {deed} {taken:,} of {chances:,} ({taken / chances:.0%}), "
                f"where pro would {expected / chances:.0%}"
            )
