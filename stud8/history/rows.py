"""Real hands as the rows that `simulate` gives for its own."""

from collections.abc import Iterable
from itertools import chain, islice
from typing import TYPE_CHECKING, Any

from stud8.engine.hand import Hand
from stud8.errors import Stud8Error
from stud8.history.copies import Copies
from stud8.history.record import Record, as_record
from stud8.limits import MAX_ROWS
from stud8.table.rows import Sheet

if TYPE_CHECKING:
    from numpy.typing import NDArray

_BATCH = 1024  # records in memory at a time


def rows(records: Iterable[Record | Hand]) -> "dict[str, NDArray[Any]]":
    """The columns of `simulate(rows=True)`, with a row for each player in each hand.

    `hand` counts the hands from 0: one that comes twice counts once, with all its known cards.
    `bot` counts the players' names as they first appear. The other new columns are `name`, and the
    record's `id` and `currency` ("" if it has none), `money` and `scale`. A hand with no known
    result isn't `settled`, and has zeros for the chips paid and won.
    """
    import numpy as np

    if isinstance(records, str | bytes) or not isinstance(records, Iterable):
        kind = type(records).__name__
        raise TypeError(f"records must be an iterable of Record, as `read` gives, not {kind}")
    players: dict[str, int] = {}
    sheets, size, news = [Sheet(0)], 0, Copies().news(map(as_record, records))
    places: dict[int, range] = {}  # the rows of each hand's latest record
    labels: dict[int, tuple[str, str, str, int]] = {}
    while batch := list(islice(news, _BATCH)):
        if size + (more := sum(len(record.names) for _, record in batch)) > MAX_ROWS:
            raise Stud8Error(f"at most {MAX_ROWS:,} rows fit: take the records a part at a time")
        sheets.append(Sheet(more))
        for number, record in batch:
            bots = [players.setdefault(name, len(players)) for name in record.names]
            sheets[-1].add(record.hand, number, bots)
            places[number] = range(size, size := size + len(bots))
            labels[number] = record.id or "", record.currency or "", record.money, record.scale
    kept = np.fromiter(chain.from_iterable(places.values()), np.intp)
    columns = {
        name: np.concatenate([sheet.columns.pop(name) for sheet in sheets])[kept]
        for name in list(sheets[0].columns)
    }
    columns["name"] = np.array(list(players), object)[columns["bot"]]
    for n, name in enumerate(("id", "currency", "money", "scale")):
        by_hand = [label[n] for label in labels.values()]
        columns[name] = np.array(by_hand, np.int64 if name == "scale" else object)[columns["hand"]]
    return columns
