"""A question for the coach as one line of text, the arguments of `stud8 advise`, and back again.

The text may come from anyone. It gives cards, actions, rules, stacks, ranges and a seed, and has
no way to name a file or a bot.
"""

import re
import shlex
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from stud8.arguments import brief, integer
from stud8.cards.text import format_cards
from stud8.engine.base import HandBase
from stud8.engine.inputs import Stacks, stacks_or_default
from stud8.engine.internal import rewound
from stud8.engine.view import View
from stud8.errors import BotError, Stud8Error
from stud8.limits import MAX_HAND_TEXT, MAX_SEED
from stud8.ranges.range import Range
from stud8.ranges.seats import holdings_of
from stud8.rules.config import RULE_SETS, Rake, Rules
from stud8.table.amounts import read_amount, read_percent, read_stakes
from stud8.table.narration import money_in
from stud8.table.spots import Spot
from stud8.table.stories import told_spot, word_for

_COMMAND = re.compile(r"\s*(?:\$ )?(?:stud8\s+)?advise\b")
_OPTION = re.compile(r"(?<!\S)(?:--|[\u2013\u2014])([a-z][a-z-]+)=?")  # a phone joins dashes
_QUOTES = str.maketrans(dict.fromkeys('\u2018\u2019\u201c\u201d"', "'"))


@dataclass(frozen=True)
class Question:
    view: View
    ranges: Mapping[int, Range] = field(default_factory=dict)
    """By the seat of a rival."""
    seed: int = 0
    notes: tuple[str, ...] = field(default=(), compare=False)
    """Sentences on what the text left out, such as suits, and what was taken in its place."""


def read_question(text: str) -> Question:
    """From such as "(A7)3 Q K --action 'bring in, fold, complete'". Quotes may be left out."""
    cards, options = _split(text)
    actions, ranges = " / ".join(options.pop("action", [])), options.pop("range", [])
    seed = read_seed(options.pop("seed", ["0"])[-1])
    rules, stacks = _table(options)
    seats = re.findall(r"'[^']*'|[^\s']+", cards) if "'" in cards else [cards]
    spot = told_spot(rules, seats, actions, stacks)
    return Question(spot.view(), rivals_ranges(spot, ranges), seed, tuple(spot.notes))


def read_seed(text: str) -> int:
    return integer("the seed", _whole(text), 0, MAX_SEED)


def read_table(text: str) -> tuple[Rules, Stacks]:
    """From just those options of a question, such as "--stakes 5/10 --stack 200"."""
    before, options = _split(text)
    if before.strip():
        raise Stud8Error(f"{brief(before.strip())} is no option, such as --stakes 5/10")
    return _table(options)


def write_table(hand: HandBase) -> str:
    return shlex.join(word for option in _table_options(hand) for word in option)


def _split(text: str) -> tuple[str, dict[str, list[str]]]:
    """What stands before the options, and their values by name."""
    if len(text) > MAX_HAND_TEXT:
        raise Stud8Error(f"a question has at most {MAX_HAND_TEXT:,} characters")
    text = re.sub(r"\\\r?\n", " ", text.translate(_QUOTES))
    cards, *rest = _OPTION.split(text[found.end() :] if (found := _COMMAND.match(text)) else text)
    options: defaultdict[str, list[str]] = defaultdict(list)
    for name, value in zip(rest[::2], rest[1::2], strict=True):
        options[name].append(value.replace("'", "").strip())
    return cards, options


def _table(options: dict[str, list[str]]) -> tuple[Rules, Stacks]:
    stacks = [read_amount(each) for each in options.pop("stack", [])]
    rules = _read_rules({name: values[-1] for name, values in options.items()})
    return rules, stacks[0] if len(stacks) == 1 else stacks or None


def write_question(question: Question) -> str:
    """Text that reads back as the same question, for a shell too. It has every suit."""
    view = question.view
    if view.actor != view.seat:
        raise Stud8Error("only a player's own turn can be written as a question")
    if None in view.cards or any(None in board for board in view.boards):
        raise Stud8Error("a spot can't be written while a card that its player saw is unknown")
    seats = ["-".join(map(str, board)) for board in view.boards]
    hole, last = format_cards(view.cards[:2], ""), format_cards(view.cards[6:])
    seats[view.seat] = f"({hole}){seats[view.seat]}" + f"({last})" * bool(last)
    return shlex.join([*seats, *(word for option in _options(question) for word in option)])


def rivals_ranges(spot: Spot, texts: Sequence[str]) -> dict[int, Range]:
    """From such as "3=KK*"."""
    ranges = {seat: Range(text) for seat, text in spot.for_rivals(texts, "range").items()}
    check_ranges(spot.view(), ranges)
    return ranges


