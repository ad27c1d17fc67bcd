"""Cuts a betting tree into parts that threads can take, and lays each out for the kernels."""

from collections.abc import Container
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from stud8.solver.hands import Floats
from stud8.solver.kernels import WIDTH
from stud8.solver.tree import Node

_HERO_ACTS, _RIVAL_ACTS, _FOLDED, _SHOWDOWN, _CUT = range(5)  # as in pass.h
_NODE = np.dtype([*((name, "i4") for name in ("kind", "first", "count", "place")), ("sure", "f4")])


class Layout(NamedTuple):
    """A part as one player's pass reads it."""

    nodes: NDArray[Any]
    prizes: Floats
    has_showdown: bool


class Part:
    """A node and all below it, as far as the `cuts`. A decision's children are neighbours."""

    def __init__(self, root: Node, cuts: list[Node]) -> None:
        self.street, self.cuts = root.street, cuts
        self.nodes = [root]
        self.first_child: dict[Node, int] = {}  # of each decision
        for node in self.nodes:
            if node.children and node not in cuts:
                self.first_child[node] = len(self.nodes)
                self.nodes += node.children.values()

    def rows(self, seat: int) -> dict[Node, slice]:
        """Where each decision of a seat's lies in its tables."""
        rows, used = {}, 0
        for node in self.first_child:
            if node.actor == seat:
                rows[node] = slice(used, used := used + len(node.children))
        return rows

    def layout(self, hero: int, rival: int, unit: int, fined: Container[Node]) -> Layout:
        """Chips count in `unit`s. The ends that are `fined` cost the hero one unit more."""
        rows = self.rows(hero) | self.rows(rival)
        lanes = self._lanes(rival)
        place = {end: lane for lane, ends in enumerate(lanes) for end in ends}
        prizes = np.zeros((-(-len(lanes) // WIDTH), 2, 4, WIDTH), np.float32)
        nodes = []
        for node in self.nodes:
            if node in self.cuts:
                nodes.append((_CUT, 0, 0, self.cuts.index(node), 0.0))
            elif node.children:
                kind = _HERO_ACTS if node.actor == hero else _RIVAL_ACTS
                first, count = self.first_child[node], len(node.children)
                nodes.append((kind, first, count, rows[node].start, 0.0))
            else:
                lane, sure = place[node], node.least[hero] / unit - (node in fined)
                kind = _SHOWDOWN if node.prizes else _FOLDED
                if node.prizes:
                    prizes[lane // WIDTH, ..., lane % WIDTH] = node.prizes[hero]
                nodes.append((kind, 0, node is lanes[lane][0], lane, sure))
        return Layout(np.array(nodes, _NODE), prizes / np.float32(unit), bool(prizes.any()))

    def _lanes(self, rival: int) -> list[list[Node]]:
        lanes = [] if self.first_child else [self.nodes]
        for node in self.first_child:
            ends = [end for end in node.children.values() if not (end.children or end in self.cuts)]
            lanes += [ends] if ends and node.actor == rival else [[end] for end in ends]
        return lanes


def cut_up(root: Node) -> list[Part]:
    """The first part leads to the others, which are independent of each other."""
    if root.street == 6:
        cuts = _last_rounds(root)
    else:
        branches = [child for child in root.children.values() if child.children]
        cuts = branches if len(branches) > 1 else []
    return [Part(root, cuts), *(Part(cut, []) for cut in cuts)]


def _last_rounds(node: Node) -> list[Node]:
    if node.street == 7:
        return [node]
    return [found for child in node.children.values() for found in _last_rounds(child)]
