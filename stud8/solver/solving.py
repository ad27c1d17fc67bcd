"""`solve`: from a spot and what is supposed of its players, to their strategies."""

import warnings
from collections.abc import Mapping

from stud8.arguments import Progress, real, reporter, thread_count
from stud8.engine.hand import Hand
from stud8.engine.view import View
from stud8.limits import MIN_GAP
from stud8.ranges.seats import RangeLike
from stud8.solver.cfr import converge, game_of
from stud8.solver.locks import LockedPlay, Locks
from stud8.solver.parts import cut_up
from stud8.solver.ranges import ranges_at, starting_hands
from stud8.solver.solution import Solution
from stud8.solver.spots import obstacle, unsolvable
from stud8.solver.tree import grow, public_side


def solve(
    spot: Hand | View,
    ranges: Mapping[int, RangeLike] | None = None,
    *,
    gap: float = 0.001,
    locks: Locks | None = None,
    threads: int | None = None,
    progress: Progress | None = None,
) -> Solution:
    """Finds the best play for two live players on sixth or seventh street. It reads no down card.

    `ranges` maps a seat to text, a `Range`, or weights by down cards. Any other seat has the range
    that `pro` infers from its play so far. The work goes on until best responses gain no more than
    `gap`, as a share of the pot.

    `locks` maps a seat, or a line as a tuple of further actions, to the play that is fixed there: a
    bot, an action, or probabilities. A Python bot may return None to leave a hand to the solver.
    """
    if not isinstance(spot, Hand | View):
        raise TypeError(f"a spot is a Hand or a View, not {type(spot).__name__}")
    gap, progress = real("gap", gap, MIN_GAP, 1), reporter(progress)
    threads = thread_count(threads)
    root = public_side(spot)
    if cause := obstacle(root):
        raise unsolvable(cause)
    grow(root)

    held = ranges_at(root, {} if ranges is None else ranges)
    fixed = LockedPlay(root, {} if locks is None else locks, held)
    game = game_of(cut_up(root), starting_hands(root, held), fixed)
    standing = converge(game, gap, threads, progress)
    if standing.gap > gap:
        warnings.warn(
            f"the gap is still {standing.gap:.2g} after {standing.iterations:,} iterations",
            RuntimeWarning,
            stacklevel=2,
        )
    return Solution(game, standing)
