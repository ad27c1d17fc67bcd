"""From files to records: finds the hands, tells their format, and has each one checked."""

import os
import warnings
from collections.abc import Callable, Iterator
from contextlib import nullcontext, suppress
from itertools import chain, islice
from pathlib import Path
from typing import IO, TypeAlias

from stud8.errors import Stud8Error
from stud8.history.checking import Replay
from stud8.history.decoding import check_encoding, text_blocks
from stud8.history.phh import PhhHand
from stud8.history.record import Record
from stud8.history.splitting import UNKNOWN_SITE, Unread, passages
from stud8.history.toml import NotToml
from stud8.history.transcript import Fault, Passage
from stud8.table.narration import plain

Source: TypeAlias = str | os.PathLike[str] | IO[bytes] | IO[str]

_FORMATS = "PHH, or from PokerStars, Full Tilt, Winning (ACR), Winamax, KingsClub or Bovada"


class HistoryError(Stud8Error):
    """A hand that is damaged or fails its check, or a whole file that can't be read."""

    def __init__(
        self,
        file: str,
        line: int | None,
        cause: str,
        id: str | None = None,
        record: Record | None = None,
    ) -> None:
        super().__init__(file, line, cause, id, record)
        self.file, self.line, self.cause = file, line, cause
        self.id = id
        """The hand's id, which is "" if that is lost too. None if the whole file is at fault."""
        self.record = record
        """The hand as far as the engine could follow it, or None if it couldn't be dealt."""

    def __str__(self) -> str:
        place = self.file if self.line is None else f"{self.file}:{self.line}"
        return plain(f"{place}: {f'hand {self.id}: ' if self.id else ''}{self.cause}")


class _NoHistory(HistoryError):
    """A file with no hand in it, which is no error in a folder."""


def read(
    source: Source,
    *,
    on_error: Callable[[HistoryError], object] | None = None,
    encoding: str | None = None,
) -> "Reader":
    """The Stud Hi/Lo hands of a file, an open file, or a folder and its subfolders.

    The content tells the format: PHH, PokerStars, Full Tilt, Winning (ACR), Winamax, KingsClub or
    Bovada. It also tells UTF-8, UTF-16 and Windows-1252 apart, unless `encoding` names one.

    Every hand is played through the engine, and only those that agree with it come out. Each of the
    others goes to `on_error` as a `HistoryError`, and the reading goes on unless that raises. The
    default is a warning.

    A file that can't be read at all raises at once; in a folder, it too goes to `on_error`. The
    rest is read as the hands are taken, so an open file must stay open until then.
    """
    return Reader(source, on_error=on_error, encoding=encoding)


class Reader(Iterator[Record]):
    """What `read` returns: an iterator of `Record` that counts what it passes over."""

    def __init__(
        self,
        source: Source,
        *,
        on_error: Callable[[HistoryError], object] | None = None,
        encoding: str | None = None,
    ) -> None:
        if on_error is not None and not callable(on_error):
            raise TypeError(f"on_error must be callable, not {type(on_error).__name__}")
        if encoding is not None:
            check_encoding(encoding)
        self.skipped = 0
        """The hands so far that are of other games, or that the site cancelled."""
        self.ignored: list[str] = []
        """The files of a folder so far that hold no hand history."""
        self._on_error, self._encoding = on_error, encoding
        if isinstance(source, str | os.PathLike):
            name = os.fsdecode(source)
            self._hands = self._folder(name) if os.path.isdir(name) else _file(name, name, encoding)
        elif hasattr(source, "read"):
            self._hands = _file(source, str(getattr(source, "name", "<input>")), encoding)
        else:
            raise TypeError(f"source must be a path or an open file, not {type(source).__name__}")

    def __next__(self) -> Record:
        while not isinstance(found := next(self._hands), Record):
            if found is None:
                self.skipped += 1
            elif self._on_error:
                self._on_error(found)
            else:
                warnings.warn(str(found), stacklevel=2)
        return found

    def _folder(self, folder: str | os.PathLike[str]) -> "_Found":
        try:
            paths = sorted(Path(folder).iterdir())
        except OSError as error:
            yield HistoryError(str(folder), None, error.strerror or str(error))
            return
        for path in paths:
            try:
                if path.name.startswith("."):
                    continue
                if path.is_file():
                    yield from _file(str(path), str(path), self._encoding)
                elif path.is_dir() and not path.is_symlink():
                    yield from self._folder(path)
            except HistoryError as error:
                if isinstance(error, _NoHistory) and path.suffix.lower() not in (".phh", ".phhs"):
                    self.ignored.append(str(path))
                else:
                    yield error
            except OSError as error:
                yield HistoryError(str(path), None, error.strerror or str(error))


_Found: TypeAlias = Iterator[Record | HistoryError | None]  # None for a hand that is skipped


def _file(source: str | IO[bytes] | IO[str], name: str, encoding: str | None) -> _Found:
    """Looks at the start at once, so that a file that is no history is refused at once."""
    found = _passages(source, name, encoding)
    first = list(islice(found, 2))
    match first:
        case [Unread(line, cause)]:
            raise HistoryError(name, line, cause or UNKNOWN_SITE)
        case [PhhHand(id=None, values=NotToml() as fault) as hand]:
            raise HistoryError(name, hand.line_of(fault), str(fault))
    return _records(chain(first, found), name)


def _passages(
    source: str | IO[bytes] | IO[str], name: str, encoding: str | None
) -> Iterator[Passage | Unread]:
    is_blank = is_empty = True

    def watched(blocks: Iterator[str]) -> Iterator[str]:
        nonlocal is_blank
        for block in blocks:
            is_blank = is_blank and not block.strip()
            yield block

    with open(source, "rb") if isinstance(source, str) else nullcontext(source) as file:
        try:
            for passage in passages(watched(text_blocks(file, encoding))):
                is_empty = False
                yield passage
        except UnicodeError as error:  # from a file that the caller opened as text, or his codec
            raise HistoryError(name, None, f"the text can't be decoded: {error}") from None
    if is_empty and not is_blank:
        raise _NoHistory(name, None, f"this is no hand history in {_FORMATS}")


def _records(found: Iterator[Passage | Unread], name: str) -> _Found:
    try:
        for passage in found:
            if not isinstance(passage, Unread):
                yield _checked(passage, name)
            elif passage.cause:
                yield HistoryError(name, passage.line, passage.cause)
            else:
                yield HistoryError(name, passage.line, "the start of this hand is missing", "")
    except HistoryError as error:
        yield error
    except OSError as error:
        yield HistoryError(name, None, error.strerror or str(error))


def _checked(passage: Passage, name: str) -> Record | HistoryError | None:
    replay, id = None, passage.id or ""
    try:
        if (transcript := passage.transcript()) is None:
            return None
        id = transcript.id = transcript.id or plain(Path(name).stem)
        replay = Replay(transcript)
        replay.check()
        return replay.record()
    except Stud8Error as error:
        fault = error if isinstance(error, Fault) else Fault(None, str(error))
    line, id = passage.line_of(fault), fault.id or id
    with suppress(Stud8Error):
        return HistoryError(name, line, str(fault), id, replay.record() if replay else None)
    return HistoryError(name, line, str(fault), id)
