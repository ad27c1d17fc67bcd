"""`pro` with search at the table. Its mix depends on its view and on nothing else."""

from functools import lru_cache
from random import Random

import numpy as np
from numpy.typing import NDArray

from stud8.advice.search import Budget, own_mix, public_view, search
from stud8.advice.wildness import wildness
from stud8.arguments import wrong_type
from stud8.bots.pro import PRO
from stud8.engine.base import HandBase
from stud8.engine.internal import rewound
from stud8.engine.view import View
from stud8.policy.loading import OWN_POLICIES
from stud8.policy.policy import Policy, policy_of
from stud8.policy.posterior import posterior
from stud8.ranges.holdings import Holdings
from stud8.ranges.seats import holdings_of
from stud8.rules.config import Action
from stud8.solver.hands import Floats
from stud8.solver.sketch import Sketch
from stud8.solver.spots import obstacle

_NETWORK = policy_of(PRO)
_ROLLOUTS = Budget(first_look=256, most_rollouts=2048, errors=2, tolerance=0.05)
_GAPS = {6: 0.005, 7: 0.002}  # by the street on which a solve starts
_MOST_ITERATIONS = 48
_DOUBT = 0.02  # that a player has any cards at all, whatever he did


def expert(view: View) -> dict[Action, float] | Action:
    """The built-in bot `"expert"`."""
    if not isinstance(view, View):
        raise wrong_type("view", "a View", view)
    if len(view.legal_actions) < 2 or _lacks_cards(view):
        return PRO(view)
    usual = own_mix(view, _POLICY)
    if view.street == 3 or not obstacle(view):  # third street's pots aren't worth rollouts
        return usual
    ranges = {seat: posterior(view, seat, _NETWORK) for seat in view.live if seat != view.seat}
    seed = Random(f"{view.mask} {view.boards} {view.actions}").getrandbits(64)
    found = search(view, ranges, [_NETWORK] * view.players, _ROLLOUTS, seed).mix
    if found == usual:
        return usual
    both = np.array([[mix.get(each, 0) for each in Action] for mix in (found, usual)], np.float32)
    hedged = _hedged(view, *both).tolist()
    return {action: hedged[action] / sum(hedged) for action in usual}


class ExpertPolicy(Policy):
    """One solve answers for all holdings. Rollouts can't, so there it answers as the network."""

    def mixes(
        self, spot: HandBase, masks: NDArray[np.uint64], *, may_pass: bool = False
    ) -> NDArray[np.float32]:
        usual = _NETWORK.mixes(spot, masks)
        if obstacle(spot):
            return usual
        start = _endgame_start(spot)
        return _hedged(spot, _sketch(start).mixes(spot.actions[len(start.actions) :], masks), usual)


OWN_POLICIES[expert] = ExpertPolicy
_POLICY = ExpertPolicy(expert, None)


def _lacks_cards(view: View) -> bool:
    """A record may lack some that the seat saw."""
    boards = (view.boards[seat] for seat in view.live)
    return view.mask.bit_count() < view.street or any(None in board for board in boards)


def _hedged(spot: HandBase, found: Floats, usual: Floats) -> Floats:
    """Search takes the rivals for good players, but the network has met wild ones too. So it has
    its say as far as a rival looks wild, though that is never a reason to fold more."""
    rivals = (seat for seat in spot.live if seat != spot.actor)
    wild = np.float32(max(wildness(public_view(spot, seat), seat) for seat in rivals))
    mixes = (1 - wild) * found + wild * usual
    needless = np.maximum(mixes[..., Action.FOLD] - found[..., Action.FOLD], 0)
    mixes[..., Action.FOLD] -= needless
    mixes[..., Action.CALL] += needless
    return mixes


def _endgame_start(spot: HandBase) -> View:
    """The first decision of the hand that could be solved.

    One solution is followed from there to the end. Solving again after each bet would use ranges
    that it has not been playing, and a rival could profit by the difference.
    """
    late = (rewound(spot, move) for move, (street, *_) in enumerate(spot.moves) if street >= 6)
    start = next((each for each in late if not obstacle(each)), spot)
    return public_view(start, start.live[0])


@lru_cache(maxsize=16)
def _sketch(start: View) -> Sketch:
    ranges = {seat: _doubted_range(public_view(start, seat), seat) for seat in start.live}
    return Sketch(start, ranges, _GAPS[start.street], _MOST_ITERATIONS)


def _doubted_range(view: View, seat: int) -> Holdings:
    read, masks = posterior(view, seat, _NETWORK), np.sort(holdings_of("***", view, seat).masks)
    weights = np.full(len(masks), _DOUBT / len(masks))
    weights[masks.searchsorted(read.masks)] += (1 - _DOUBT) * read.weights
    return Holdings._of(masks, weights)
