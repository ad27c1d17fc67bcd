"""Which spots can be solved, and finding a decision in one."""

from collections.abc import Iterable
from typing import SupportsIndex

from stud8.arguments import brief, integer
from stud8.engine.base import HandBase
from stud8.engine.internal import dealt_cards, refusal, stacks_behind
from stud8.engine.results import STREET_NAMES
from stud8.errors import IllegalActionError, Stud8Error
from stud8.rules.config import Action
from stud8.solver.tree import Node


def obstacle(spot: HandBase) -> str | None:
    """Why the solver can't take a spot, or None if it can."""
    if spot.actor is None:
        return "the hand is over" if spot.is_over else "cards are still to be dealt"
    if spot.street < 6:
        return f"it is {STREET_NAMES[spot.street]} street, and the solver starts on sixth"
    if len(spot.live) > 2:
        all_in = [seat for seat in spot.live if not stacks_behind(spot)[seat]]
        if all_in and len(spot.live) - len(all_in) <= 2:
            return "a third player is all-in and contests a pot too, and the solver takes two"
        return f"{len(spot.live)} players are live, and the solver takes two"
    if any(None in spot.boards[seat] for seat in spot.live):
        return "an up card of a live player is unknown"
    if spot.street == 7 and len(dealt_cards(spot)[spot.actor]) < 7 and spot.community is None:
        return "the community card is unknown"
    return None


def unsolvable(cause: str) -> Stud8Error:
    return Stud8Error(
        f"can't solve this spot: {cause}. stud8.bots.action_values estimates the value of each "
        "action at any decision"
    )


def live_seat(spot: HandBase, seat: object) -> int:
    number = integer("a seat", seat, 0, spot.players - 1)
    if number not in spot.live:
        raise Stud8Error(f"seat {number} has folded, so it has no range and no strategy")
    return number


def decision_after(root: Node, line: Iterable[SupportsIndex]) -> Node:
    if isinstance(line, str | bytes) or not isinstance(line, Iterable):
        raise TypeError(f"a line is a sequence of Actions, not {brief(line)}")
    node = root
    for number, action in enumerate(line):
        if reason := refusal(node, action):
            legal = ", ".join(each.name for each in node.children) or "none"
            raise IllegalActionError(f"action {number} of the line: {reason} (legal: {legal})")
        node = node.children[Action(action.__index__())]
    if not node.children:
        raise Stud8Error("nobody is to act after this line: the hand is over")
    return node
