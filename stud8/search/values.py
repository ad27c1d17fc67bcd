"""What each of a seat's actions is worth, and how sure that is."""

from collections.abc import Iterable, Mapping
from contextlib import closing
from operator import add
from time import perf_counter
from typing import Any

from stud8.arguments import flag, integer, real, seed_or_entropy, thread_count
from stud8.engine.inputs import by_seat
from stud8.engine.view import View
from stud8.errors import Stud8Error
from stud8.estimates import standard_error
from stud8.limits import MAX_ROLLOUTS, MIN_STDERR
from stud8.parallel import map_on_threads
from stud8.policy.inference import inferred
from stud8.policy.loading import BotLike, policies
from stud8.policy.seating import Seating
from stud8.ranges.seats import RangeLike, checked_ranges
from stud8.rules.config import Action
from stud8.search.deals import Deals, hidden_seats
from stud8.search.rollouts import Rollouts

_SECONDS_WORTH_THREADS = 0.01
_ENOUGH_FOR_AN_ERROR = 1000  # rollouts, before an error may end a run


class ActionValues(dict[Action, float]):
    """The result of `action_values`: a dict from each legal action to its value, in chips."""

    stderr: dict[Action, float]
    """The standard error of each action's difference from the best one, for which it is 0."""
    rollouts: int


def action_values(
    view: View,
    *,
    policy: BotLike | Iterable[BotLike] = "pro",
    rollouts: int = 1000,
    seed: int | None = None,
    ranges: Mapping[int, RangeLike] | None = None,
    infer: bool | None = None,
    stderr: float | None = None,
    threads: int | None = None,
) -> ActionValues:
    """The seat's mean payoff, in chips, for each of its legal actions, with standard errors.

    Each rollout samples the unseen cards and tries every action on that same deal, after which the
    seats play `policy`: any bot or its name, or one for each seat. A payoff counts the whole hand,
    so a fold is worth minus what the seat has put in.

    A rival's down cards come from his range in `ranges`, or else from what `stud8.infer` makes of
    a stranger who bet as he did. With `infer=True` he is taken to have played his policy all along,
    and with `infer=False` his cards are random.

    With `stderr`, in chips, it goes on past `rollouts` until every error is that small. `threads`
    defaults to one for each core, and changes no result.
    """
    if not isinstance(view, View):
        raise TypeError(f"view must be a View, not {type(view).__name__}")
    if not view.legal_actions:
        raise Stud8Error(f"it is not the turn of seat {view.seat}")
    rollouts = integer("rollouts", rollouts, 1, MAX_ROLLOUTS)
    target = None if stderr is None else real("stderr", stderr, MIN_STDERR)
    ranges = {} if ranges is None else checked_ranges(view, ranges)
    seed, threads = seed_or_entropy(seed), thread_count(threads)
    unread = hidden_seats(view) - ranges.keys() if infer is None or flag("infer", infer) else ()
    is_shared = isinstance(policy, str) or not isinstance(policy, Iterable)
    given: tuple[Any, ...] = by_seat("policy", [policy] if is_shared else policy)
    if not is_shared and len(given) != view.players:
        raise Stud8Error(f"there are {view.players} players but {len(given)} policies")
    with policies(given) as seated:
        seating = Seating(seated * (view.players // len(given)), view.rules, seed)
        deals = Deals(view, ranges, inferred(view, unread, seating.policies if infer else None))
        return _Tally(Rollouts(deals, seating), view, threads if seating.is_native else 1).run(
            rollouts, target
        )


class _Tally:
    """The sums from which the means and their errors follow."""

    def __init__(self, rollouts: Rollouts, view: View, threads: int) -> None:
        self.rollouts, self.legal, self.threads = rollouts, view.legal_actions, threads
        self.done, self.sums = 0, [0.0] * (len(Action) + len(Action) ** 2)

    def run(self, rollouts: int, target: float | None) -> ActionValues:
        self._play_until(rollouts if target is None else max(rollouts, _ENOUGH_FOR_AN_ERROR))
        values = self._values()
        while target is not None and (worst := max(values.stderr.values())) > target:
            needed = self.done * 1.05 * (worst / target) ** 2
            if needed > MAX_ROLLOUTS:
                raise Stud8Error(
                    f"a stderr of {target:g} chips needs about {needed:.1g} rollouts, "
                    f"and the most is {MAX_ROLLOUTS:,}"
                )
            self._play_until(min(int(needed), 16 * self.done))
            values = self._values()
        return values

    def _play_until(self, count: int) -> None:
        """The first job is played here, and its pace says whether the rest are worth threads."""
        play, size = self.rollouts.play, self.rollouts.job_size
        jobs = (range(first, min(first + size, count)) for first in range(self.done, count, size))
        start = perf_counter()
        self.sums = list(map(add, self.sums, play(next(jobs))))
        seconds_left = (perf_counter() - start) * ((count - self.done) / size - 1)
        threads = self.threads if seconds_left > _SECONDS_WORTH_THREADS else 1
        with closing(map_on_threads(play, jobs, threads)) as results:
            for sums in results:
                self.sums = list(map(add, self.sums, sums))
        self.done = count

    def _values(self) -> ActionValues:
        values = ActionValues({each: self.sums[each] / self.done for each in self.legal})
        best = max(values, key=values.__getitem__)
        values.stderr = {each: 0.0 if each is best else self._error(each, best) for each in values}
        values.rollouts = self.done
        return values

    def _error(self, one: Action, other: Action) -> float:
        squares = self.sums[len(Action) * (one + 1) + other]
        return standard_error(self.sums[one] - self.sums[other], squares, self.done)
