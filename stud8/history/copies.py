"""Tells the copies of a hand from hands that only share its number, and merges what they know.

Copies have the same id, players, stacks and door cards, and agree on the other cards, the actions
and the result as far as both go. A hand with no id is never taken for another.
"""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from stud8.engine.hand import Hand
from stud8.engine.internal import recorded_exceptions, recorded_hand, shown_seats
from stud8.errors import Stud8Error
from stud8.history.record import FileName, Record, mucked_seats, settled_pots

_UNKNOWN = 255
_DOWN = (0, 1, 6)


class _Known(NamedTuple):
    """What is known of a hand, in a tenth of the memory of its record."""

    cards: bytes  # seven for each seat
    unordered: tuple[int, ...]
    hero: int | None
    actions: bytes
    result: int | None  # a hash of the payoffs

    def own(self, seat: int) -> bytes:
        return self.cards[7 * seat : 7 * seat + 7]

    def trust(self, seat: int) -> tuple[bool, int, bool]:
        """Only the player's own history is sure to have his down cards in the order dealt."""
        return seat not in self.unordered, -self.own(seat).count(_UNKNOWN), seat == self.hero


class Copies:
    """Numbers hands from 0 as they come, and gives a copy the number of its hand."""

    def __init__(self) -> None:
        self._hands: list[_Known | None] = []
        self._numbers: dict[int, tuple[int, ...]] = {}  # by a hash of what copies have alike

    def news(self, records: Iterable[Record]) -> Iterator[tuple[int, Record]]:
        """Each hand with its number, and again whenever a copy adds to it."""
        return ((number, best) for number, best in map(self.add, records) if best)

    def add(self, record: Record) -> tuple[int, Record | None]:
        """The hand's number, and the record that now stands for it, unless an earlier one does."""
        keys = _keys(record)
        known = _known(record) if keys else None
        for number in (number for key in keys for number in self._numbers.get(key, ())):
            earlier = self._hands[number]
            if earlier and known and (both := _joined(earlier, known)):
                is_whole = (known.actions, known.result) == (both.actions, both.result)
                if both == earlier or not is_whole:
                    return number, None
                self._hands[number] = both
                return number, _informed(record, both)
        number = len(self._hands)
        self._hands.append(known)
        for key in keys:
            self._numbers[key] = (*self._numbers.get(key, ()), number)
        return number, record


def _keys(record: Record) -> list[int]:
    if not record.id:
        return []
    hand = record.hand
    doors = tuple([own[2] for own in hand.cards])
    table = record.names, hand.starting_stacks, doors, record.currency
    ids = [record.id, ""] if isinstance(record.id, FileName) else [record.id]
    return [hash((id, table)) for id in ids]


def _known(record: Record) -> _Known:
    hand = record.hand
    seats = (bytes([_UNKNOWN if card is None else card for card in own]) for own in hand.cards)
    return _Known(
        b"".join([own.ljust(7, b"\xff") for own in seats]),
        record.unordered,
        None if record.hero is None else record.names.index(record.hero),
        bytes(hand.actions),
        _result(hand),
    )


def _result(hand: Hand) -> int | None:
    with suppress(Stud8Error):
        return hash(repr(hand.payoffs))  # as numbers, -1 and -2 would hash alike
    return None


def _joined(first: _Known, second: _Known) -> _Known | None:
    """What two copies know between them, or None if they are different hands."""
    if first == second:
        return first
    shorter, actions = sorted((first.actions, second.actions), key=len)
    results = {first.result, second.result} - {None}
    if not actions.startswith(shorter) or len(results) > 1:
        return None
    cards, unordered = bytearray(), []
    for seat in range(len(first.cards) // 7):
        better, other = sorted((first, second), key=lambda copy: copy.trust(seat), reverse=True)
        own = bytearray(better.own(seat))
        is_ordered = seat not in better.unordered
        for place, card in enumerate(other.own(seat)):
            places = (place, *_DOWN) if place in _DOWN else (place,)
            if card == _UNKNOWN or any(own[each] == card for each in places):
                continue
            if not (free := [each for each in places if own[each] == _UNKNOWN]):
                return None
            own[free[0]] = card
            is_ordered &= place not in _DOWN or seat not in other.unordered
        cards += own
        unordered += [] if is_ordered else [seat]
    if len(set(seen := cards.replace(b"\xff", b""))) < len(seen):
        return None
    hero = second.hero if first.hero is None else first.hero
    return _Known(bytes(cards), tuple(unordered), hero, actions, next(iter(results), None))


def _informed(record: Record, known: _Known) -> Record:
    """The record with the other copies' cards. One that was mucked unseen still wins nothing."""
    hand, mucked = record.hand, mucked_seats(record.hand)
    cards = [
        [None if card == _UNKNOWN else card for card in known.own(seat)[: len(own)]]
        for seat, own in enumerate(hand.cards)
    ]
    forfeited, odd_chips = recorded_exceptions(hand)
    for gave_up in forfeited, {*forfeited, *mucked}:
        informed = recorded_hand(
            hand.rules,
            hand.starting_stacks,
            cards,
            community=hand.community,
            actions=hand.actions,
            rake=[pot.rake for pot in settled_pots(hand) if not hand.rules.rake],
            openers={street: seat for street, seat, _ in reversed(hand.moves)},
            mucked=mucked,
            forfeited=gave_up,
            odd_chips=odd_chips,
        )
        if _result(hand) in (None, _result(informed)):
            break
    for seat in shown_seats(hand):
        informed.show(seat)
    hero = None if known.hero is None else record.names[known.hero]
    return replace(record, hand=informed, unordered=known.unordered, hero=hero)
