"""The spot that `stud8 solve` is asked about, and its seats and actions as people type them."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import click

from stud8.arguments import brief
from stud8.cli._histories import Histories
from stud8.engine.hand import Hand
from stud8.engine.internal import decision, refusal
from stud8.engine.results import STREET_NAMES
from stud8.errors import Stud8Error
from stud8.history import Record
from stud8.rules.config import Action
from stud8.solver.spots import obstacle, unsolvable
from stud8.table.narration import plain

Line = tuple[Action, ...]

ACTION_NAMED = {
    **dict.fromkeys(("fold", "folds", "f"), Action.FOLD),
    **dict.fromkeys(("check", "checks", "x", "call", "calls", "c"), Action.CALL),
    **dict.fromkeys(("bet", "bets", "b", "raise", "raises", "r"), Action.RAISE),
    **dict.fromkeys(("limp", "limps"), Action.CALL),
    **dict.fromkeys(("complete", "completes"), Action.RAISE),
}
START = "start"  # names the line of no actions
_IDS_LISTED = 5


@dataclass(frozen=True)
class Spot:
    hand: Hand
    names: Sequence[str]
    currency: str | None
    record: Record | None = None

    def after(self, line: Line) -> Hand:
        hand = self.hand.copy()
        for action in line:
            hand.act(action)
        return hand

    def words(self, line: Line) -> list[str]:
        return [decision(self.after(line[:at]), action) for at, action in enumerate(line)]

    def line(self, text: str) -> Line:
        """Reads such as "check, bet, raise". It must leave someone to act."""
        hand, words = self.hand.copy(), re.findall(r"[^\s,/-]+", text.lower())
        for word in [] if words == [START] else words:
            if word not in ACTION_NAMED:
                known = "check, bet, call, complete, raise or fold"
                raise Stud8Error(f"{brief(word)} is no action: use {known}")
            reason = refusal(hand, ACTION_NAMED[word])
            if hand.to_call and word.startswith(("check", "x")):
                reason = "there is a bet to call"
            if reason:
                raise Stud8Error(f"in {brief(text)}, {word!r} can't be played: {reason}")
            hand.act(ACTION_NAMED[word])
        if hand.is_over:
            raise Stud8Error(f"nobody is to act after {brief(text)}: the hand is over")
        return hand.actions[len(self.hand.actions) :]

    def lines(self, line: Line = ()) -> Iterator[Line]:
        """Every decision from here on."""
        if legal := self.after(line).legal_actions:
            yield line
        for action in legal:
            yield from self.lines((*line, action))

    def played(self) -> Line:
        """The actions that followed in the history, if the spot is one that came up."""
        actions, before = self.record.hand.actions if self.record else (), self.hand.actions
        return actions[len(before) :] if actions[: len(before)] == before else ()

    def seat(self, text: str) -> int | None:
        """A live player by his name, or by his seat counted from 1."""
        live = self.hand.live
        seats = {str(seat + 1): seat for seat in live} | {self.names[seat]: seat for seat in live}
        return seats.get(text.strip())

    def players(self) -> str:
        return " and ".join(f"{seat + 1} ({plain(self.names[seat])})" for seat in self.hand.live)


def from_history(file: str, id: str | None, street: int | None) -> Spot:
    """The first decision that can be solved, on a street if one is given."""
    histories = Histories((file,))
    wanted = [record for record in histories if id is None or record.id == id.lstrip("#")]
    if not wanted and histories.exit_code and (id is None or histories.unreadable):
        raise click.exceptions.Exit(histories.exit_code)
    if not wanted:
        raise Stud8Error(
            f"{file} has no hand" + ("" if id is None else f" with the id {brief(id)}")
        )
    spots = [spot for record in wanted if (spot := _first_spot(record, street))]
    if not spots and (len(wanted) == 1 or id is not None):
        raise unsolvable(_why_not(wanted[0], street))
    if not spots:
        raise unsolvable(f"none of these {len(wanted):,} hands leaves just two players so late")
    if len(spots) > 1 and id is None:
        ids = ", ".join(plain(spot.record.id or "?") for spot in spots[:_IDS_LISTED] if spot.record)
        more = ", ..." if len(spots) > _IDS_LISTED else ""
        raise Stud8Error(f"{len(spots):,} hands can be solved: choose one with --id ({ids}{more})")
    return spots[0]


def _first_spot(record: Record, street: int | None) -> Spot | None:
    for hand in _decisions(record):
        if street in (None, hand.street) and not obstacle(hand):
            return Spot(hand, record.names, record.currency, record)
    return None


def _decisions(record: Record) -> list[Hand]:
    """A history may stop with someone still to act."""
    return [hand for hand, _ in record.steps()] + [record.hand] * (record.hand.actor is not None)


def _why_not(record: Record, street: int | None) -> str:
    hands = [hand for hand in _decisions(record) if hand.street in ([street] if street else (6, 7))]
    name = STREET_NAMES[street] if street else "sixth or seventh"
    return (hands and obstacle(hands[-1])) or f"the hand has no decision on {name} street"
