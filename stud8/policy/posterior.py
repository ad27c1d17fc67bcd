"""What a seat's play says of its down cards, by Bayes' rule: its mixes, multiplied along the line.

The product is kept for each order of the cards that the bot can tell apart, and summed at the end.
"""

from collections.abc import Callable
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from stud8.arguments import integer
from stud8.cards.text import mask_of
from stud8.engine.internal import dealt_cards, rewound
from stud8.engine.view import View
from stud8.errors import Stud8Error
from stud8.policy.policy import Policy
from stud8.ranges.holdings import Holdings
from stud8.ranges.orders import HOLES, PAIRS, TRIPLES
from stud8.rules.config import Action

Floats: TypeAlias = NDArray[np.float64]
Likelihood: TypeAlias = Callable[[Floats, Action, tuple[Action, ...]], Floats]
"""Of an action, from a policy's mixes and the legal actions."""

_DOUBT = 0.005
_FLOOR, _POWER = 0.05, 0.6
_STAND_INS = 8  # deals of the up cards that a record lacks


def trusting(mixes: Floats, action: Action, legal: tuple[Action, ...]) -> Floats:
    """The bot's own probability, with a little doubt, so that no play empties a range."""
    return _DOUBT + (1 - _DOUBT) * mixes[..., action]


def softly(mixes: Floats, action: Action, legal: tuple[Action, ...]) -> Floats:
    """For a stranger, who plays only somewhat as the bot does."""
    odds = {each: (mixes[..., each] + _FLOOR) ** _POWER for each in legal}
    return odds[action] / sum(odds.values())


def posterior(view: View, seat: int, policy: Policy, likelihood: Likelihood = trusting) -> Holdings:
    """Over every holding that has no card which the view shows elsewhere."""
    if not isinstance(view, View):
        raise TypeError(f"view must be a View, not {type(view).__name__}")
    seat, dealt = integer("seat", seat, 0, view.players - 1), dealt_cards(view)
    if len(dealt[seat]) < 3:
        raise Stud8Error(f"seat {seat} has not been dealt in yet")
    known = sum(mask_of(cards) for other, cards in enumerate(dealt) if other != seat)
    if any(None in board for board in view.boards) or (
        view.street == 7 and view.community is None and len(dealt[view.live[0]]) < 7
    ):
        deals = [view.sample(seed=seed).view(seat) for seed in range(_STAND_INS)]
        found = np.array([_weights(deal, seat, known, policy, likelihood) for deal in deals])
        weights = found.sum(axis=0) / np.count_nonzero(found, axis=0).clip(1)
    else:
        weights = _weights(view, seat, known, policy, likelihood)
    totals = weights.sum(axis=0)
    if not (kept := totals > 0).any():
        raise Stud8Error(f"too few cards are unseen for seat {seat} to hold")
    if len(weights) == 1:
        return Holdings._of(PAIRS[kept], totals[kept])
    return Holdings._of(TRIPLES[kept], totals[kept], weights.ravel())


def _weights(view: View, seat: int, known: int, policy: Policy, likelihood: Likelihood) -> Floats:
    """For all `PAIRS` in one row, or for all `TRIPLES` in a row for each last card."""
    gone = np.uint64(known | sum(map(mask_of, view.boards)) | mask_of([view.community]))
    turns = [(i, move[0], move[2]) for i, move in enumerate(view.moves) if move[1] == seat]

    def weighed(prior: Floats, masks: NDArray[np.uint64], streets: range) -> Floats:
        possible = np.flatnonzero(masks & gone == 0)
        weights, masks = prior.take(possible, axis=-1), masks[possible]
        for before, street, action in turns if len(masks) else ():
            if street in streets and len((spot := rewound(view, before)).legal_actions) > 1:
                mixes = policy.mixes(spot, masks).astype(float)
                weights = weights * likelihood(mixes, action, spot.legal_actions)
        every = np.zeros((*weights.shape[:-1], prior.shape[-1]))
        every[..., possible] = weights
        return every

    has_seventh = len(dealt_cards(view)[seat]) == 7
    weights = weighed(np.ones((1, 1, len(PAIRS))), PAIRS, range(3, 7 if has_seventh else 8))
    if has_seventh:
        weights = weighed(weights[0].take(HOLES, axis=-1).swapaxes(0, 1), TRIPLES, range(7, 8))
    return np.asarray(weights.mean(axis=1))
