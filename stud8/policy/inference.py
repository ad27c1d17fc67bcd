"""`infer`: the range that a seat's betting implies."""

from collections.abc import Collection, Sequence

from stud8.engine.view import View
from stud8.policy.loading import BotLike, policies
from stud8.policy.policy import Policy
from stud8.ranges.holdings import Holdings


def infer(view: View, seat: int, bot: BotLike | None = None) -> Holdings:
    """The down cards that a seat may have, given how it has played, if it plays as `bot` does.

    With no bot it reads a stranger, who may be anything from a strong player to a calling station
    or a maniac. A fitted style is trusted as far as its number of hands allows. No holding has a
    card that the view shows elsewhere, and none has a probability of 0. The viewer's own range is
    as the others see it.
    """
    if bot is None:
        return _read(view, seat, None)
    with policies([bot]) as (policy,):
        return _read(view, seat, policy)


def inferred(
    view: View, seats: Collection[int], by_seat: Sequence[Policy] | None = None
) -> dict[int, Holdings]:
    """The ranges of some seats, which play their policies or else are strangers."""
    return {seat: _read(view, seat, by_seat[seat] if by_seat else None) for seat in seats}


def _read(view: View, seat: int, policy: Policy | None) -> Holdings:
    from stud8.policy.posterior import posterior  # here, since they import NumPy
    from stud8.policy.reading import Reading
    from stud8.policy.style import FittedStyle

    if policy is None:
        return Reading(view, seat).holdings()
    if isinstance(policy.bot, FittedStyle):
        return Reading(view, seat, policy.bot).holdings()
    return posterior(view, seat, policy)
