"""From files to records: finds the hands, tells their format, and has each one checked."""

import os
import sys
import warnings
from collections.abc import Callable, Iterable, Iterator
from contextlib import nullcontext, suppress
from itertools import chain, islice
from pathlib import Path
from traceback import walk_stack
from typing import IO, TypeAlias, TypeVar

from stud8.arguments import brief
from stud8.errors import Stud8Error
from stud8.files import open_to_read
from stud8.history.checking import Replay
from stud8.history.decoding import check_encoding, text_blocks
from stud8.history.phh import PhhHand
from stud8.history.record import FileName, Record
from stud8.history.sites.bring_ins import with_bring_ins
from stud8.history.splitting import UNKNOWN_SITE, Passage, Unread, passages
from stud8.history.toml import NotToml
from stud8.history.transcript import Fault
from stud8.table.narration import plain

Source: TypeAlias = str | os.PathLike[str] | IO[bytes] | IO[str]
_S = TypeVar("_S", bound=Source)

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
    source: Source | list[Source],
    *,
    on_error: Callable[[HistoryError], object] | None = None,
    encoding: str | None = None,
) -> "Reader":
    """The Stud Hi/Lo hands of a file, an open file, a folder and its subfolders, or a list.

    The content tells the format: PHH, PokerStars, Full Tilt, Winning (ACR), Winamax, KingsClub or
    Bovada. Unless `encoding` names one, it tells that too: UTF-8, UTF-16, or with a warning,
    Windows-1252, 1251 or 1250.

    Every hand is played through the engine, and only those that agree with it come out. Each of the
    others goes to `on_error` as a `HistoryError`, and the reading goes on unless that raises. The
    default is a warning.

    A file that can't be read at all raises at once; in a folder or a list, it too goes to
    `on_error`. The rest is read as the hands are taken, so an open file must stay open until then.
    """
    return Reader(source, on_error=on_error, encoding=encoding)


class Reader(Iterator[Record]):
    """What `read` returns: an iterator of `Record` that counts what it finds."""

    _left_alone: tuple[str | Path, ...] = ()  # in folders, such as a command's own output

    def __init__(
        self,
        source: Source | list[Source],
        *,
        on_error: Callable[[HistoryError], object] | None = None,
        encoding: str | None = None,
    ) -> None:
        if on_error is not None and not callable(on_error):
            raise TypeError(f"on_error must be callable, not {type(on_error).__name__}")
        if encoding is not None:
            check_encoding(encoding)
        self.verified = 0
        """The hands so far that passed their check, copies included."""
        self.failed = 0
        """The hands so far that are damaged or false."""
        self.unreadable = 0
        """The files so far that could not be read."""
        self.skipped = 0
        """The hands so far that are of other games, or that the site cancelled."""
        self.ignored: list[str] = []
        """The files of a folder so far that hold no hand history."""
        self._on_error, self._encoding = on_error, encoding
        self._guessed: set[str] = set()
        self._hands = self._each(source) if isinstance(source, list) else self._opened(source)

    def __next__(self) -> Record:
        while not isinstance(found := next(self._hands), Record):
            if found is None:
                self.skipped += 1
                continue
            self.failed += found.id is not None
            self.unreadable += found.id is None
            if self._on_error:
                self._on_error(found)
            else:
                warnings.warn(str(found), stacklevel=2)
        self.verified += 1
        return found

    def _each(self, sources: list[Source]) -> "_Found":
        for source in self._in_turn(sources):
            is_empty = True
            try:
                for found in self._opened(source):
                    is_empty = False
                    yield found
                if is_empty:
                    yield HistoryError(_name_of(source), None, "there are no hands here")
            except (HistoryError, OSError) as error:
                yield _unreadable(_name_of(source), error)

    def _in_turn(self, sources: Iterable[_S]) -> Iterable[_S]:
        """Where a reader may look at the files that are to come."""
        return sources

    def _opened(self, source: Source) -> "_Found":
        if isinstance(source, str | os.PathLike):
            name = os.fsdecode(source)
            return self._folder(Path(name)) if os.path.isdir(name) else self._file(name)
        if not hasattr(source, "read"):
            raise TypeError(f"source must be a path or an open file, not {type(source).__name__}")
        return self._file(source)

    def _folder(self, folder: Path) -> "_Found":
        for path in self._in_turn(_files_in(folder, self._left_alone)):
            try:
                yield from self._file(str(path))
            except (HistoryError, OSError) as error:
                if isinstance(error, _NoHistory) and path.suffix.lower() not in (".phh", ".phhs"):
                    self.ignored.append(str(path))
                else:
                    yield _unreadable(str(path), error)

    def _file(self, source: str | IO[bytes] | IO[str]) -> "_Found":
        """Looks at the start at once, so that a file that is no history is refused at once."""
        found, name = self._passages(source), _name_of(source)
        first = list(islice(found, 2))
        match first:
            case [Unread(line, cause)]:
                raise HistoryError(name, line, cause or UNKNOWN_SITE)
            case [PhhHand(id=None, values=NotToml() as fault) as hand]:
                raise HistoryError(name, hand.line_of(fault), str(fault))
        return _records(with_bring_ins(chain(first, found)), name)

    def _passages(self, source: str | IO[bytes] | IO[str]) -> Iterator[Passage | Unread]:
        name, guesses, is_blank, is_empty = _name_of(source), list[str](), True, True

        def watched(blocks: Iterator[str]) -> Iterator[str]:
            nonlocal is_blank
            for block in blocks:
                is_blank = is_blank and not block.strip()
                yield block

        with open_to_read(source) if isinstance(source, str) else nullcontext(source) as file:
            try:
                for passage in passages(watched(text_blocks(file, self._encoding, guesses.append))):
                    if guesses:
                        self._note_guess(name, guesses.pop())
                    is_empty = False
                    yield passage
            except UnicodeError as error:  # of the caller's codec, or a file he opened as text
                raise HistoryError(name, None, f"the text can't be decoded: {error}") from None
        if is_empty and not is_blank:
            raise _NoHistory(name, None, f"this is no hand history in {_FORMATS}")

    def _note_guess(self, name: str, encoding: str) -> None:
        if encoding not in self._guessed:
            self._guessed.add(encoding)
            self._tell_guess(f"{plain(name)} is not Unicode, and is read as {encoding}")

    def _tell_guess(self, guess: str) -> None:
        remedy = "If names look wrong, give another encoding=, such as 'cp1251'"
        frames = enumerate(walk_stack(sys._getframe()), 1)
        callers = (n for n, (frame, _) in frames if frame.f_globals is not globals())
        warnings.warn(f"{guess}. {remedy}", UnicodeWarning, stacklevel=next(callers, 1))


