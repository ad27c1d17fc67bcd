"""What each of a seat's actions is worth, and how sure that is."""

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any

from stud8.arguments import flag, integer, real, seed_or_entropy, thread_count
from stud8.engine.inputs import by_seat
from stud8.engine.view import View
from stud8.errors import Stud8Error
from stud8.limits import MAX_ROLLOUTS, MIN_STDERR
from stud8.policy.inference import inferred
from stud8.policy.loading import BotLike, policies
from stud8.policy.seating import Seating
from stud8.ranges.seats import RangeLike, checked_ranges
from stud8.rules.config import Action
from stud8.search.deals import Deals, hidden_seats

if TYPE_CHECKING:
    from stud8.search.tally import Tally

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
    from stud8.search.rollouts import Rollouts  # these load NumPy, which a match doesn't need
    from stud8.search.tally import Tally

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
        tally = Tally(Rollouts(deals, seating), threads if seating.is_native else 1)
        return _run(tally, view.legal_actions, rollouts, target)


def _run(
    tally: "Tally", legal: tuple[Action, ...], rollouts: int, target: float | None
) -> ActionValues:
    tally.play_until(rollouts if target is None else max(rollouts, _ENOUGH_FOR_AN_ERROR))
    values = _values(tally, legal)
    while target is not None and (worst := max(values.stderr.values())) > target:
        needed = tally.count * 1.05 * (worst / target) ** 2
        if needed > MAX_ROLLOUTS:
            raise Stud8Error(
                f"a stderr of {target:g} chips needs about {needed:.1g} rollouts, "
                f"and the most is {MAX_ROLLOUTS:,}"
            )
        tally.play_until(min(int(needed), 16 * tally.count))
        values = _values(tally, legal)
    return values


def _values(tally: "Tally", legal: tuple[Action, ...]) -> ActionValues:
    values = ActionValues({each: tally.mean(each) for each in legal})
    best = max(values, key=values.__getitem__)
    values.stderr = {each: 0.0 if each is best else tally.error(each, best) for each in values}
    values.rollouts = tally.count
    return values
