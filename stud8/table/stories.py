"""A hand that a player tells from memory: everyone's cards, and the action up to his turn."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import NoReturn

from stud8.arguments import brief
from stud8.cards.text import Card
from stud8.engine.base import HandBase
from stud8.engine.hand import Hand
from stud8.engine.inputs import Stacks, stacks_or_default
from stud8.engine.internal import dealt_cards, decision, recorded_hand, rewound
from stud8.engine.results import STREET_NAMES
from stud8.errors import Stud8Error
from stud8.limits import MAX_HAND_TEXT
from stud8.rules.config import Action, Rules
from stud8.table.spots import Spot, misfit
from stud8.table.suits import makes_flush, suitings
from stud8.table.wording import find_verb, seat_list, split_actions
from stud8.table.written import UP, Marks, board_text, read_seats

_BREAK, _BRING_IN, _OPEN = "/", "bring in", "open"
_SPELLINGS = (
    (r"[;.\u2010-\u2015]", ","),
    (r"\|", _BREAK),
    (r"\bopens\b|\bbrings?[-_ ]?in(?: for)?(?: the| a)? full(?: bet)?\b", _OPEN),
    (r"\b(?:bet|raise)s?[- ]big\b", "raise_big"),
)


class _MisfitError(Stud8Error):
    """A story goes wrong after so many actions."""

    def __init__(self, message: str, told: int = 0) -> None:
        super().__init__(message)
        self.told = told


def told_spot(rules: Rules, cards: Sequence[str], actions: str, stacks: Stacks = None) -> Spot:
    """The hero's decision, from each seat's cards and the actions so far, as people write them.

    What the writer left out is filled in the same way each time, and the spot's `notes` tell how.
    """
    (seats, hero), words = read_seats(cards), _words(actions)
    depths = stacks_or_default(stacks, len(seats), rules)
    tables = suitings(seats, lambda cards: recorded_hand(rules, depths, cards).actor)
    misfits = []
    for is_unsaid in _bring_in_readings(words):
        fitting = []
        for table in tables:
            hand = recorded_hand(rules, depths, table)
            try:
                _Telling(hand, seats, hero).play(words, after_bring_in=is_unsaid)
                fitting.append(with_community(hand, table[hero]))
            except _MisfitError as error:
                misfits.append(error)
        if fitting:
            notes = *_on_suits(seats, fitting[0]), *_on_bring_in(fitting, len(tables), words)
            names = ["You" if seat == hero else f"Seat {seat + 1}" for seat in range(len(seats))]
            return Spot(fitting[0], names, notes=notes)
    raise Stud8Error(str(max(misfits, key=lambda error: error.told)))


def _words(actions: str) -> list[str]:
    """The verbs, with a `_BREAK` between streets. Slashes around every verb are only commas."""
    if len(actions) > MAX_HAND_TEXT:
        raise Stud8Error(f"a hand's actions take at most {MAX_HAND_TEXT:,} characters")
    for spelling, usual in _SPELLINGS:
        actions = re.sub(spelling, usual, actions, flags=re.I)
    streets = [verbs for part in actions.split(_BREAK) if (verbs := split_actions(part))]
    if all(len(verbs) == 1 for verbs in streets):
        return [*chain(*streets)]
    return [word for verbs in streets for word in (_BREAK, *verbs)][1:]


def _says_bring_in(words: list[str]) -> bool:
    return bool(words) and (words[0] == _OPEN or find_verb(words[0]) == find_verb(_BRING_IN))


def _bring_in_readings(words: list[str]) -> tuple[bool, ...]:
    """Whether the bring-in goes unsaid before the words, as for a chart. The likelier is first."""
    return (False,) if _says_bring_in(words) else (True, False) if words else (False, True)


@dataclass
class _Telling:
    """Plays a story on a hand, and stops at the first thing that the rules or the cards deny."""

    hand: Hand
    seats: list[Marks]
    hero: int
    told: int = 0

    def play(self, words: list[str], *, after_bring_in: bool) -> None:
        hand, street, is_parted = self.hand, 3, _BREAK in words
        if after_bring_in and hand.actor is not None:
            hand.act(Action.CALL)
        for word in words:
            if word != _BREAK:
                self._act(word, is_late=is_parted and hand.street > street)
            elif hand.street < (street := street + 1) and not hand.is_over:
                self._fail(f"the / after action {self.told} comes too soon: {self._turn()}")
        self._check_boards()
        self._check_end()

    def _act(self, word: str, *, is_late: bool) -> None:
        hand, name = self.hand, f"action {self.told + 1}, {brief(word)},"
        if hand.actor is None:
            self._fail(f"{name} comes when the hand is over")
        if is_late:
            self._fail(
                f"{name} is one too many for {STREET_NAMES[hand.street - 1]} street, whose "
                "betting is over: drop it, or put a / before it"
            )
        self._check_boards()
        verb = find_verb("bet" if word == _OPEN else word)
        if verb is None:
            self._fail(f"{name} is no action (write no names or amounts): {self._turn()}")
        if reason := misfit(hand, verb):
            self._fail(f"{name} can't be played: {reason}. {_sentence(self._turn())}")
        if verb[0] == Action.FOLD and hand.actor == self.hero:
            self._fail(f"{name} would be your own fold: stop the action at your turn")
        if verb[0] == Action.FOLD and self._has_cards_to_come(hand.actor):
            self._fail(
                f"{name} would be by {self._who(hand.actor)} on {self._street()}, "
                "but he has cards of a later street"
            )
        hand.act(verb[0])
        self.told += 1

    def _check_boards(self) -> None:
        for seat in self.hand.live if self.hand.actor is not None else ():
            seen = self.hand.street if seat == self.hero else min(self.hand.street, UP.stop)
            if len(self.seats[seat]) < seen:
                lack = (
                    "you have no card for it: add it, or stop the action at your turn"
                    if seat == self.hero
                    else f"{self._who(seat)} hasn't folded, and has no card for it"
                )
                self._fail(f"after action {self.told} it is {self._street()}, but {lack}")

    def _check_end(self) -> None:
        if self.hand.actor is None:
            self._fail("the hand is over after that action: stop it at your turn")
        if any(map(self._has_cards_to_come, self.hand.live)):
            self._fail(f"the cards go further than the action, which stops where {self._turn()}")
        if self.hand.actor != self.hero:
            self._fail(f"the action must stop at your turn, but it stops where {self._turn()}")

    def _has_cards_to_come(self, seat: int) -> bool:
        return len(self.seats[seat]) > self.hand.street

    def _street(self) -> str:
        return f"{STREET_NAMES[self.hand.street]} street"

    def _who(self, seat: int) -> str:
        return "you" if seat == self.hero else f"seat {seat + 1} ({board_text(self.seats[seat])})"

    def _turn(self) -> str:
        """Such as "seat 3 (K-9) may check or bet on fourth street"."""
        assert self.hand.actor is not None
        *most, last = (word_for(self.hand, action) for action in self.hand.legal_actions)
        legal = f"{', '.join(most)} or {last}" if most else f"only {last}"
        return f"{self._who(self.hand.actor)} may {legal} on {self._street()}"

    def _fail(self, message: str) -> NoReturn:
        raise _MisfitError(message, self.told)


def word_for(hand: HandBase, action: Action) -> str:
    """A legal action, as a story has it."""
    if action == Action.RAISE_BIG:
        return "raise big"
    if action == Action.RAISE and not hand.actions:
        return _OPEN
    return decision(hand, action).replace("_", " ")


def _sentence(text: str) -> str:
    return text[0].upper() + text[1:]


def with_community(hand: Hand, own: Sequence[Card | None]) -> Hand:
    """When the deck runs short, the hero's last card is everyone's."""
    cards = dealt_cards(hand)
    if len(cards[hand.live[0]]) == hand.street:
        return hand
    stacks = hand.starting_stacks
    return recorded_hand(hand.rules, stacks, cards, community=own[-1], actions=hand.actions)


def _on_suits(seats: list[Marks], hand: Hand) -> Iterator[str]:
    if any(map(makes_flush, seats, hand.cards)):
        yield "The missing suits were chosen, and the only ones left make you a flush."
    elif any(mark and not mark.card for mark in chain(*seats)):
        yield "The missing suits were chosen so that they make no flush."


def _on_bring_in(fitting: list[Hand], candidates: int, words: list[str]) -> Iterator[str]:
    seats = [rewound(hand).actor or 0 for hand in fitting]
    who = f"seat {seats[0] + 1}"
    if len(seats) > 1:
        either = seat_list([seat + 1 for seat in seats], "or")
        yield f"The bring-in could be {either}, and is taken to be {who}. Their suits would tell."
    elif candidates > 1:
        yield f"The lowest door cards tie, and the action shows that {who} was the bring-in."
    actions = fitting[0].actions
    if len(actions) > len(words) - words.count(_BREAK):
        yield f"The action is taken to start after {who} brought in. For a full bet, write 'open'."
    elif words and not _says_bring_in(words):
        yield f"The first action is taken to be that of the bring-in, {who}."
