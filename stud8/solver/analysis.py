"""What a solved strategy is worth to each hand at each decision, found when first asked for."""

from collections import defaultdict

import numpy as np
from numpy.typing import NDArray

from stud8.solver.cfr import Game
from stud8.solver.hands import Doubles, Floats, Hands, unblocked
from stud8.solver.kinds import kind_of
from stud8.solver.passes import FOLLOW, play_best_response, precise_passes
from stud8.solver.players import Player
from stud8.solver.tree import Node


class Analysis:
    """The hero's side of a game that is solved. Arrays are [action][hand], or [hand]."""

    def __init__(self, game: Game, hero: Player, rival: Player) -> None:
        self.game, self.hero, self.rival = game, hero, rival
        self._mixes: dict[Node, Doubles] = {}
        self._values: dict[Node, tuple[Doubles, Doubles]] = {}
        self._found: dict[Node, Floats] = {}
        self._kinds: dict[Hands, dict[str, NDArray[np.intp]]] = {}

    def number(self, node: Node, mask: int) -> int | None:
        """Of these down cards among the hero's hands at a decision, if they are there."""
        hands = self.hero.table_at[node].hands
        number = int(hands.find(np.array([mask], np.uint64))[0])
        return number if number < len(hands) else None

    def of_outsider(self, mask: int) -> "Analysis":
        """Plays one hand on its own, as well as can be against the rival's solution."""
        hero, game = self.hero, self.game
        if mask.bit_count() > hero.hands.cards:
            mask &= mask - 1  # any two of the three cards can become them
        hands = Hands(np.array([mask], np.uint64), np.ones(1, np.float32), hero.hands.public)
        alone = Player(hero.seat, hands, game.parts, hero.locks)
        play_best_response(game.parts, alone, self.rival, game.pot)
        alone.call_if_blocking(self.rival)
        return Analysis(game, alone, self.rival)

    def mixes(self, node: Node) -> Doubles:
        if node not in self._mixes:
            self._mixes[node] = self.hero.table_at[node].mixes(node)
        return self._mixes[node]

    def values(self, node: Node) -> tuple[Doubles, Doubles]:
        """The chips of each action, and the weight of the deals in which the rival comes here."""
        if node not in self._values:
            own, other = self.hero.hands_at(node), self.rival.hands_at(node)
            pots = self._pots(node).astype(float)
            met = unblocked(own, other, self.reach(self.rival, node))
            chips = np.divide(pots * self.game.pot, met, out=np.zeros_like(pots), where=met > 0)
            for row, child in zip(chips, node.children.values(), strict=True):
                if len(child.live) == 1:
                    row[:] = child.least[self.hero.seat]  # a fold, without the rounding
            self._values[node] = chips, met * (own.deal_chance or 1)
        return self._values[node]

    def _pots(self, node: Node) -> Floats:
        """Most callers ask only about the first decisions, which take little memory to keep."""
        parts, found = self.game.parts, self._found
        if node not in found:
            passes = precise_passes(parts, self.hero, self.rival, self.game.pot)
            kept = 1 if node in parts[0].first_child else len(parts)
            found = self._found = passes.action_values(FOLLOW, kept)
        return found[node]

    def reach(self, player: Player, decision: Node) -> Doubles:
        """Each hand's weight, times the chance that the player takes it to a decision."""
        node = self.game.parts[0].nodes[0]
        reach: Doubles = player.hands.weights[: len(player.hands)].astype(float)
        for action in decision.line:
            if node.actor == player.seat:
                reach *= player.table_at[node].mixes(node)[[*node.children].index(action)]
            street, node = node.street, node.children[action]
            if node.street > street:
                dealt = player.tables[-1].hands.from_holes
                assert dealt is not None
                reach = np.bincount(dealt.ravel(), reach.repeat(dealt.shape[1])).astype(float)
        return reach

    def kinds(self, hands: Hands) -> dict[str, NDArray[np.intp]]:
        """The numbers of the hands of each kind."""
        if hands not in self._kinds:
            members = defaultdict(list)
            for number, mask in enumerate(hands.masks.tolist()):
                members[kind_of(mask, hands.public.board)].append(number)
            self._kinds[hands] = {name: np.array(numbers) for name, numbers in members.items()}
        return self._kinds[hands]
