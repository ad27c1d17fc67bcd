"""The choice between counting and sampling, and the options that bear on it."""

from collections.abc import Callable
from dataclasses import dataclass

from stud8.errors import Stud8Error
from stud8.limits import MAX_EXACT_WORK

QUICK_WORK = 10**9  # in steps of about a nanosecond


@dataclass(frozen=True, slots=True)
class Method:
    """The options of `equity`, checked."""

    exact: bool | None
    trials: int | None
    stderr: float | None
    seed: int
    threads: int
    progress: Callable[[int, int], object]
    parts: int = 1
    """How many answers share the time."""

    @property
    def may_count(self) -> bool:
        return self.exact is not False and self.trials is None and self.stderr is None

    def counts(self, work: int, deals: int, *, is_bound: bool) -> bool:
        """Whether to make a count of so much work. Refuses one that is demanded and too long."""
        if self.may_count and work * self.parts <= (MAX_EXACT_WORK if self.exact else QUICK_WORK):
            return True
        if self.exact:
            many = f"{'up to ' * is_bound}{deals * self.parts:,}"
            raise Stud8Error(
                f"counting {many} deals exactly would take too long: sample them instead"
            )
        return False
