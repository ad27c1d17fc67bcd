"""A solution with the suits merged, for play at the table."""

from collections.abc import Iterable, Mapping

import numpy as np

from stud8.engine.base import HandBase
from stud8.ranges.holdings import Holdings
from stud8.rules.config import Action
from stud8.solver.cfr import UNSOLVED, Learner, game_of
from stud8.solver.hands import Floats, Masks
from stud8.solver.locks import LockedPlay
from stud8.solver.parts import cut_up
from stud8.solver.ranges import starting_hands
from stud8.solver.spots import decision_after
from stud8.solver.tree import grow, public_side


class Sketch:
    """It costs a fraction of a `Solution`, since nothing is measured in the real game.

    The spot must have no `obstacle`, and the ranges must rule no holding out. It never changes.
    """

    def __init__(
        self, spot: HandBase, ranges: Mapping[int, Holdings], gap: float, most_iterations: int
    ) -> None:
        self._root = root = public_side(spot)
        grow(root)
        hands = starting_hands(root, ranges, merged=True)
        game = game_of(cut_up(root), hands, LockedPlay(root, {}, ranges))
        Learner(game).close_gap(UNSOLVED, gap, most_iterations)
        self._players = {player.seat: player for player in game.players}

    def mixes(self, line: Iterable[Action], masks: Masks) -> Floats:
        """As [holding][action], for whoever is to act after some further actions."""
        node = decision_after(self._root, line)
        table = self._players[node.seat].table_at[node]
        mixes = np.zeros((len(masks), len(Action)), np.float32)
        mixes[:, [*node.children]] = table.mixes(node).T[table.hands.find(masks)]
        return mixes
