"""A spot that someone asks about, with its cards, seats and actions as people type them."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TypeAlias

from stud8.arguments import brief
from stud8.cards.text import Card, CardsLike, format_cards, parse_cards
from stud8.engine.hand import Hand
from stud8.engine.inputs import Stacks, stacks_or_default
from stud8.engine.internal import decision, refusal
from stud8.engine.results import Decision
from stud8.engine.view import View
from stud8.errors import Stud8Error
from stud8.limits import MAX_NAME_TEXT, MAX_PLAYERS, MIN_PLAYERS
from stud8.rules.config import Action, Rules
from stud8.table.narration import plain
from stud8.table.wording import read_verb, split_actions

Line: TypeAlias = tuple[Action, ...]

START = "start"  # names the line of no actions
_OPENING = re.compile(r"\W*(?:(opens?)\b|brings?[-_ ]?in)?", re.I)


@dataclass(frozen=True)
class Spot:
    hand: Hand
    names: Sequence[str] = ("Seat 1", "Seat 2")
    currency: str | None = "USD"
    id: str | None = None
    history: Hand | None = None
    """The whole hand, if the spot is from a history."""
    unordered: Sequence[int] = ()
    """The seats of which that doesn't tell which down card came last."""
    notes: Sequence[str] = ()
    """Sentences on what the asker left out, and what was taken in its place."""

    def view(self) -> View:
        """Of the player to act."""
        assert self.hand.actor is not None
        return self.hand.view(self.hand.actor)

    def after(self, line: Line) -> Hand:
        hand = self.hand.copy()
        for action in line:
            hand.act(action)
        return hand

    def words(self, line: Line) -> list[str]:
        return [decision(self.after(line[:at]), action) for at, action in enumerate(line)]

    def line(self, text: str) -> Line:
        """Reads such as "check, bet, raise". It must leave someone to act."""
        hand, words = self.hand.copy(), split_actions(text)
        for word in [] if words == [START] else words:
            if reason := misfit(hand, verb := read_verb(word)):
                raise Stud8Error(f"in {brief(text)}, {word!r} can't be played: {reason}")
            hand.act(verb[0])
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
        actions, before = self.history.actions if self.history else (), self.hand.actions
        return actions[len(before) :] if actions[: len(before)] == before else ()

    def held(self, seat: int, street: int) -> tuple[Card | None, ...]:
        """The down cards that the history gives a seat, of which the first two came first."""
        if self.history is None or (street < 7 and seat in self.unordered):
            return ()
        return self.history.cards[seat][:2] + self.history.cards[seat][6:]

    def seat(self, text: str) -> int | None:
        """A live player by his name, or by his seat counted from 1."""
        live = self.hand.live
        seats = {str(seat + 1): seat for seat in live} | {self.names[seat]: seat for seat in live}
        return seats.get(text.strip())

    def players(self) -> str:
        return " and ".join(f"{seat + 1} ({plain(self.names[seat])})" for seat in self.hand.live)

    def for_rivals(self, texts: Sequence[str], noun: str) -> dict[int, str]:
        """What such as "3=KK*" gives the live rivals of the player to act, by seat.

        Texts that name no player go to the other rivals: one to them all, or one to each.
        """
        rivals = [seat for seat in self.hand.live if seat != self.hand.actor]
        listed = " and ".join(f"{seat + 1} ({self._label(seat)})" for seat in rivals)
        given: dict[int, str] = {}
        unnamed = []
        for text in texts:
            seat, rest = self._named_in(text)
            if seat in given:
                raise Stud8Error(f"seat {seat + 1} is given two {noun}s")
            if seat in rivals:
                given[seat] = rest.strip()
            elif name := re.match("([^:=]*)=", text):  # a program's command may have an =
                raise Stud8Error(f"{brief(name[1])} is no live rival: choose from {listed}")
            else:
                unnamed.append(text)
        others = [seat for seat in rivals if seat not in given]
        if len(unnamed) == 1 and others:
            return given | dict.fromkeys(others, unnamed[0])
        if unnamed and len(unnamed) != len(others):
            raise Stud8Error(f"say whose each {noun} is, as in {rivals[0] + 1}=...: {listed}")
        return given | dict(zip(others, unnamed, strict=False))

    def _named_in(self, text: str) -> tuple[int | None, str]:
        """The player before an =, which his name may have too, and what follows it."""
        for sign in re.finditer("=", text[: MAX_NAME_TEXT + 1]):
            if (seat := self.seat(text[: sign.start()])) is not None:
                return seat, text[sign.end() :]
        return None, text

    def _label(self, seat: int) -> str:
        return plain(self.names[seat]) if self.history else format_cards(self.hand.boards[seat])


def misfit(hand: Hand, verb: tuple[Action, Sequence[Decision]]) -> str | None:
    """Why the player to act can't do what a verb says, or None if he can."""
    action, fitting = verb
    reason = refusal(hand, action)
    if reason or not fitting or decision(hand, action) in fitting:
        return reason
    if fitting == ("check",):
        return "there is a bet to call"
    return f"that would be a {decision(hand, action).replace('_', '-')}"


def view_from_doors(
    rules: Rules, doors: CardsLike, actions: str, *, seat: int | None = None, stacks: Stacks = None
) -> View:
    """Third street, after the bring-in and the `actions`, which begin with "open" for a full one.

    It is the view of whoever is then to act, or of a `seat` from 1, and those before him fold.
    """
    cards = [[None, None, door] for door in parse_cards(doors)]
    if not MIN_PLAYERS <= len(cards) <= MAX_PLAYERS:
        raise Stud8Error(f"give the door cards of {MIN_PLAYERS} to {MAX_PLAYERS} players")
    if seat is not None and not 1 <= seat <= len(cards):
        raise Stud8Error(f"the seat is from 1 to {len(cards)}, one for each door card, not {seat}")
    hand = Hand(rules, stacks_or_default(stacks, len(cards), rules), cards=cards, seed=0)
    wanted = None if seat is None else seat - 1
    if hand.actor is not None and (actions.strip() or hand.actor != wanted):
        opening = _OPENING.match(actions)
        assert opening  # it also matches nothing
        hand.act(Action.RAISE if opening[1] else Action.CALL)
        spot = Spot(hand)
        hand = spot.after(spot.line(actions[opening.end() :]))
    if wanted is not None and wanted not in hand.live:
        raise Stud8Error(f"seat {seat} has folded in that action")
    while hand.street == 3 and wanted not in (None, hand.actor) and hand.actor is not None:
        hand.act(Action.FOLD)
    if hand.street > 3 or hand.actor is None:
        raise Stud8Error(f"third street is over before {f'seat {seat}' if seat else 'anyone'} acts")
    return hand.view(hand.actor)
