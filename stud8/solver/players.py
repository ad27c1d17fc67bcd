"""One player's range and strategy, as the tables of pass.h."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from stud8.rules.config import Action
from stud8.solver.hands import Floats, Hands
from stud8.solver.kernels import CHUNK, copy_hands
from stud8.solver.listing import blockers
from stud8.solver.locks import LockedPlay
from stud8.solver.parts import Part
from stud8.solver.tree import Node


class Table:
    """A player's regrets and average mixes in one part of the tree."""

    def __init__(self, hands: Hands, rows: Mapping[Node, slice]) -> None:
        self.hands, self.rows = hands, rows
        shape = hands.width // CHUNK, sum(len(node.children) for node in rows), CHUNK
        self.regrets, self.totals = np.zeros(shape, np.float32), np.zeros(shape, np.float32)
        self.unlocked: Floats | None = None

    def mixes(self, node: Node) -> NDArray[np.float64]:
        """The solution at a decision, as [action][hand]."""
        totals = self._read(self.totals, node).astype(float)
        totals += ~totals.any(axis=0)
        mixes: NDArray[np.float64] = totals / totals.sum(axis=0)
        return mixes

    def lock(self, node: Node, mixes: Floats) -> None:
        if self.unlocked is None:
            self.unlocked = np.ones_like(self.regrets)
        self._write(self.regrets, node, mixes)
        self._write(self.totals, node, mixes)
        self._write(self.unlocked, node, np.broadcast_to(~mixes.any(axis=0), mixes.shape))

    def is_locked(self, node: Node) -> bool:
        return self.unlocked is not None and not self._read(self.unlocked, node).any()

    def play(self, node: Node, mixes: NDArray[Any]) -> None:
        """Makes these the solution, from [action][hand], for each hand that is free."""
        free = True if self.unlocked is None else self._read(self.unlocked, node)
        self._write(self.totals, node, np.where(free, mixes, self.mixes(node)))

    def _read(self, table: Floats, node: Node) -> Floats:
        by_row = table[:, self.rows[node]].swapaxes(0, 1)
        return by_row.reshape(-1, self.hands.width)[:, : len(self.hands)]

    def _write(self, table: Floats, node: Node, rows: Floats) -> None:
        padded = np.zeros((len(rows), self.hands.width), np.float32)
        padded[:, : len(self.hands)] = rows
        table[:, self.rows[node]] = padded.reshape(len(rows), -1, CHUNK).swapaxes(0, 1)


class Player:
    """A seat, with the hands that it may hold at the start, and a table for each part."""

    def __init__(self, seat: int, hands: Hands, parts: Sequence[Part], locks: LockedPlay) -> None:
        self.seat, self.hands, self.locks = seat, hands, locks
        self._street = parts[0].street
        later = hands.dealt_on() if parts[-1].street > self._street else hands
        self.tables = [
            Table(hands if part.street == self._street else later, part.rows(seat))
            for part in parts
        ]
        self.table_at = {node: table for table in self.tables for node in table.rows}
        for node, table in self.table_at.items():
            if node in locks.plays:
                table.lock(node, locks.mixes(node, table.hands.masks))
        # Checking is never worse than folding for nothing, unless a lock spoils what follows. But
        # it is often no better, and then the solution would show both.
        self.needless_folds = {
            node.children[Action.FOLD]
            for node in self.table_at
            if Action.FOLD in node.children and not node.cost(Action.CALL)
            if locks.plays.keys().isdisjoint(self.table_at)
        }

    def hands_at(self, node: Node) -> Hands:
        """Those that he may hold at anyone's decision."""
        return self.hands if node.street == self._street else self.tables[-1].hands

    def call_if_blocking(self, rival: "Player") -> None:
        """Cards that leave the rival no hand learn nothing, so they neither fold nor raise."""
        for hands in {table.hands for table in self.tables}:
            if (blocking := blockers(hands.masks, rival.hands.masks)).any():
                for node, table in self.table_at.items():
                    if table.hands is hands:
                        calls = np.equal([*node.children], Action.CALL)[:, None]
                        table.play(node, np.where(blocking, calls, table.mixes(node)))

    def take_average(self, merged: "Player") -> None:
        """Each hand takes over the play of the merged hand that stands for it, by its weight."""
        for own, other, numbers in self._beside(merged):
            whole = other.hands.weights.take(numbers)
            copy_hands(
                own.totals, other.totals, numbers, own.hands.weights / (whole + (whole == 0))
            )

    def take_regrets(self, merged: "Player") -> None:
        for own, other, numbers in self._beside(merged):
            copy_hands(own.regrets, other.regrets, numbers, np.ones(len(numbers), np.float32))

    def _beside(self, merged: "Player") -> Iterator[tuple[Table, Table, NDArray[np.int32]]]:
        """Each table with its like, and there the number of each of its hands and spares."""
        numbers = {}
        for own, other in zip(self.tables, merged.tables, strict=True):
            if own.hands not in numbers:
                numbers[own.hands] = np.full(own.hands.width, len(other.hands), np.int32)
                numbers[own.hands][: len(own.hands)] = other.hands.find(own.hands.masks)
            yield own, other, numbers[own.hands]

    @property
    def has_choices(self) -> bool:
        return not all(table.is_locked(node) for node, table in self.table_at.items())
