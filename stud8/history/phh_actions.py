"""PHH's notation for actions, such as `d dh p1 Ac8dAs` and `p5 cbr 250`."""

import re
from decimal import Decimal
from functools import lru_cache
from typing import Any

from stud8.arguments import brief
from stud8.cards.text import DECK, RANKS, SUITS, Card, parse_partly_known
from stud8.errors import Stud8Error
from stud8.history.money import in_chips, scale_of
from stud8.history.transcript import Fault, Transcript, Turn
from stud8.limits import MAX_PLAYERS

SEATS = {f"p{seat + 1}": seat for seat in range(MAX_PLAYERS)}

_VERBS = {"f": "fold", "pb": "bring_in", "cc": "call"}
_NUMBER = re.compile(r"\d{1,20}(?:\.\d{0,20})?(?:[eE][+-]?\d\d?)?|\.\d{1,20}", re.A)
# A card of which only the rank or the suit was seen is unknown.
_CARDS: dict[str, Card | None] = {str(card): card for card in DECK} | dict.fromkeys(
    ["??", *(f"{rank}?" for rank in RANKS), *(f"?{suit}" for suit in SUITS)]
)


def read_actions(said: Transcript, actions: list[object], raise_big: int) -> None:
    """Adds the actions to a transcript. The one at index `raise_big` is a RAISE_BIG."""
    players, cards, scale = len(said.players), said.cards, scale_of(said.currency)
    dealt_down = []
    for index, action in enumerate(actions):
        try:
            if not isinstance(action, str):
                raise Stud8Error("an action must be a string")
            kind, seat, what = _parsed(action, scale)
            if seat >= players:
                raise Stud8Error(f"the players are p1 to p{players}")
            if kind == "turn":
                street = len(cards[seat]) + len(said.community)
                if not 3 <= street <= 7:
                    raise Stud8Error(f"{said.players[seat]} acts with {street} cards")
                is_big = index == raise_big and what[0] == "raise"
                said.turns.append(
                    Turn(index, street, seat, "raise_big" if is_big else what[0], what[1])
                )
            elif kind == "deal":
                if not cards[seat] and what and what[0] is not None:
                    dealt_down.append(seat)
                cards[seat] += what
                if len(cards[seat]) > 7:
                    raise Stud8Error("a player gets seven cards at most")
            elif kind == "show":
                said.reveal(seat, what)
                said.shown.add(seat)
            elif kind == "muck":
                said.mucked[seat] = index
            elif kind == "community":
                said.community += what
                if len(said.community) > 1:
                    raise Stud8Error("there is one community card at most")
        except Stud8Error as error:
            raise Fault(index, f"{error} (in the action {brief(action)})") from None
    if len(dealt_down) == 1:
        said.hero = dealt_down[0]


@lru_cache(maxsize=4096)  # a file's actions are nearly all the same few hundred
def _parsed(action: str, scale: int) -> tuple[str, int, Any]:
    """The kind of action, the seat, and the cards or the verb and total that go with it."""
    match action.partition("#")[0].split():
        case ["d", "dh", player, *cards] if cards:
            return "deal", _seat(player), _cards("".join(cards))
        case [player, word] if word in _VERBS:
            return "turn", _seat(player), (_VERBS[word], None)
        case [player, "cbr", total] if _NUMBER.fullmatch(total):
            return "turn", _seat(player), ("raise", in_chips(Decimal(total), scale))
        case [player, "sm"]:
            return "muck", _seat(player), None
        case [player, "sm", *cards]:
            return "show", _seat(player), () if cards == ["-"] else _cards("".join(cards))
        case ["d", "db", *cards] if cards:
            return "community", 0, _cards("".join(cards))
        case []:
            return "comment", 0, None
    raise Stud8Error("this game has no such action")


def _seat(player: str) -> int:
    return SEATS.get(player, MAX_PLAYERS)


def _cards(text: str) -> tuple[Card | None, ...]:
    try:
        return tuple([_CARDS[text[i : i + 2]] for i in range(0, len(text), 2)])
    except KeyError:
        return parse_partly_known(text)
