"""Checks of what a hand is made from."""

from collections.abc import Iterable, Mapping, Set
from itertools import chain, islice
from typing import Any, SupportsIndex, TypeAlias

from stud8.arguments import integer
from stud8.cards.text import Card, CardsLike, known, parse_cards, parse_partly_known
from stud8.errors import Stud8Error
from stud8.limits import MAX_PLAYERS, MAX_STACK
from stud8.rules.config import Rules

DEFAULT_DEPTH = 50  # big bets
_MOST_ODD = 10**9  # a room may count in units far larger than ours

Cards = tuple[Card | None, ...]
Stacks: TypeAlias = SupportsIndex | Iterable[SupportsIndex] | None


def by_seat(name: str, values: Any) -> tuple[Any, ...]:
    if type(values) in (list, tuple) and len(values) <= MAX_PLAYERS:
        return tuple(values)
    if isinstance(values, str | bytes | Mapping | Set) or not isinstance(values, Iterable):
        raise TypeError(f"{name} must be a sequence by seat, not {type(values).__name__}")
    items = tuple(islice(values, MAX_PLAYERS + 1))
    if len(items) > MAX_PLAYERS:
        raise Stud8Error(f"too many {name}: a hand has 2 to {MAX_PLAYERS} players")
    return items


def rules_or_default(rules: Rules | None) -> Rules:
    if not isinstance(rules, Rules | None):
        raise TypeError(f"rules must be a Rules, not {type(rules).__name__}")
    return rules or Rules()


def stacks_or_default(stacks: Stacks, players: int, rules: Rules) -> tuple[int, ...]:
    """Each player's chips, from a number for each, one for all, or none."""
    stacks = DEFAULT_DEPTH * rules.big_bet if stacks is None else stacks
    depths = by_seat("stacks", stacks) if isinstance(stacks, Iterable) else (stacks,) * players
    if len(depths) != players:
        raise Stud8Error(f"there are {players} players but {len(depths)} stacks")
    return tuple(integer("a stack", depth, 1, MAX_STACK) for depth in depths)


def cards_by_seat(
    cards: Iterable[CardsLike] | None, community: Any, players: int
) -> tuple[list[Cards], Cards]:
    """Each seat's cards, and the community card or nothing, with no card twice."""
    texts = [""] * players if cards is None else by_seat("cards", cards)
    if len(texts) != players:
        raise Stud8Error(f"there are {players} stacks but cards for {len(texts)}: give '' for none")
    hands = [parse_partly_known(text) for text in texts]
    for seat, hand in enumerate(hands):
        if len(hand) > 7:
            raise Stud8Error(f"seat {seat} is given {len(hand)} cards, but a player gets 7 at most")
    shared: Cards = ()
    if community is not None:
        shared = parse_partly_known(community if isinstance(community, Iterable) else [community])
        if len(shared) > 1:
            raise Stud8Error(f"there is one community card at most, not {len(shared)}")
    parse_cards(known(chain(*hands, shared)))  # which refuses a repeat
    return hands, shared


def checked_odd_chips(odd_chips: Iterable[int], players: int) -> list[int]:
    """A number for each of the eight seats."""
    chips = [integer("an odd chip", chip, -_MOST_ODD, _MOST_ODD) for chip in odd_chips]
    if sum(chips) or any(chips[players:]) or len(chips) > MAX_PLAYERS:
        raise Stud8Error("odd chips can only move among the players")
    return chips + [0] * (MAX_PLAYERS - len(chips))
