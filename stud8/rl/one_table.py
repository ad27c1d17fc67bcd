"""What the Gymnasium and PettingZoo environments share: a seed's hands, one after another."""

from collections.abc import Sequence
from typing import Any

from gymnasium import logger

from stud8.arguments import brief, seed_or_entropy
from stud8.engine.hand import Hand
from stud8.errors import Stud8Error
from stud8.rules.config import Rules


class OneTable:
    metadata: dict[str, Any] = {"render_modes": ["ansi", "human"], "render_fps": 1}  # noqa: RUF012

    def __init__(self, rules: Rules, render_mode: str | None) -> None:
        if render_mode not in (None, *self.metadata["render_modes"]):
            raise Stud8Error(
                f"render_mode must be 'ansi', 'human' or None, not {brief(render_mode)}"
            )
        self._rules, self.render_mode = rules, render_mode
        self._hand: Hand | None = None
        self._seed: int | None = None  # until the first deal, so that copies get different cards
        self._number = 0  # of the next hand

    def hand(self) -> Hand:
        """A copy of the hand in progress, hidden cards and all."""
        return self._dealt().copy()

    def render(self) -> Any:
        """The table as text, with every seat's cards: returned for "ansi", printed for "human"."""
        if self.render_mode == "ansi":
            return str(self._dealt())
        if self.render_mode == "human":
            print(self._dealt(), end="\n\n")
        else:
            logger.warn("render() shows nothing: this environment was made with no render_mode")
        return None

    def _rewind(self, seed: int | None) -> None:
        if seed is not None:
            self._seed, self._number = seed_or_entropy(seed), 0

    def _deal(self, stacks: Sequence[int]) -> Hand:
        hand = Hand(self._rules, stacks, seed=self._seed, number=self._number)
        self._seed, self._number = hand.seed, hand.number + 1
        return hand

    def _dealt(self) -> Hand:
        if self._hand is None:
            raise Stud8Error("no hand is in progress: call reset() first")
        return self._hand

    def _show(self, hand: Hand) -> None:
        self._hand = hand
        if self.render_mode == "human":
            self.render()
