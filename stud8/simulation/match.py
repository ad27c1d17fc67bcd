"""A match: who plays whom, checked once, in a form that can travel to another process."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from time import perf_counter
from typing import Any, NamedTuple

from stud8.arguments import flag, seed_or_entropy
from stud8.engine.hand import Hand
from stud8.engine.inputs import Stacks, by_seat, rules_or_default, stacks_or_default
from stud8.errors import Stud8Error
from stud8.limits import MAX_PLAYERS, MIN_PLAYERS
from stud8.policy.loading import Bot, policies
from stud8.policy.seating import Seating
from stud8.rules.config import Rules
from stud8.simulation.dealer import Dealer
from stud8.simulation.results import Rows, Sums


class Report(NamedTuple):
    """What came of some consecutive hands."""

    hands: int
    seconds: float
    decisions: int
    sums: list[Sums]  # by bot
    rows: "Rows | None"
    overhead: float = 0  # the seconds that a worker took to start the bots and to end them


@dataclass(frozen=True)
class Failure:
    """An error that a worker returns. Raised, it would be at the mercy of its cause: an executor
    that can't pickle a bot's own exception gives up on the whole chain."""

    error: Stud8Error

    def __reduce__(self) -> tuple[Any, ...]:
        from traceback import format_exception

        cause = format_exception(self.error.__cause__) if self.error.__cause__ else []
        return _received, (type(self.error), str(self.error), vars(self.error), "".join(cause))


def _received(kind: type[Stud8Error], message: str, fields: dict[str, Any], cause: str) -> Failure:
    error = kind(message)
    vars(error).update(fields)
    if cause:
        error.add_note(f"In the worker:\n{cause}")
    return Failure(error)


@dataclass(frozen=True)
class Match:
    bots: tuple[str | Bot, ...]  # a name stays a name, for each process to load for itself
    rules: Rules
    stacks: tuple[int, ...]
    seed: int
    duplicate: bool
    names: tuple[str, ...] | None

    @classmethod
    def checked(
        cls,
        bots: Iterable[str | Bot],
        rules: Rules | None,
        stacks: Stacks,
        seed: int | None,
        duplicate: bool,
        names: Iterable[str] | None = None,
    ) -> "Match":
        bots = by_seat("bots", bots)
        if len(bots) < MIN_PLAYERS:
            raise Stud8Error(f"a match needs {MIN_PLAYERS} to {MAX_PLAYERS} bots, not {len(bots)}")
        rules = rules_or_default(rules)
        chips = stacks_or_default(stacks, len(bots), rules)
        labels = None if names is None else _checked_names(names, len(bots))
        return cls(bots, rules, chips, seed_or_entropy(seed), flag("duplicate", duplicate), labels)

    @property
    def hands_per_deal(self) -> int:
        return len(self.bots) if self.duplicate else 1

    @contextmanager
    def seated(self, teams: int | None = None) -> Iterator[Dealer]:
        """Loads the bots. Those with memory get a copy for each rotation of a deal."""
        with policies(self.bots, teams or self.hands_per_deal, self.names) as seated:
            yield Dealer(Seating(seated, self.rules, self.seed), self.stacks, self.duplicate)

    def play(self, numbers: range, rows: bool) -> "Report | Failure":
        """What a worker runs."""
        start = perf_counter()
        try:
            with self.seated() as dealer:
                report = play_chunk(dealer, numbers, rows)
        except Stud8Error as error:
            return Failure(error)
        return report._replace(overhead=perf_counter() - start - report.seconds)


def play_chunk(
    dealer: Dealer, numbers: range, rows: bool, on_hand: Callable[[Hand], object] | None = None
) -> Report:
    start = perf_counter()
    played = dealer.play(numbers.start, len(numbers), on_hand, rows)
    return Report(len(numbers), perf_counter() - start, *played)


def _checked_names(given: Iterable[str], bots: int) -> tuple[str, ...]:
    names = by_seat("names", given)
    if len(names) != bots:
        raise Stud8Error(f"there are {bots} bots but {len(names)} names")
    for name in names:
        if not isinstance(name, str):
            raise TypeError(f"a name must be a string, not {type(name).__name__}")
    return names
