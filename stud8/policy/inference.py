"""`infer`: the range that a seat's betting implies."""

from collections.abc import Collection, Sequence

from stud8.engine.view import View
from stud8.policy.loading import BotLike, load, policies
from stud8.policy.policy import Policy, policy_of
from stud8.ranges.holdings import Holdings


def infer(view: View, seat: int, bot: BotLike | None = None) -> Holdings:
    """The down cards that a seat may have, given how it has played, if it plays as `bot` does.

    With no bot it reads a stranger, who plays only somewhat as `pro` does. No holding has a card
    that the view shows elsewhere, and none has a probability of 0. The viewer's own range is as the
    others see it.
    """
    if bot is None:
        return inferred(view, [seat])[seat]
    from stud8.policy.posterior import posterior

    with policies([bot]) as (policy,):
        return posterior(view, seat, policy)


def inferred(
    view: View, seats: Collection[int], by_seat: Sequence[Policy] | None = None
) -> dict[int, Holdings]:
    """The ranges of some seats, which play their policies or else are strangers."""
    if not seats:
        return {}
    from stud8.policy.posterior import posterior, softly  # here, since it imports NumPy

    if by_seat:
        return {seat: posterior(view, seat, by_seat[seat]) for seat in seats}
    pro = policy_of(load("pro"))
    return {seat: posterior(view, seat, pro, softly) for seat in seats}
