"""The one search for a decision. It solves where it can, and elsewhere plays rollouts."""

from collections.abc import Mapping, Sequence
from math import sqrt
from typing import Literal, NamedTuple

import numpy as np

from stud8.cards.text import cards_in, mask_of
from stud8.engine.base import HandBase
from stud8.engine.internal import as_hand
from stud8.engine.view import View
from stud8.errors import Stud8Error
from stud8.policy.policy import Policy
from stud8.policy.seating import Seating
from stud8.ranges.holdings import Holdings
from stud8.rules.config import Action
from stud8.search.deals import Deals
from stud8.search.rollouts import Rollouts
from stud8.search.tally import Tally
from stud8.solver.solving import solve
from stud8.solver.spots import obstacle
from stud8.solver.tree import public_side

# A gap is a mean over hands and lines, and one hand's values are much further out. Against closer
# solves, 95% are within twice this share of the pot, times the root of the gap.
_SOLVER_ERROR = 0.4


class Budget(NamedTuple):
    """How hard to search. It counts work and not time, so that an answer repeats anywhere."""

    sixth_street_gap: float = 0.004
    seventh_street_gap: float = 0.0005
    first_look: int = 256
    """Rollouts. Each further look doubles them."""
    most_rollouts: int = 4096
    errors: float = 2.0
    """A lead of so many standard errors is clear."""
    tolerance: float = 0.05
    """Looking stops once no choice that is still unclear could cost this many big bets."""


class Findings(NamedTuple):
    """Amounts are in chips from here on, so that a fold is worth 0."""

    values: dict[Action, float]
    stderr: dict[Action, float]
    """Of each action's difference from the best."""
    mix: dict[Action, float]
    """The solution's, or the viewer's policy's with what is clearly worse moved to the best."""
    method: Literal["solver", "rollouts"]
    work: int
    """Iterations or rollouts."""

    @property
    def best(self) -> Action:
        """Of actions that are worth the same, the one that is played most, and then no fold."""
        return max(self.values, key=lambda each: (self.values[each], self.mix[each], each > 0))


def search(
    view: View,
    ranges: Mapping[int, Holdings],
    policies: Sequence[Policy],
    budget: Budget,
    seed: int,
) -> Findings:
    """For the viewer, who is to act and knows his own cards and every live up card.

    `ranges` are by seat, as they stand now, and must rule no holding out. Read them from
    `public_view`: the solver plays every hand of the viewer's range, so the rival's must not lack
    the cards that he really holds. A seat without one has random cards in rollouts, and in a solve
    the range that `pro` would have.

    In rollouts each seat goes on by its policy. In a solve both play as well as can be.
    """
    if not view.legal_actions:
        raise Stud8Error(f"it is not the turn of seat {view.seat}")
    if obstacle(view) is None:
        return _solved(view, ranges, budget)
    return _rolled_out(view, ranges, policies, budget, seed)


def public_view(spot: HandBase, seat: int) -> View:
    """What a seat would see with no down card known to it, not even its own."""
    return as_hand(public_side(spot)).view(seat)


def down_mask(view: View) -> int:
    return view.mask & ~mask_of([*view.boards[view.seat], view.community])


def own_mix(view: View, policy: Policy) -> dict[Action, float]:
    """A policy's mix for the viewer's own cards."""
    mix = policy.mixes(view, np.array([down_mask(view)], np.uint64)).sum(axis=(0, 1, 2)).tolist()
    return {action: mix[action] / sum(mix) for action in view.legal_actions}


def _solved(view: View, ranges: Mapping[int, Holdings], budget: Budget) -> Findings:
    gap = budget.sixth_street_gap if view.street == 6 else budget.seventh_street_gap
    live = {seat: held for seat, held in ranges.items() if seat in view.live}
    solution, cards = solve(view, live, gap=gap, threads=1), cards_in(down_mask(view))
    values = _from_here(view, solution.action_values(cards))
    stderr = dict.fromkeys(values, _SOLVER_ERROR * sqrt(solution.gap) * view.pot)
    found = Findings(values, stderr, solution.probabilities(cards), "solver", solution.iterations)
    return found._replace(stderr=stderr | {found.best: 0.0})


def _rolled_out(
    view: View,
    ranges: Mapping[int, Holdings],
    policies: Sequence[Policy],
    budget: Budget,
    seed: int,
) -> Findings:
    rivals = {seat: held for seat, held in ranges.items() if seat != view.seat}
    rollouts = Rollouts(Deals(view, {}, rivals), Seating(policies, view.rules, seed), swings=True)
    tally, usual = Tally(rollouts), own_mix(view, policies[view.seat])
    count = min(budget.first_look, budget.most_rollouts)
    while True:
        tally.play_until(count)
        found = _judged(view, tally, usual, budget.errors)
        at_stake = _at_stake(tally, found.mix, budget.errors) / view.rules.big_bet
        if at_stake <= budget.tolerance or count == budget.most_rollouts:
            return found
        count = min(2 * count, budget.most_rollouts)


def _judged(view: View, tally: Tally, usual: dict[Action, float], errors: float) -> Findings:
    values = _from_here(view, {action: tally.mean(action) for action in usual})
    found = Findings(values, {}, dict(usual), "rollouts", tally.count)
    best = found.best
    for action in values:
        error = found.stderr[action] = 0.0 if action == best else tally.error(action, best)
        if values[best] - values[action] > errors * error:
            found.mix[best] += found.mix[action]
            found.mix[action] = 0.0
    return found


def _at_stake(tally: Tally, mix: dict[Action, float], errors: float) -> float:
    """The most that playing the mix may lose to one action, as far as the rollouts can tell."""
    return max(
        sum(
            share * (tally.mean(other) - tally.mean(played) + errors * tally.error(other, played))
            for played, share in mix.items()
            if share and played != other
        )
        for other in mix
    )


def _from_here(view: View, nets: Mapping[Action, float]) -> dict[Action, float]:
    """Whoever checks can still fold, so a check is worth at least that, whatever was played on."""
    paid = view.starting_stacks[view.seat] - view.stacks[view.seat]
    values = {action: net + paid for action, net in nets.items()}
    if not view.cost(Action.CALL):
        values[Action.CALL] = max(values[Action.CALL], 0.0)
    return values
