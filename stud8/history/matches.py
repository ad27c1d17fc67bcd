"""Saves the hands of a match as they are played."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from itertools import count

from stud8.engine.hand import Hand
from stud8.history.record import PLAY_MONEY, Record, distinct
from stud8.history.writing import adding, as_phh
from stud8.table.narration import plain


@contextmanager
def saving_match(path: str, bots: Iterable[str]) -> Iterator[Callable[[Hand], None]]:
    """An `on_hand` that saves each hand under its number, with the bots' names in their seats."""
    names, numbers = distinct(map(plain, bots)), count()

    def on_hand(hand: Hand) -> None:
        number = next(numbers)
        players = [names[(seat - number) % len(names)] for seat in range(len(names))]
        record = Record(hand, names=players, id=number, currency="USD", extras={PLAY_MONEY: True})
        add(as_phh(record))

    with adding(path) as add:
        yield on_hand