def check_ranges(view: View, ranges: Mapping[int, Range]) -> None:
    """Each must have a hand that fits the cards in sight."""
    with seats_from_one():
        for seat, held in ranges.items():
            if not holdings_of(held, view, seat)._without(view.mask):
                raise Stud8Error(f"every hand in the range of seat {seat} has a card of yours")


@contextmanager
def seats_from_one() -> Iterator[None]:
    """Rewords an error of the library, which counts seats from 0."""
    try:
        yield
    except BotError:  # which quotes a bot's own words
        raise
    except Stud8Error as error:
        text = re.sub(r"(?<=seat )[0-7]\b", lambda seat: str(int(seat[0]) + 1), str(error))
        raise Stud8Error(text) from None


def _whole(text: str) -> int:
    if not re.fullmatch("[0-9]{1,20}", text):
        raise Stud8Error(f"{brief(text)} is not a whole number")
    return int(text)


def _money(cents: int) -> str:
    return money_in("")(cents).replace(",", "")


def _underscored(text: str) -> str:
    return text.replace("-", "_")


# The fields of `Rules` that have an option of their name, with how each is read and written.
_FIELDS: dict[str, tuple[Callable[[str], object], Callable[[Any], str]]] = {
    "ante": (read_amount, _money),
    "bring-in": (read_amount, _money),
    "cap": (_whole, str),
    "short-all-in": (_underscored, str),
    "first-to-show": (_underscored, str),
}
_SWITCHES = ("open-pair-big-bet", "open-fold")


def _read_rules(options: dict[str, str]) -> Rules:
    small, big = read_stakes(options.pop("stakes", "2/4"))
    rule_set = options.pop("rules", RULE_SETS[0]).replace("_", "-")
    fields: dict[str, object] = {"big_bet": big}
    if "rake" in options:
        percent, street = read_percent(options.pop("rake")), options.pop("rake-from-street", "3")
        cap = read_amount(options.pop("rake-cap")) if "rake-cap" in options else None
        fields["rake"] = Rake(percent, cap, _whole(street))
    for name, value in options.items():
        if name in _FIELDS:
            fields[_underscored(name)] = _FIELDS[name][0](value)
        elif name in ("rake-cap", "rake-from-street"):
            raise Stud8Error(f"--{name} needs --rake")
        elif (switch := name.removeprefix("no-")) not in (*_SWITCHES, "json"):
            raise Stud8Error(
                f"{brief('--' + name)} can't be used here: the text of a hand takes --action, "
                "--stakes, --stack, --range, --seed and the options of the rules"
            )
        elif value:
            raise Stud8Error(f"--{name} takes no value, so put {brief(value)} before the options")
        elif switch in _SWITCHES:
            fields[_underscored(switch)] = switch == name
    return Rules.named(rule_set, small, **fields)


def _options(question: Question) -> Iterator[tuple[str, ...]]:
    view, streets = question.view, defaultdict(list)
    for move, (street, _, action) in enumerate(view.moves):
        streets[street].append(word_for(rewound(view, move), action))
    if streets:
        yield "--action", " / ".join(", ".join(words) for words in streets.values())
    yield from _table_options(view)
    for seat, held in sorted(question.ranges.items()):
        yield "--range", f"{seat + 1}={held}"
    if question.seed:
        yield "--seed", str(question.seed)


def _table_options(hand: HandBase) -> Iterator[tuple[str, ...]]:
    yield from _rule_options(hand.rules)
    if (stacks := hand.starting_stacks) != stacks_or_default(None, hand.players, hand.rules):
        for chips in stacks if len({*stacks}) > 1 else stacks[:1]:
            yield "--stack", _money(chips)


def _rule_options(rules: Rules) -> Iterator[tuple[str, ...]]:
    usual = Rules.named(RULE_SETS[0], rules.small_bet, big_bet=rules.big_bet)
    if usual != Rules():
        yield "--stakes", f"{_money(rules.small_bet)}/{_money(rules.big_bet)}"
    for name in *_FIELDS, *_SWITCHES:
        if (value := getattr(rules, _underscored(name))) != getattr(usual, _underscored(name)):
            yield (f"--{name}", _FIELDS[name][1](value)) if name in _FIELDS else (f"--{name}",)
    if rake := rules.rake:
        yield "--rake", str(rake.percent)
        yield "--rake-from-street", str(rake.from_street)
        if rake.cap is not None:
            yield "--rake-cap", _money(rake.cap)
