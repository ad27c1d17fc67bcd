"""What a seat's play says of its down cards, by Bayes' rule: its mixes, multiplied along the line.

The product is kept for each order of the cards that the bot can tell apart, and summed at the end.
Weights are for all `PAIRS` in one row, or for all `TRIPLES` in a row for each last card.
"""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from stud8.arguments import integer
from stud8.cards.text import mask_of
from stud8.engine.internal import dealt_cards, rewound
from stud8.engine.view import View
from stud8.errors import Stud8Error
from stud8.policy.native_bot import NativeBot
from stud8.policy.policy import Policy
from stud8.policy.shipped import shipped
from stud8.policy.turns import DOUBT, Line, Spot, Turn, choices_made
from stud8.ranges.holdings import Holdings
from stud8.ranges.orders import HOLES, PAIRS, TRIPLES
from stud8.rules.config import Action

Floats: TypeAlias = NDArray[np.float64]
Likelihood: TypeAlias = Callable[[Floats, Action, tuple[Action, ...]], Floats]
"""Of an action, from a policy's mixes and the legal actions."""

_STAND_INS = 8  # deals of the up cards that a record lacks
_TURNS_KEPT = 512  # at 4 kB each, or 50 kB on seventh street


def trusting(mixes: Floats, action: Action, legal: tuple[Action, ...]) -> Floats:
    """The bot's own probability, with a little doubt, so that no play empties a range."""
    return DOUBT + (1 - DOUBT) * mixes[..., action]


def posterior(view: View, seat: int, policy: Policy, likelihood: Likelihood = trusting) -> Holdings:
    """Over every holding that has no card which the view shows elsewhere."""
    seat, deals = deals_of(view, seat)

    def chances(turn: Turn, spot: Spot, action: Action) -> Floats:
        return likelihood(turn.mixes.astype(float), action, spot.legal_actions).reshape(-1, 1)

    network = policy.bot._network if isinstance(policy.bot, NativeBot) else None
    if network is not None and network is shipped()[0]:
        found = [line_of(deal, seat, gone, 1, chances).weights(np.ones(1)) for deal, gone in deals]
    else:
        found = [_weights(deal, seat, gone, policy, likelihood) for deal, gone in deals]
    return holdings_of(averaged(found), seat)


def deals_of(view: View, seat: int) -> tuple[int, list[tuple[View, int]]]:
    """The seat, checked. Then the view, or stand-ins if it lacks an up card, each with the mask of
    the cards that the seat can't have down."""
    if not isinstance(view, View):
        raise TypeError(f"view must be a View, not {type(view).__name__}")
    seat, dealt = integer("seat", seat, 0, view.players - 1), dealt_cards(view)
    if len(dealt[seat]) < 3:
        raise Stud8Error(f"seat {seat} has not been dealt in yet")
    known = sum(mask_of(cards) for other, cards in enumerate(dealt) if other != seat)
    deals = [view]
    if lacks_up_cards(view):
        deals = [view.sample(seed=seed).view(seat) for seed in range(_STAND_INS)]
    return seat, [(deal, known | up_mask(deal)) for deal in deals]


def lacks_up_cards(view: View) -> bool:
    return any(None in board for board in view.boards) or (
        view.street == 7 and view.community is None and len(dealt_cards(view)[view.live[0]]) < 7
    )


def up_mask(view: View) -> int:
    return sum(map(mask_of, view.boards)) | mask_of([view.community])


def line_of(
    view: View, seat: int, gone: int, ways: int, chances: Callable[[Turn, Spot, Action], Floats]
) -> Line:
    """For ways of playing that are made from `pro`'s. `chances` are by kind of holding and way."""
    turns = [(_pros_turn(spot), spot, action) for spot, action in choices_made(view, seat)]
    has_seventh = len(dealt_cards(view)[seat]) == 7
    return Line([(turn[0], chances(*turn)) for turn in turns], ways, gone, has_seventh)


@lru_cache(_TURNS_KEPT)
def _pros_turn(spot: Spot) -> Turn:
    """Each later decision of a hand asks about the same turns again."""
    return Turn(shipped()[0], spot, TRIPLES if spot.has_seventh else PAIRS)


def averaged(found: Sequence[Floats]) -> Floats:
    """Each weight, over the deals that allow its cards."""
    if len(found) == 1:
        return found[0]
    return np.asarray(np.sum(found, axis=0) / np.count_nonzero(found, axis=0).clip(1))


def holdings_of(weights: Floats, seat: int) -> Holdings:
    totals = weights.sum(axis=0)
    if not len(kept := np.flatnonzero(totals > 0)):
        raise Stud8Error(f"too few cards are unseen for seat {seat} to hold")
    if len(weights) == 1:
        return Holdings._of(PAIRS.take(kept), totals.take(kept))
    return Holdings._of(TRIPLES.take(kept), totals.take(kept), weights.ravel())


def _weights(view: View, seat: int, gone: int, policy: Policy, likelihood: Likelihood) -> Floats:
    turns = [(i, move[0], move[2]) for i, move in enumerate(view.moves) if move[1] == seat]

    def weighed(prior: Floats, masks: NDArray[np.uint64], streets: range) -> Floats:
        possible = np.flatnonzero(masks & np.uint64(gone) == 0)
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
