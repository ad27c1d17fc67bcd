"""Fixing a player's strategy, at one decision or at all of them."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from typing import Any, SupportsIndex, TypeAlias

import numpy as np

from stud8.errors import BotError
from stud8.policy.calling import FAILURES, cause_of, name_of
from stud8.policy.loading import Bot, loaded
from stud8.policy.native_bot import NativeBot
from stud8.policy.probabilities import checked_probabilities
from stud8.rules.config import Action
from stud8.solver.asking import answers, network_mixes, sampled_mixes
from stud8.solver.hands import Floats, Masks
from stud8.solver.players import Lock
from stud8.solver.spots import decision_after, live_seat
from stud8.solver.tree import Node

Play: TypeAlias = str | Bot | Action | Mapping[Action, float] | Sequence[float]
Locks: TypeAlias = Mapping[Any, Play]

# A native bot shows only its action, so it is asked often: the fewer the hands, the more often.
_DRAWS_IN_ALL, _FEWEST_DRAWS, _MOST_DRAWS = 2**16, 4, 1024


def locks_by_decision(root: Node, locks: Locks) -> dict[Node, Lock]:
    """A key is a seat or a line. A line's lock stands in place of its seat's."""
    if not isinstance(locks, Mapping):
        raise TypeError(f"locks must map seats or lines to bots, not be a {type(locks).__name__}")
    by_seat: dict[Node, Lock] = {}
    by_line: dict[Node, Lock] = {}
    for place, play in locks.items():
        if isinstance(place, Action):
            raise TypeError(f"a line of one action is a tuple too: (Action.{place.name},)")
        if isinstance(place, SupportsIndex):
            by_seat |= dict.fromkeys(_decisions(root, live_seat(root, place)), _lock(play))
        else:
            by_line[decision_after(root, place)] = _lock(play)
    return by_seat | by_line


def _decisions(node: Node, seat: int) -> Iterator[Node]:
    if node.actor == seat:
        yield node
    for child in node.children.values():
        yield from _decisions(child, seat)


def _lock(play: Play) -> Lock:
    if isinstance(play, str) or callable(play):
        return partial(_ask, play)
    if play is None:
        raise TypeError("a lock is a bot, an Action or their probabilities, not None")
    return lambda node, masks: np.tile(_by_action(node, [_mix(node, play)]), len(masks))


def _ask(named: str | Bot, node: Node, masks: Masks) -> Floats:
    """The bot is loaded anew each time, as a solution may ask about a hand long afterwards."""
    with loaded([named]) as (bot,):
        try:
            return _by_action(node, _mixes(bot, node, masks))
        except FAILURES as error:
            line = ", ".join(action.name for action in node.line)
            failed = BotError(f"bot {name_of(bot)!r} failed after [{line}]: {cause_of(error)}")
            failed.bot = name_of(bot)
            raise failed from error


def _mixes(bot: Bot, node: Node, masks: Masks) -> Floats | list[list[float]]:
    if isinstance(bot, NativeBot) and bot._network:
        return network_mixes(bot._network, node, masks)
    if isinstance(bot, NativeBot):
        draws = min(max(_DRAWS_IN_ALL // len(masks), _FEWEST_DRAWS), _MOST_DRAWS)
        return sampled_mixes(bot, node, masks, draws)
    return [_mix(node, answer) for answer in answers(bot, node, masks)]


def _mix(node: Node, answer: object) -> list[float]:
    """The chance of each of the four actions. For None, which leaves a hand free, all are 0."""
    if answer is None:
        return [0.0] * len(Action)
    if isinstance(answer, SupportsIndex) and not getattr(answer, "ndim", 0):
        node.cost(answer)  # which refuses an illegal action, with the reason
        return [float(action == answer) for action in Action]
    weights = checked_probabilities(answer, tuple(node.children))
    return [weight / sum(weights) for weight in weights]


def _by_action(node: Node, mixes: Floats | list[list[float]]) -> Floats:
    return np.asarray(mixes, np.float32).T[[*node.children]]
