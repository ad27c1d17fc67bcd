"""The lines of JSON that a table and a bot exchange. docs/protocol.md is the specification.

A message is made from a `View` alone, so it can't hold more than the seat knows.
"""

import json
from dataclasses import asdict, fields
from functools import lru_cache
from itertools import product
from typing import Any

from stud8.arguments import brief
from stud8.cards.text import DECK
from stud8.engine.internal import dealt_cards, stacks_behind
from stud8.engine.probabilities import checked_probabilities
from stud8.engine.view import View
from stud8.errors import IllegalActionError, Stud8Error
from stud8.limits import MAX_MESSAGE_BYTES, MAX_PLAYERS
from stud8.rules.config import Action, Rake, Rules

VERSION = 1
HELLO = b'{"version":%d,"type":"hello"}\n' % VERSION

Message = dict[str, Any]

_ACTIONS = {action.name.lower(): action for action in Action}

# A message is put together from pieces that are JSON already, which is quicker than `json.dumps`.
_ACTION_TEXT = {action: f'"{name}"' for name, action in _ACTIONS.items()}
_CARD_TEXT = {None: "null"} | {card: f'"{card}"' for card in DECK}
_MOVE_TEXT = {
    (street, seat, action): f"[{street},{seat},{_ACTION_TEXT[action]}]"
    for street, seat, action in product(range(3, 8), range(MAX_PLAYERS), Action)
}


def write_view(view: View) -> bytes:
    """An `act` message, or an `end` if the hand is over."""
    action, card = _ACTION_TEXT.__getitem__, _CARD_TEXT.__getitem__
    cards = "],[".join([",".join(map(card, seat)) for seat in dealt_cards(view)])
    if view.is_over:
        kind, last = "end", f'"payoffs":{_payoffs_text(view)}'
    else:
        legal = ",".join(map(action, view.legal_actions))
        kind, last = "act", f'"to_call":{view.to_call},"legal":[{legal}]'
    return (
        f'{{"version":{VERSION},"type":"{kind}",{_table_text(view.rules, view.starting_stacks)},'
        f'"seat":{view.seat},"cards":[[{cards}]],"community":{card(view.community)},'
        f'"actions":[{",".join(map(action, view.actions))}],'
        f'"moves":[{",".join(map(_MOVE_TEXT.__getitem__, view.moves))}],'
        f'"street":{view.street},"pot":{view.pot},"stacks":{[*stacks_behind(view)]},'
        f'"bets":{[*view.bets]},"live":{[*view.live]},{last}}}\n'
    ).encode()


@lru_cache(maxsize=MAX_PLAYERS)  # the stacks go round the table
def _table_text(rules: Rules, stacks: tuple[int, ...]) -> str:
    table = {"rules": asdict(rules), "starting_stacks": stacks}
    return json.dumps(table, separators=(",", ":"))[1:-1]


def _payoffs_text(view: View) -> str:
    try:
        return str([*view.payoffs])
    except Stud8Error:  # a showdown with hands unseen
        return "null"


def read_message(line: bytes) -> Message:
    if len(line) > MAX_MESSAGE_BYTES:
        raise Stud8Error(f"a line has at most {MAX_MESSAGE_BYTES:,} bytes")
    try:
        message = json.loads(line)
    except (ValueError, RecursionError):
        message = None
    if not isinstance(message, dict):
        text = line.decode(errors="replace").strip()
        raise Stud8Error(f"{brief(text)} is not one JSON object on one line")
    if (version := message.get("version", VERSION)) != VERSION:
        raise Stud8Error(f"this stud8 has version {VERSION} of the protocol, not {brief(version)}")
    return message


def read_view(message: Message) -> View:
    """The view in an `act` or an `end`, from the fields that decide all the others."""
    try:
        actions = message.get("actions", [])
        if not isinstance(actions, list):
            raise TypeError(f"actions must be a list, not {brief(actions)}")
        return View(
            read_rules(message.get("rules", {})),
            message["starting_stacks"],
            seat=message["seat"],
            cards=message["cards"],
            actions=map(_read_action, actions),
            community=message.get("community"),
        )
    except KeyError as error:
        raise Stud8Error(f"the message has no {error}") from None
    except TypeError as error:
        raise Stud8Error(str(error)) from None


def read_rules(given: Any) -> Rules:
    if isinstance(given, dict) and isinstance(rake := given.get("rake"), dict):
        given = given | {"rake": _made(Rake, rake)}
    rules: Rules = _made(Rules, given)
    return rules


def _made(kind: type, given: Any) -> Any:
    if not isinstance(given, dict):
        raise TypeError(f"rules must be an object, not {brief(given)}")
    try:
        return _made_once(kind, **given)
    except TypeError:
        names = [field.name for field in fields(kind)]
        if unknown := [name for name in given if name not in names]:
            raise TypeError(f"{brief(unknown[0])} is not one of {', '.join(names)}") from None
        return kind(**given)  # for its own explanation


@lru_cache(maxsize=8, typed=True)
def _made_once(kind: type, /, **given: Any) -> Any:
    return kind(**given)


def _read_action(name: Any) -> Action:
    try:
        return _ACTIONS[name]
    except (KeyError, TypeError):
        raise Stud8Error(f"{brief(name)} is no action: use {', '.join(_ACTIONS)}") from None


def write_decision(action: Action, cost: int) -> bytes:
    return f'{{"action":{_ACTION_TEXT[action]},"cost":{cost}}}\n'.encode()


def read_decision(answer: Message, legal: tuple[Action, ...]) -> Action | list[float]:
    """A legal action, or the probability of each action."""
    if "action" in answer:
        if (action := _read_action(answer["action"])) not in legal:
            names = ", ".join(each.name.lower() for each in legal)
            raise IllegalActionError(f"{answer['action']!r} is illegal (legal: {names})")
        return action
    mix = answer.get("probabilities")
    if isinstance(mix, dict) and all(type(p) in (int, float) and 0 <= p <= 1 for p in mix.values()):
        return checked_probabilities({_read_action(name): p for name, p in mix.items()}, legal)
    raise Stud8Error(f'{brief(answer)} has neither an "action" nor "probabilities" from 0 to 1')
