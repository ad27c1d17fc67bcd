"""A spot of Study as a browser sends it and is sent it, and the parts of its answer."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from io import StringIO
from threading import Event
from typing import Any, Self

from stud8.advice.advising import advise
from stud8.advice.answer import advice_fields, choice
from stud8.arguments import brief, integer
from stud8.cards.text import Card
from stud8.engine.hand import Hand
from stud8.engine.internal import rewound
from stud8.engine.results import STREET_NAMES
from stud8.engine.view import View
from stud8.errors import Stud8Error
from stud8.history import HistoryError, Record, read
from stud8.play.hints import money, offers
from stud8.ranges.range import Range
from stud8.review.chart import chart
from stud8.review.spots import own_spots
from stud8.rules.config import Action
from stud8.solver.solving import solve
from stud8.solver.spots import obstacle
from stud8.table.drafts import Draft
from stud8.table.narration import plain
from stud8.table.questions import (
    Question,
    check_ranges,
    read_question,
    read_seed,
    read_table,
    seats_from_one,
    write_question,
    write_table,
)
from stud8.web.channel import Message

_GAP = 0.003


class StaleError(Exception):
    """Nobody waits for this answer any more."""


@dataclass(frozen=True)
class Sheet:
    draft: Draft
    at: int
    """How many of its moves have been played."""
    styles: Sequence[str] = ()
    """A label for each seat, or "" for a stranger."""
    ranges: Sequence[str] = ()
    notes: Sequence[str] = ()
    seed: int = 0

    @classmethod
    def read(cls, message: Message) -> Self:
        rules, stacks = read_table(message.take("table", str))
        try:
            down = _cards(message.take("down", list))
            boards = [*map(_cards, message.take("boards", list))]
            moves = [(seat, Action(action)) for seat, action in message.take("moves", list)]
        except (TypeError, ValueError) as error:
            raise Stud8Error(f"this is no spot: {error}") from None
        draft = Draft.of(rules, stacks, message.take("hero", int), down, boards, moves)
        cut = ["The later actions no longer fit, and were dropped."] * (
            len(draft.moves) < len(moves)
        )
        at = min(integer("at", message.take("at", int), 0, len(moves)), len(draft.moves))
        styles, ranges = (_texts(message.take(key, list)) for key in ("styles", "ranges"))
        for text in filter(None, ranges[: len(boards)]):
            Range(text)
        return cls(draft, at, styles, ranges, cut, read_seed(str(message.get("seed", 0))))

    @classmethod
    def of(cls, record: Record, seat: int, move: int, styles: Mapping[str, object]) -> Self:
        """A player's decision in a history. Those who have a style of their name play by it."""
        hand = record.hand
        draft = Draft.like(hand, seat, hand.cards[seat])
        lacks = None in hand.cards[seat] or any(None in board for board in hand.boards)
        notes = ["Cards that the history lacks were filled in."] * lacks
        labels = [label_of(name) if label_of(name) in styles else "" for name in record.names]
        return cls(draft, min(max(move, 0), len(draft.moves)), labels, (), notes)

    def among(self, styles: Mapping[str, object]) -> Self:
        """An address, or a spot, may outlast the review that gave a style."""
        labels = self.styles[: len(self.draft.boards)]
        lost = sorted({*labels} - {"", *styles})
        notes = [f"{brief(x)} is not among the styles here, so he is a stranger." for x in lost]
        kept = [label if label in styles else "" for label in labels]
        return replace(self, styles=kept, notes=[*self.notes, *notes])

    def fields(self) -> dict[str, Any]:
        """What `read` takes, and how to draw it."""
        draft, hand = self.draft, self.draft.after(self.at)
        whole, seats = draft.after(len(draft.moves)), range(hand.players)
        words = [choice(rewound(whole, n), action) for n, (_, action) in enumerate(draft.moves)]
        legal = {} if hand.actor is None else offers(hand.view(hand.actor))
        state = {
            "table": write_table(hand),
            "hero": draft.hero,
            "down": [*map(str, draft.down)],
            "boards": [[*map(str, board)] for board in draft.boards],
            "moves": draft.moves,
            "at": self.at,
            "styles": [*self.styles, *[""] * len(seats)][: len(seats)],
            "ranges": [*self.ranges, *[""] * len(seats)][: len(seats)],
            "seed": str(self.seed),  # too long for a number of JavaScript's
        }
        return {
            "state": state,
            "street": f"{STREET_NAMES[hand.street].capitalize()} street",
            "pot": money(hand.pot),
            "stacks": [*map(money, _stacks_before_showdown(hand))],
            "community": None if hand.community is None else str(hand.community),
            "dealt": [*map(len, hand.cards)],
            "live": hand.live,
            "actor": hand.actor,
            "offers": [*legal.items()],
            "log": [
                (STREET_NAMES[move[0]], word) for move, word in zip(whole.moves, words, strict=True)
            ],
            "text": self._text(hand) if hand.actor == draft.hero else None,
            "notes": self.notes,
        }

    def _text(self, hand: Hand) -> str:
        """It must read back, so it has no ranges if the cards rule one out."""
        question = self._question(hand)
        try:
            check_ranges(question.view, question.ranges)
        except Stud8Error:
            question = replace(question, ranges={})
        return write_question(question)

    def _question(self, hand: Hand) -> Question:
        rivals = set(hand.live) - {self.draft.hero}
        ranges = {n: Range(text) for n, text in enumerate(self.ranges) if text and n in rivals}
        return Question(hand.view(self.draft.hero), ranges, self.seed)


