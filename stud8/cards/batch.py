"""Evaluates whole arrays of hands."""

from typing import Any, NoReturn, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from stud8.arguments import thread_count
from stud8.cards.evaluator import evaluate_rows, high_value
from stud8.cards.text import parse_cards
from stud8.errors import Stud8Error
from stud8.parallel import map_on_threads

Values: TypeAlias = tuple[NDArray[np.uint32], NDArray[np.uint8]]

_ROWS_PER_JOB = 1 << 19  # about as long as it takes to start a thread


def evaluate_many(
    hands: ArrayLike, *, out: Values | None = None, threads: int | None = None
) -> Values:
    """The high values (uint32) and low values (uint8) of many hands.

    `hands` is either masks of 1 to 7 cards, with shape (n,) and dtype uint64, or cards, with shape
    (n, 5), (n, 6) or (n, 7) and any integer dtype. `out` is a pair of arrays to fill and return;
    every hand is checked before they are touched. `threads` defaults to one for each core.
    """
    array = _hands_array(hands)
    threads = thread_count(threads)
    if out is None:
        out = np.empty(len(array), np.uint32), np.empty(len(array), np.uint8)
        _run(array, out, threads)
        return out
    highs, lows = _checked_out(out, len(array))
    if all(part.flags.carray and not np.may_share_memory(part, array) for part in out):
        _run(array, None, threads)
        _run(array, out, threads)
    else:
        highs[:], lows[:] = evaluate_many(array, threads=threads)
    return highs, lows


def integer_array(name: str, given: ArrayLike) -> NDArray[Any]:
    """One that is empty may be of any type, as an empty list makes floats."""
    try:
        array = np.asarray(given)
    except ValueError as error:
        raise Stud8Error(f"the rows of {name} don't form an array: {error}") from None
    if array.dtype.kind not in "iu" and array.size:
        raise TypeError(f"{name} must be an array of integers, not of {array.dtype}")
    return array


def _hands_array(hands: ArrayLike) -> NDArray[Any]:
    array = integer_array("hands", hands)
    array = array.astype(array.dtype.newbyteorder("="), copy=False)
    if array.ndim == 1 and array.dtype != np.uint64:
        raise TypeError(
            f"masks must have dtype uint64, not {array.dtype}; "
            "for one hand of cards, pass a row of a two-dimensional array"
        )
    if array.ndim != 1 and array.shape[1:] not in ((5,), (6,), (7,)):
        raise Stud8Error(
            f"hands must be masks of shape (n,) or cards of shape (n, 5 to 7), not {array.shape}"
        )
    return array


def _checked_out(out: Values, rows: int) -> Values:
    if not isinstance(out, tuple | list) or len(out) != 2:
        raise TypeError("out must be a pair of arrays: (highs, lows)")
    for name, part, dtype in zip(("highs", "lows"), out, ("uint32", "uint8"), strict=True):
        if not isinstance(part, np.ndarray) or part.dtype != dtype:
            raise TypeError(f"the {name} in out must be an array of dtype {dtype}")
        if part.shape != (rows,):
            raise Stud8Error(f"the {name} in out must have shape ({rows},), not {part.shape}")
        if not part.flags.writeable:
            raise Stud8Error(f"the {name} in out are read-only")
    if np.shares_memory(out[0], out[1]):
        raise Stud8Error("the highs and the lows in out overlap")
    return out


def _run(array: NDArray[Any], out: Values | None, threads: int) -> None:
    def job(start: int) -> None:
        rows = slice(start, start + _ROWS_PER_JOB)
        results = (out[0][rows], out[1][rows]) if out else ()
        if (bad := evaluate_rows(array[rows], *results)) >= 0:
            _refuse(array, start + bad)

    starts = range(0, len(array), _ROWS_PER_JOB)
    for _ in map_on_threads(job, starts, min(threads, len(starts)) or 1):
        pass


def _refuse(array: NDArray[Any], row: int) -> NoReturn:
    try:
        high_value(array[row]) if array.ndim == 1 else parse_cards(array[row])
    except Stud8Error as error:
        raise Stud8Error(f"row {row}: {error}") from None
    raise Stud8Error(f"row {row} changed while it was being read")
