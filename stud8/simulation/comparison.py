"""What a comparison of two bots found, in figures and in words."""

from dataclasses import dataclass
from typing import Literal

from stud8.rules.config import Action, Rules
from stud8.table.narration import does, plain, situation

Stop = Literal["different", "equal", "limit", "interrupted"]

_PARTINGS_SHOWN = 5


@dataclass(frozen=True, slots=True)
class Parting:
    """The hands in which two bots first played differently at one kind of decision."""

    street: int
    wagers: int
    """Those made so far on the street: 0, 1, or 2 for more. The bring-in is none."""
    actions: tuple[Action, Action]
    hands: int
    difference: float
    """What those hands add to the whole difference, in big bets per 100 of all the hands."""
    costliest: tuple[int, ...]
    """The numbers of those that cost most to the bot that did worse here."""

    @property
    def situation(self) -> str:
        """In words, such as "fifth street, facing a bet"."""
        return situation(self.street, self.wagers)

    @property
    def verbs(self) -> tuple[str, ...]:
        """What each bot does, such as ("raises", "calls")."""
        return tuple(does(action, self.street, self.wagers) for action in self.actions)


@dataclass(frozen=True, slots=True)
class Comparison:
    """The result of `compare`."""

    names: tuple[str, str]
    field: tuple[str, ...]
    difference: float
    """The first bot's win rate less the second's, in big bets per 100."""
    ci95: float
    """Half the width of a 95% interval around that, which holds however long it was watched."""
    hands: int
    """Those dealt to each of the two."""
    better: int | None
    """0 or 1, or None if the interval holds 0."""
    stopped: Stop
    differed: int
    """The hands that they didn't play alike."""
    partings: tuple[Parting, ...]
    """Those hands by their first difference, the weightiest first."""
    costliest: tuple[int, ...]
    """The numbers of the hands that cost most to the bot that is behind, for `play_hand`."""
    within: float
    seed: int
    rules: Rules
    without_luck: bool

    @property
    def labels(self) -> tuple[str, str]:
        """The names as they are printed, made unlike if need be."""
        first, second = map(plain, self.names)
        return (f"{first} (a)", f"{second} (b)") if first == second else (first, second)

    @property
    def verdict(self) -> str:
        """The answer, as a sentence."""
        first, second = self.labels
        if self.better is not None:
            ahead, behind = (second, first) if self.better else (first, second)
            gap = f"{abs(self.difference):.2f} +/- {self.ci95:.2f}"
            return f"{ahead} is better than {behind}, by {gap} big bets per 100."
        gap = f"{self.difference:+z.2f} +/- {self.ci95:.2f}"
        if self.stopped == "equal":
            return (
                f"{first} and {second} are equal to within {self.within:g} big bets per 100: {gap}."
            )
        why = "Interrupted" if self.stopped == "interrupted" else "Out of hands"
        return f"{why}, and undecided: {first} less {second} is {gap} big bets per 100."

    def __str__(self) -> str:
        field, (first, second) = ", ".join(map(plain, self.field)), self.labels
        lines = [
            self.verdict,
            f"They differed in {self.differed:,} of {self.hands:,} hands against {field}, "
            f"with seed {self.seed}.",
        ]
        for each in self.partings[:_PARTINGS_SHOWN]:
            numbers = ", ".join(map(str, each.costliest[:3]))
            lines.append(
                f"{each.difference:+z7.2f} on {each.situation}: {first} {each.verbs[0]} and "
                f"{second} {each.verbs[1]}, in {each.hands:,} hand{'s' * (each.hands > 1)}"
                + f" (costliest: {numbers})"
                * bool(numbers)
            )
        return "\n".join(lines)
