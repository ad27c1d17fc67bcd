"""Real hands as the rows that `simulate` gives for its own."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import TYPE_CHECKING, Any

from stud8.engine.hand import Hand
from stud8.errors import Stud8Error
from stud8.history.record import Record
from stud8.limits import MAX_ROWS
from stud8.table.rows import Sheet

if TYPE_CHECKING:
    from numpy.typing import NDArray

_BATCH = 1024  # records in memory at a time


def rows(records: Iterable[Record | Hand]) -> "dict[str, NDArray[Any]]":
    """The columns of `simulate(rows=True)`, with a row for each player in each hand.

    `hand` counts the records from 0, and `bot` counts the players' names as they first appear.
    Three more columns hold text: `name`, and the record's `id` and `currency`, "" if it has none.
    A hand with no known result isn't `settled`, and has zeros for the chips paid and won.
    """
    import numpy as np

    if isinstance(records, str | bytes) or not isinstance(records, Iterable):
        kind = type(records).__name__
        raise TypeError(f"records must be an iterable of Record, as `read` gives, not {kind}")
    numbers: dict[str, int] = {}
    sheets, ids, currencies, size = [Sheet(0)], list[str](), list[str](), 0
    for batch in _batches(records):
        more = sum(len(record.names) for record in batch)
        if (size := size + more) > MAX_ROWS:
            raise Stud8Error(f"at most {MAX_ROWS:,} rows fit: take the records a part at a time")
        sheets.append(Sheet(more))
        for record in batch:
            players = [numbers.setdefault(name, len(numbers)) for name in record.names]
            sheets[-1].add(record.hand, len(ids), players)
            ids.append(record.id or "")
            currencies.append(record.currency or "")
    columns = {
        name: np.concatenate([sheet.columns[name] for sheet in sheets])
        for name in sheets[0].columns
    }
    return columns | {
        "name": np.array(list(numbers), object)[columns["bot"]],
        "id": np.array(ids, object)[columns["hand"]],
        "currency": np.array(currencies, object)[columns["hand"]],
    }


def _batches(records: Iterable[Record | Hand]) -> Iterator[list[Record]]:
    checked = map(_as_record, records)
    while batch := list(islice(checked, _BATCH)):
        yield batch


def _as_record(item: Record | Hand) -> Record:
    if not isinstance(item, Record | Hand):
        raise TypeError(f"only a Record or a Hand has rows, not {type(item).__name__}")
    return item if isinstance(item, Record) else Record(item)
