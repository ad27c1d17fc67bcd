"""Fixing a player's strategy, at one decision or at all of them.

The solver's hands have no order, but a bot may look at it. So a hand's mix is the mean over its
orders, each weighed by how likely it is to have come this far, which plays just as the bot does.
"""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from typing import Any, SupportsIndex, TypeAlias

import numpy as np
from numpy.typing import NDArray

from stud8.engine.probabilities import checked_probabilities, is_mix
from stud8.errors import BotError
from stud8.policy.loading import Bot, policies
from stud8.ranges.holdings import Holdings
from stud8.ranges.orders import HOLES, PAIRS, by_last_card, triple_numbers
from stud8.rules.config import Action
from stud8.solver.hands import Floats, Masks
from stud8.solver.spots import decision_after, live_seat
from stud8.solver.tree import Node

Play: TypeAlias = str | Bot | Action | Mapping[Action, float] | Sequence[float]
Locks: TypeAlias = Mapping[Any, Play]

_UNREACHED = 1e-30  # what an order weighs that can't come this far, in case none can


class LockedPlay:
    """The fixed play of one game. A key is a seat or a line, whose lock overrides its seat's."""

    def __init__(self, root: Node, locks: Locks, ranges: Mapping[int, Holdings]) -> None:
        if not isinstance(locks, Mapping):
            raise TypeError(
                f"locks must map seats or lines to bots, not be a {type(locks).__name__}"
            )
        by_seat: dict[Node, Play] = {}
        by_line: dict[Node, Play] = {}
        for place, play in locks.items():
            if play is None:
                raise TypeError("a lock is a bot, an Action or their probabilities, not None")
            if isinstance(place, Action):
                raise TypeError(f"a line of one action is a tuple too: (Action.{place.name},)")
            if isinstance(place, SupportsIndex):
                by_seat |= dict.fromkeys(_decisions(root, live_seat(root, place)), play)
            else:
                by_line[decision_after(root, place)] = play
        self.root, self.ranges, self.plays = root, ranges, by_seat | by_line
        self._recent = lru_cache(maxsize=8)(self._by_order)  # enough for the decisions of a line

    def mixes(self, node: Node, masks: Masks) -> Floats:
        """As [action][hand], with zeros for a hand that is left free."""
        mixes = self._recent(node, masks.tobytes())
        if mixes.shape[:2] != (1, 1):
            reach = self._reach(node, masks)[..., None] + _UNREACHED
            reach = np.broadcast_to(reach, np.broadcast_shapes(reach.shape, mixes.shape))
            mixes = np.average(np.broadcast_to(mixes, reach.shape), (0, 1), reach)
            answered = mixes.sum(axis=1, keepdims=True)
            mixes = np.where(answered > 0.5, mixes / answered.clip(0.5), 0)
        return mixes.reshape(-1, len(Action)).T[[*node.children]].astype(np.float32)

    def _reach(self, node: Node, masks: Masks) -> NDArray[Any]:
        """By order, from the seat's range and those of its earlier decisions that are locked."""
        reach, holes = np.ones(1), None
        if int(masks[0]).bit_count() == 3:
            numbers = triple_numbers(masks)
            reach, holes = by_last_card(self.ranges[node.seat])[:, None, numbers], HOLES[:, numbers]
        earlier = self.root
        for action in node.line:
            if earlier.seat == node.seat and earlier in self.plays:
                if holes is not None and earlier.street < 7:
                    pairs, places = np.unique(holes, return_inverse=True)
                    mixes = self._recent(earlier, PAIRS[pairs].tobytes())[0]
                    mixes = mixes[:, places.reshape(3, -1)].swapaxes(0, 1)
                else:
                    mixes = self._recent(earlier, masks.tobytes())
                reach = reach * np.where(mixes.any(axis=-1), mixes[..., action], 1)
            earlier = earlier.children[action]
        return reach

    def _by_order(self, node: Node, held: bytes) -> Floats:
        """A bot is loaded anew each time, as a solution may ask about a hand long afterwards."""
        play, masks = self.plays[node], np.frombuffer(held, np.uint64)
        if not (isinstance(play, str) or callable(play)):
            return np.tile(np.array(_mix(node, play), np.float32), (1, 1, len(masks), 1))
        with policies([play]) as (policy,):
            try:
                return policy.mixes(node, masks, may_pass=True)
            except BotError as error:
                error.args = (f"after [{', '.join(each.name for each in node.line)}], {error}",)
                raise


def _decisions(node: Node, seat: int) -> Iterator[Node]:
    if node.actor == seat:
        yield node
    for child in node.children.values():
        yield from _decisions(child, seat)


def _mix(node: Node, play: Any) -> list[float]:
    if not is_mix(play):
        node.cost(play)  # which refuses an illegal action, with the reason
        return [float(action == play) for action in Action]
    weights = checked_probabilities(play, tuple(node.children))
    return [weight / sum(weights) for weight in weights]
