"""The choice between counting and sampling, and the options that bear on it."""

from copy import copy

from stud8.arguments import Progress, flag, integer, real, reporter, seed_or_entropy, thread_count
from stud8.errors import Stud8Error
from stud8.limits import MAX_EXACT_WORK, MAX_TRIALS, MIN_STDERR

QUICK_WORK = 10**9  # in steps of about a nanosecond


class Method:
    """The options of `equity`, checked. `parts` is how many answers share the time."""

    def __init__(
        self,
        exact: bool | None,
        trials: int | None,
        stderr: float | None,
        seed: int | None,
        threads: int | None,
        progress: Progress | None,
    ) -> None:
        self.trials = None if trials is None else integer("trials", trials, 1, MAX_TRIALS)
        self.stderr = None if stderr is None else real("stderr", stderr, MIN_STDERR, 1)
        self.exact = None if exact is None else flag("exact", exact)
        self.may_count = exact is not False and trials is None and stderr is None
        if exact and not self.may_count:
            raise Stud8Error(
                "trials and stderr are for sampling, so they can't go with an exact count"
            )
        self.seed, self.progress, self.parts = seed_or_entropy(seed), reporter(progress), 1
        self.threads = thread_count(threads)

    def shared(self, parts: int, progress: Progress | None) -> "Method":
        each = copy(self)
        each.parts, each.progress = parts, reporter(progress)
        return each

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
