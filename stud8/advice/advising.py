"""`advise`: the one path under hints and grades."""

from collections.abc import Mapping
from random import Random

from stud8.advice.answer import Advice
from stud8.advice.facts import Shares, kinds_in
from stud8.advice.reasons import reasons_for
from stud8.advice.rivals import Opponents, Rival, Supposed, read, rollouts_against, supposed
from stud8.advice.search import Budget, down_mask, public_view, search
from stud8.advice.verdict import Solved, weigh
from stud8.arguments import seed_or_entropy, wrong_type
from stud8.engine.internal import dealt_cards
from stud8.engine.view import View
from stud8.errors import Stud8Error
from stud8.policy.policy import Policy
from stud8.policy.posterior import lacks_up_cards
from stud8.policy.reading import Way
from stud8.policy.style import FittedStyle
from stud8.rules.config import Action
from stud8.search.tally import Tally
from stud8.solver.spots import obstacle

_MOST_ROLLOUTS, _MOST_IN_PYTHON = 16_384, 2048
_STRONGEST = "strong player"
_SHOWDOWNS = 2000
_SOLVE = Budget(sixth_street_gap=0.002, seventh_street_gap=0.0002)


def advise(view: View, opponents: Opponents | None = None, seed: int | None = None) -> Advice:
    """What the seat that is to act should do, what each action is worth, and why.

    `opponents` maps a seat to a bot, a fitted style or a range. Any other is read as a stranger,
    as by `stud8.infer`. The same view, opponents and seed give the same advice.
    """
    return advice_on(view, opponents, seed_or_entropy(seed))


def advice_on(
    view: View, opponents: Opponents | None, seed: int, taken: Action | None = None
) -> Advice:
    """With the action `taken`, the rollouts stop once it is plain whether that is a mistake."""
    if not isinstance(view, View):
        raise wrong_type("view", "a View", view)
    if not view.legal_actions:
        raise Stud8Error(f"it is not the turn of seat {view.seat}")
    own = dealt_cards(view)[view.seat]
    if None in own[:2] + own[6:]:
        raise Stud8Error(f"advice needs the down cards of seat {view.seat}")
    with supposed(view, opponents) as given:
        return _advice(view, given, seed, taken)


def _advice(seen: View, given: Supposed, seed: int, taken: Action | None) -> Advice:
    # Each decision has its own samples, so that the errors of a session don't add up.
    seeds = Random(f"{seed} {seen.cards} {seen.boards} {seen.actions}")
    # Everyone saw the up cards and the bots must too, so any that a history lacks are drawn.
    view = seen.sample(seed=seeds.getrandbits(64)).view(seen.seat) if lacks_up_cards(seen) else seen
    can_solve = obstacle(seen) is None
    rivals = {
        seat: read(public_view(view, seat) if can_solve else view, seat, given.get(seat))
        for seat in view.live
        if seat != view.seat
    }
    rollouts, ways = rollouts_against(view, rivals, seeds.getrandbits(64))
    tally, solved = Tally(rollouts), _solve(view, rivals, ways) if can_solve else None
    is_native = all(each.is_native for each in given.values() if isinstance(each, Policy))
    most = _MOST_ROLLOUTS if is_native else _MOST_IN_PYTHON
    verdict = weigh(view, tally, ways, solved, most, taken)

    ranges = {seat: rival.holdings._without(down_mask(view)) for seat, rival in rivals.items()}
    kinds = {seat: kinds_in(held, view, seat) for seat, held in ranges.items()}
    shares, dissent = Shares.of(rollouts.showdowns(_SHOWDOWNS)), verdict.dissent()
    steals = {each: tally.steals(each) for each in view.legal_actions if each >= Action.RAISE}
    return Advice(
        view=seen,
        best=verdict.best,
        values=verdict.values,
        stderr=verdict.stderr,
        equity=shares.equity,
        scoop=shares.scoop,
        half=shares.half,
        quarter=shares.quarter,
        ranges=ranges,
        kinds=kinds,
        reasons=reasons_for(seen, verdict.best, shares, kinds, steals, dissent),
        depends_on_read=dissent is not None,
        method="solver" if solved else "rollouts",
    )


def _solve(
    view: View, rivals: Mapping[int, Rival], ways: Mapping[int, Mapping[int, Way]]
) -> Solved | None:
    """Perfect play stands for a rival with a given range, or for the strong player that a stranger
    may be. It doesn't for his other ways: it would bluff a calling station."""
    ((seat, rival),) = rivals.items()
    if rival.given is not None:
        return Solved(seat, search(view, {seat: rival.holdings}, (), _SOLVE, 0))
    for policy, way in () if rival.is_known else ways[seat].items():
        if way.bot.name == _STRONGEST and not isinstance(way.bot, FittedStyle):
            return Solved(policy, search(view, {seat: way.holdings}, (), _SOLVE, 0))
    return None
