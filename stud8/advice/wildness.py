"""The chance that a rival is nothing like `pro`, from his actions in this hand."""

from math import prod

import numpy as np

from stud8.engine.view import View
from stud8.policy.posterior import Floats, deals_of, line_of, trusting
from stud8.policy.turns import Spot, Turn, choices_made
from stud8.rules.config import Action

# The odds of each way against playing as `pro` does, before he has acted.
_ONLY_RAISES, _ONLY_CALLS, _AT_RANDOM = 0.15, 0.15, 0.05


def wildness(view: View, seat: int) -> float:
    """That he only raises, only calls, or acts at random."""
    _, [(deal, gone), *_] = deals_of(view, seat)
    choices = [(spot.legal_actions, action) for spot, action in choices_made(deal, seat)]
    wild = (
        _ONLY_RAISES * all(action >= min(legal[-1], Action.RAISE) for legal, action in choices)
        + _ONLY_CALLS * all(action == Action.CALL for _, action in choices)
        + _AT_RANDOM / prod(len(legal) for legal, _ in choices)
    )
    return wild / (wild + _chance_as_pro(deal, seat, gone))


def _chance_as_pro(deal: View, seat: int, gone: int) -> float:
    """Of all his choices, as a mean over the cards that he may have."""

    def chances(turn: Turn, spot: Spot, action: Action) -> Floats:
        return trusting(turn.mixes.astype(float), action, spot.legal_actions).reshape(-1, 1)

    weights = line_of(deal, seat, gone, 1, chances).weights(np.ones(1))
    return float(weights.sum() / np.count_nonzero(weights))
