"""Passes over the whole tree, which value one player's hands against the other's range."""

from collections.abc import Container, Sequence
from concurrent.futures import Executor
from typing import NamedTuple

import numpy as np

from stud8.solver.hands import Floats, Matchup
from stud8.solver.kernels import WIDTH, Pass
from stud8.solver.parts import Part
from stud8.solver.players import Player
from stud8.solver.tree import Node


class Step(NamedTuple):
    """What a pass does with the values that it finds. pass.h has the meanings."""

    mode: int = 0
    discount: float = 0
    weight: float = 0
    tremble: float = 0
    slip: float = 0


FOLLOW, RESPOND = Step(1), Step(2)
SLIP = 1e-9  # far below the least gap, and yet a range to play against
_MOST_STEPS = 2  # of a run


class Cuts(NamedTuple):
    """Where the first part meets the others."""

    reach: Floats  # [cut][rival's hand]
    values: Floats  # [step][cut][hero's hand]


class Workspace:
    """The working memory of one thread, which the parts and the players use in turn."""

    def __init__(self, width: int, parts: Sequence[Part], precise: bool) -> None:
        ends = max(len(part.nodes) - len(part.first_child) - len(part.cuts) for part in parts)
        block, blocks = width * WIDTH, -(-ends // WIDTH)
        self.arrivals, self.winnings = _aligned(2 * blocks * block), _aligned(blocks * block)
        self.doubles = _aligned(2 * block) if precise else None
        self.reach, self.values = _aligned(width), _aligned(width)


def _aligned(size: int) -> Floats:
    floats = np.zeros(size + 16, np.float32)
    return floats[-floats.ctypes.data % 64 // 4 :]


def make_workspaces(
    parts: Sequence[Part], players: Sequence[Player], threads: int, precise: bool
) -> list[Workspace]:
    """One for the first part, whose pass is open while the others run, and one for each thread."""
    first, later = (max(each.tables[at].hands.width for each in players) for at in (0, -1))
    others = [Workspace(later, parts[1:], precise) for _ in parts[1 : 1 + threads]]
    return [Workspace(first, parts[:1], precise), *others]


class Passes:
    """The hero's passes over each part. Chips count in `unit`s, as in `Part.layout`."""

    def __init__(
        self,
        parts: Sequence[Part],
        hero: Player,
        rival: Player,
        workspaces: Sequence[Workspace],
        unit: int,
        fined: Container[Node] = (),
    ) -> None:
        self._parts, self._hero, self._threads = parts, hero, len(workspaces) - 1
        tables = list(zip(hero.tables, rival.tables, strict=True))
        pairs = {(own.hands, other.hands) for own, other in tables}
        matchups = {own: Matchup(own, other) for own, other in pairs}
        self._values = np.zeros((_MOST_STEPS, len(parts), hero.hands.width), np.float32)
        reach = np.zeros((len(parts) - 1, rival.hands.width), np.float32)
        self._first, *self._later = [
            Pass(
                part.layout(hero.seat, rival.seat, unit, fined),
                own,
                other,
                matchups[own.hands],
                workspaces[number and 1 + (number - 1) % self._threads],
                reach[number - 1] if number else rival.hands.weights,
                self._values[:, number],
                Cuts(reach, self._values[:, 1:]) if part.cuts else None,
            )
            for number, (part, (own, other)) in enumerate(zip(parts, tables, strict=True))
        ]

    def run(
        self,
        steps: Sequence[Step],
        pool: Executor | None = None,
        kept: Sequence[Floats] = (),
    ) -> Floats:
        """The values at the start, as [step][hand], until the next run.

        The steps must face the same rival's mix.
        """

        def take_share(thread: int) -> None:
            for cut in range(thread, len(self._later), self._threads):
                self._later[cut].descend(steps[0])
                for row, step in enumerate(steps):
                    self._later[cut].ascend(step, row, kept[1 + cut] if kept[1:] else None)

        self._first.descend(steps[0])
        others = [pool.submit(take_share, n) for n in range(1, self._threads)] if pool else []
        if self._later:
            take_share(0)
        for job in others:
            job.result()
        for row, step in enumerate(steps):
            self._first.ascend(step, row, kept[0] if kept else None)
        return self._values[: len(steps), 0]

    def action_values(self, step: Step, parts: int | None = None) -> dict[Node, Floats]:
        """The values at each of the hero's decisions in the first `parts`, as [action][hand]."""
        places = [*zip(self._parts, self._hero.tables, strict=True)][:parts]
        kept = [np.empty((len(part.nodes), own.hands.width), np.float32) for part, own in places]
        self.run([step], kept=kept)
        return {
            node: values[part.first_child[node] :][: len(node.children), : len(own.hands)].copy()
            for (part, own), values in zip(places, kept, strict=True)
            for node in own.rows
        }


def precise_passes(parts: Sequence[Part], hero: Player, rival: Player, unit: int) -> Passes:
    return Passes(parts, hero, rival, make_workspaces(parts, [hero, rival], 1, precise=True), unit)


def play_best_response(parts: Sequence[Part], hero: Player, rival: Player, unit: int) -> None:
    passes = precise_passes(parts, hero, rival, unit)
    for node, values in passes.action_values(RESPOND._replace(slip=SLIP)).items():
        values[[child in hero.needless_folds for child in node.children.values()]] = -np.inf
        hero.table_at[node].play(node, np.arange(len(values))[:, None] == values.argmax(axis=0))
