"""A solved spot, and the questions that it answers."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import SupportsIndex, final

import numpy as np
from numpy.typing import NDArray

from stud8.cards.text import Card, CardsLike, cards_in, format_cards, mask_of, parse_cards
from stud8.engine.results import STREET_NAMES
from stud8.errors import Stud8Error
from stud8.rules.config import Action
from stud8.solver.analysis import Analysis
from stud8.solver.cfr import Game, Standing
from stud8.solver.hands import Hands
from stud8.solver.spots import decision_after
from stud8.solver.tree import Node


@dataclass(frozen=True, slots=True)
class Kind:
    """How the hands of one kind play at a decision. The figures are their means."""

    name: str
    """Such as "a seven low with a pair"."""
    share: float
    """Of the player's range here."""
    probabilities: dict[Action, float]
    action_values: dict[Action, float]
    value: float
    """With each hand playing its own mix."""
    example: tuple[Card, ...]
    """The likeliest down cards of this kind."""


@dataclass(frozen=True, slots=True)
class Summary:
    """How a whole range plays at a decision. Both are empty if play never comes here."""

    seat: int
    street: int
    frequency: float
    """The chance that play comes here."""
    probabilities: dict[Action, float]
    kinds: tuple[Kind, ...]


@final
class Solution:
    """Both players' strategies from a spot on. It never changes.

    A `line` is the further actions that lead from the spot to a decision. `cards` are the down
    cards of whoever is to act there, in any order; his own up cards may be among them.
    """

    def __init__(self, game: Game, standing: Standing) -> None:
        self._game, self._standing, self._root = game, standing, game.parts[0].nodes[0]
        first, second = game.players
        self._analyses = {
            first.seat: Analysis(game, first, second),
            second.seat: Analysis(game, second, first),
        }
        self._outsiders: dict[int, Analysis] = {}  # by seat, the latest hand outside its range

    @property
    def gap(self) -> float:
        """The mean of what each player would gain by a best response, as a share of the pot."""
        return self._standing.gap

    @property
    def iterations(self) -> int:
        """How many it took."""
        return self._standing.iterations

    @property
    def values(self) -> tuple[float, ...]:
        """Each seat's expected net for the whole hand, in chips."""
        end = self._root
        while end.children:
            end = end.children[Action.CALL]
        values = [float(chips) for chips in end.least]
        for player, pots in zip(self._game.players, self._standing.values, strict=True):
            values[player.seat] = pots * self._game.pot
        return tuple(values)

    def probabilities(
        self, cards: CardsLike, line: Iterable[SupportsIndex] = ()
    ) -> dict[Action, float]:
        """The chance of each legal action. A hand outside the range plays a best response."""
        node = decision_after(self._root, line)
        analysis, hand = self._find(node, cards)
        return _by_action(node, analysis.mixes(node)[:, hand])

    def action_values(
        self, cards: CardsLike, line: Iterable[SupportsIndex] = ()
    ) -> dict[Action, float]:
        """The expected net for the whole hand after each legal action, with both playing on so."""
        node = decision_after(self._root, line)
        analysis, hand = self._find(node, cards)
        values, chances = analysis.values(node)
        if not chances[hand]:
            raise Stud8Error(
                f"seat {analysis.rival.seat} never plays this line with a hand that these cards "
                "leave possible, so the actions have no value"
            )
        return _by_action(node, values[:, hand])

    def summary(self, line: Iterable[SupportsIndex] = ()) -> Summary:
        """The mix of the whole range at a decision, and of each kind of hand, the best first."""
        node = decision_after(self._root, line)
        analysis = self._analyses[node.seat]
        hands, mixes = analysis.hero.table_at[node].hands, analysis.mixes(node)
        values, chances = analysis.values(node)
        weights = analysis.reach(analysis.hero, node) * chances
        if not (total := float(weights.sum())):
            return Summary(node.seat, node.street, 0.0, {}, ())
        kinds = [
            Kind(
                name,
                share / total,
                _by_action(node, mixes[:, members] @ weights[members] / share),
                _by_action(node, values[:, members] @ weights[members] / share),
                float((mixes * values).sum(axis=0)[members] @ weights[members] / share),
                tuple(sorted(cards_in(int(hands.masks[members[weights[members].argmax()]]))))[::-1],
            )
            for name, members in analysis.kinds(hands).items()
            if (share := float(weights[members].sum()))
        ]
        kinds.sort(key=lambda kind: -kind.value)
        overall = _by_action(node, mixes @ weights / total)
        return Summary(node.seat, node.street, total / self._game.together, overall, tuple(kinds))

    def _find(self, node: Node, cards: CardsLike) -> tuple[Analysis, int]:
        """The analysis that has these down cards, and their number in it."""
        usual = self._analyses[node.seat]
        mask = _down_cards(node, usual.hero.table_at[node].hands, cards)
        for analysis in usual, self._outsiders.get(node.seat, usual):
            if (number := analysis.number(node, mask)) is not None:
                return analysis, number
        analysis = self._outsiders[node.seat] = usual.of_outsider(mask)
        return analysis, analysis.number(node, mask) or 0

    def __repr__(self) -> str:
        values = ", ".join(f"seat {seat} {self.values[seat]:+,.1f}" for seat in self._root.live)
        street = STREET_NAMES[self._root.street]
        return (
            f"<Solution of {street} street, pot {self._game.pot:,}: {values}, gap {self.gap:.3%}>"
        )


def _by_action(node: Node, figures: NDArray[np.float64]) -> dict[Action, float]:
    return dict(zip(node.children, figures.tolist(), strict=True))


def _down_cards(node: Node, hands: Hands, cards: CardsLike) -> int:
    given = parse_cards(cards)
    mask = mask_of(given)
    if len(given) > 3:
        mask &= ~hands.public.board
    if seen := mask & ~hands.public.unseen:
        raise Stud8Error(f"{format_cards(cards_in(seen))} can't be down: it was dealt face up")
    if mask.bit_count() != hands.cards:
        raise Stud8Error(
            f"seat {node.seat} has {hands.cards} down cards on {STREET_NAMES[node.street]} street, "
            f"not the {mask.bit_count()} of {format_cards(cards_in(mask)) or 'an empty list'}"
        )
    return mask
