"""Reads many files on several cores, and gives just what one core would, in the same order."""

import os
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Executor, Future
from typing import IO, TypeAlias, TypeVar

import click

from stud8.arguments import thread_count
from stud8.cli._workers import workers
from stud8.history.reading import HistoryError, Reader, Source
from stud8.history.record import Record

_S = TypeVar("_S", bound=Source)
_Whole: TypeAlias = tuple[list[Record | HistoryError | None], set[str]]  # and encodings guessed

_WORTH_WORKERS = 2**19  # bytes, which take about as long to read as a process does to start
_LARGEST = 2**22  # of a file that is read ahead, since its hands all wait in memory
_MOST_PROCESSES = 8  # more would only wait for this one to take their hands


class ReaderAhead(Reader):
    """Once it has met enough files, other processes read those that are to come."""

    _pool: Executor | None = None
    _processes = _bytes_met = 0
    _coming: Future[_Whole] | None = None  # for the file whose turn it is

    def _in_turn(self, sources: Iterable[_S]) -> Iterator[_S]:
        waiting = deque[tuple[_S, Future[_Whole] | None]]()
        for source in sources:
            is_path = isinstance(source, str | os.PathLike)
            waiting.append((source, self._start(str(source)) if is_path else None))
            if len(waiting) > 2 * self._processes:
                due, self._coming = waiting.popleft()
                yield due
        for due, self._coming in waiting:
            yield due

    def _start(self, name: str) -> Future[_Whole] | None:
        if not os.path.isfile(name) or (size := os.path.getsize(name)) > _LARGEST:
            return None
        if not self._pool and self._bytes_met > _WORTH_WORKERS and thread_count(None) > 1:
            self._processes = min(thread_count(None), _MOST_PROCESSES)
            pool = workers(self._processes, None)
            self._pool, _ = click.get_current_context().with_resource(pool)
        self._bytes_met += size
        return self._pool.submit(_whole, name, self._encoding) if self._pool else None

    def _file(self, source: str | IO[bytes] | IO[str]) -> Iterator[Record | HistoryError | None]:
        if self._coming is None:
            return super()._file(source)
        found, guesses = self._coming.result()
        for encoding in guesses:
            self._note_guess(str(source), encoding)
        return iter(found)


class _Silent(Reader):
    def _tell_guess(self, guess: str) -> None:
        """The process that asked for the file will tell."""


def _whole(name: str, encoding: str | None) -> _Whole:
    reader = _Silent(name, encoding=encoding)
    return list(reader._hands), reader._guessed