_Found: TypeAlias = Iterator[Record | HistoryError | None]  # None for a hand that is skipped


def with_ids(hands: _Found, ids: Iterable[str]) -> _Found:
    """Only these hands, sound or not, and the faults of whole files, which may have held them."""
    wanted, seen = {id.strip().lstrip("#") for id in ids}, set[str | None]()
    for found in hands:
        if found and (found.id is None or found.id in wanted):
            seen.add(found.id)
            yield found
    if missing := [id for id in sorted(wanted) if id not in seen]:
        raise Stud8Error(f"no hand of Stud Hi/Lo here has the id {brief(missing[0])}")


def _files_in(folder: Path, but: Iterable[str | Path]) -> Iterator[Path]:
    """What `read` opens in a folder, in order. Links are followed, and nothing comes twice.

    A subfolder that can't be listed and a link that leads nowhere come too, to be reported.
    """
    seen, waiting = set(map(os.path.realpath, but)), [folder]
    while waiting:
        if (real := os.path.realpath(path := waiting.pop())) in seen:
            continue
        seen.add(real)
        try:
            waiting += sorted((p for p in path.iterdir() if p.name[0] != "."), reverse=True)
        except OSError:
            if os.path.isfile(real) or os.path.isdir(real) or not os.path.exists(real):
                yield path


def _name_of(source: Source) -> str:
    if isinstance(source, str | os.PathLike):
        return os.fsdecode(source)
    return str(getattr(source, "name", "<input>"))


def _unreadable(name: str, error: HistoryError | OSError) -> HistoryError:
    if isinstance(error, HistoryError):
        return error
    return HistoryError(name, None, error.strerror or str(error))


def _records(found: Iterator[Passage | Unread], name: str) -> _Found:
    try:
        for passage in found:
            if not isinstance(passage, Unread):
                yield _checked(passage, name)
            elif passage.cause:
                yield HistoryError(name, passage.line, passage.cause)
            else:
                yield HistoryError(name, passage.line, "the start of this hand is missing", "")
    except (HistoryError, OSError) as error:
        yield _unreadable(name, error)


def _checked(passage: Passage, name: str) -> Record | HistoryError | None:
    replay, id = None, passage.id or ""
    try:
        if (transcript := passage.transcript()) is None:
            return None
        id = transcript.id = transcript.id or FileName(plain(Path(name).stem))
        replay = Replay(transcript)
        replay.check()
        return replay.record()
    except Stud8Error as error:
        fault = error if isinstance(error, Fault) else Fault(None, str(error))
    line, id = passage.line_of(fault), fault.id or id
    with suppress(Stud8Error):
        return HistoryError(name, line, str(fault), id, replay.record() if replay else None)
    return HistoryError(name, line, str(fault), id)