def label_of(name: str) -> str:
    """Of a player's fitted style. It can't be taken for a bot's."""
    return f"like {plain(name)}"


def pasted(text: str, styles: list[Any]) -> Sheet:
    """A hand as `stud8 advise` takes it, or the hero's last decision in one hand's history."""
    failures: list[HistoryError] = []
    try:
        records = list(read(StringIO(text), on_error=failures.append))
    except HistoryError:
        question = read_question(text)
        view, ranges = question.view, question.ranges
        texts = [str(ranges.get(seat, "")) for seat in range(view.players)]
        draft = Draft.like(view, view.seat, view.cards)
        return Sheet(draft, len(draft.moves), _texts(styles), texts, question.notes, question.seed)
    if len(records) != 1:
        several = "paste one hand, or drop a file of many to review them"
        raise Stud8Error(failures[0].cause if failures else several)
    view = own_spots(records)[-1].view()
    return Sheet.of(records[0], view.seat, len(view.actions), {})


def answers(sheet: Sheet, styles: Mapping[str, Any], stale: Event) -> Iterator[dict[str, Any]]:
    """The advice, and then the chart or the solver's play. There is none out of the hero's turn."""

    def check(*_: int) -> None:
        if stale.is_set():
            raise StaleError

    if (hand := sheet.draft.after(sheet.at)).actor != sheet.draft.hero:
        return
    question = sheet._question(hand)
    view, labels = question.view, enumerate(sheet.styles)
    opponents = {n: styles[label] for n, label in labels if label in styles and n != view.seat}
    check_ranges(view, question.ranges)
    with seats_from_one():
        advice = advise(view, {**opponents, **question.ranges}, question.seed)
    yield {"type": "advice", **advice_fields(advice, first_seat=0)}
    check()
    if view.street == 3:
        yield {"type": "chart", **_chart(view)}
    elif not obstacle(view):
        summary = solve(view, advice.ranges, gap=_GAP, threads=1, progress=check).summary()
        kinds = [(x.name, x.share, _in_words(view, x.probabilities)) for x in summary.kinds]
        yield {
            "type": "solution",
            "overall": _in_words(view, summary.probabilities),
            "kinds": kinds,
        }


def _stacks_before_showdown(hand: Hand) -> list[int]:
    """The rivals have no down cards here, so a showdown has no winner."""
    stacks = [*hand.stacks]
    for event in hand.events if hand.is_over and len(hand.live) > 1 else ():
        if event.kind == "win" and event.seat is not None:
            stacks[event.seat] -= event.amount
    return stacks


def _chart(view: View) -> dict[str, Any]:
    found = chart(view)
    grid = [[cell and (cell.name, cell.mix, cell.is_rare) for cell in row] for row in found.grid]
    return {"overall": found.overall, "grid": grid}


def _in_words(view: View, mix: Mapping[Action, float]) -> dict[str, float]:
    return {choice(view, action): chance for action, chance in mix.items()}


def _cards(texts: list[Any]) -> list[Card | None]:
    return [Card(text) for text in _texts(texts)]


def _texts(given: list[Any]) -> list[str]:
    if not isinstance(given, list) or not all(isinstance(each, str) for each in given):
        raise Stud8Error(f"{brief(given)} is not a list of texts")
    return given
