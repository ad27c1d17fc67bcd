"""A style: `pro`, bent to play as some player does."""

import os
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from stud8.arguments import integer, real
from stud8.errors import Stud8Error
from stud8.files import replacing
from stud8.limits import MAX_HANDS, MAX_NAME_TEXT
from stud8.policy import style_file
from stud8.policy.habits import COUNT, Habit, in_words
from stud8.policy.shipped import shipped
from stud8.policy.tilted import Tilted
from stud8.table.narration import plain


class FittedStyle(Tilted):
    """A `NativeBot` that plays as one player does. `fit` and `load` make them.

    `str(style)` describes it in words.
    """

    def __init__(
        self,
        name: str,
        hands: int,
        power: float,
        floor: float,
        tilts: Sequence[Sequence[float]],
        habits: Iterable[Sequence[Any]],
    ) -> None:
        hands, counts = integer("hands", hands, 0, MAX_HANDS), [_habit(*each) for each in habits]
        if len(counts) != COUNT:
            raise Stud8Error(f"a style has {COUNT} habits")
        if len(name) > MAX_NAME_TEXT:
            raise Stud8Error(f"a player's name has at most {MAX_NAME_TEXT:,} characters")
        super().__init__(shipped()[0], power, floor, tilts, name)
        self._hands, self._habits = hands, counts
        self._shape = {"power": power, "floor": floor, "tilts": [[*pair] for pair in tilts]}

    @property
    def hands(self) -> int:
        """How many of the player's hands it was fitted to."""
        return self._hands

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes it to a style file, whole or not at all."""
        with replacing(Path(path)) as file:
            file.write(self._encoded())

    def _encoded(self) -> bytes:
        fields = {"name": self.name, "hands": self.hands, **self._shape, "habits": self._habits}
        return style_file.encode(fields)

    def _title(self) -> str:
        return f"{plain(self.name)}, from {self.hands:,} hand{'s' * (self.hands != 1)}"

    def __str__(self) -> str:
        return f"{self._title()}: " + "\n".join(in_words(self._habits))

    def __repr__(self) -> str:
        return f"<FittedStyle {self._title()}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return style_from, (self._encoded(), self.name)


def _habit(chances: int, taken: int, expected: float) -> Habit:
    chances = integer("chances", chances, 0, MAX_HANDS)
    return Habit(
        chances, integer("taken", taken, 0, chances), real("expected", expected, 0, chances)
    )


def style_from(data: bytes, name: str) -> FittedStyle:
    """`name` is the file's, for errors."""
    fields = style_file.decode(data, name)
    try:
        return FittedStyle(**fields)
    except (Stud8Error, TypeError, ValueError, LookupError):
        raise Stud8Error(
            f"{name} is damaged: it holds no style of format {style_file.FORMAT}"
        ) from None
