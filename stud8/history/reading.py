"""From files to records: finds the hands, tells their format, and has each one checked."""

import os
import re
import warnings
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import chain, islice
from pathlib import Path
from typing import IO, Protocol, TypeAlias

from charset_normalizer import from_bytes

from stud8.errors import Stud8Error
from stud8.history import phh, site_hands, sites
from stud8.history.checking import Replay
from stud8.history.record import Record
from stud8.history.transcript import Fault, Passage, Transcript
from stud8.limits import MAX_HISTORY_BYTES
from stud8.table.narration import plain

Source: TypeAlias = str | os.PathLike[str] | IO[bytes] | IO[str]

# How a site numbers a hand, in one byte for each letter and in two. Hands that the chosen encoding
# garbles would otherwise be passed over in silence.
_ID = re.compile(rb"(?:Hand|Game) #\d")
_WIDE_ID = re.compile(rb"\0 \0#\0\d")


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


class _Format(Protocol):
    def parse(self, passage: Passage) -> Transcript | None: ...
    def line_of(self, passage: Passage, fault: Fault) -> int: ...


def read(source: Source, *, on_error: Callable[[HistoryError], object] | None = None) -> "Reader":
    """The Stud Hi/Lo hands of a file, an open file, or a folder and its subfolders.

    The content tells the format: PHH, PokerStars or Full Tilt. Every hand is played through the
    engine, and only those that agree with it come out. Each of the others goes to `on_error` as a
    `HistoryError`, and the reading goes on unless that raises. The default is a warning.

    A file that can't be read at all raises at once; in a folder, it too goes to `on_error`.
    """
    return Reader(source, on_error=on_error)


class Reader(Iterator[Record]):
    """What `read` returns: an iterator of `Record` that counts what it passes over."""

    def __init__(
        self, source: Source, *, on_error: Callable[[HistoryError], object] | None = None
    ) -> None:
        if on_error is not None and not callable(on_error):
            raise TypeError(f"on_error must be callable, not {type(on_error).__name__}")
        self.skipped = 0
        """The hands so far that are of other games, or that the site cancelled."""
        self.ignored: list[str] = []
        """The files of a folder so far that hold no hand history."""
        self._on_error = on_error
        if isinstance(source, str | os.PathLike):
            is_folder = os.path.isdir(source)
            self._hands = self._folder(source) if is_folder else _file(os.fsdecode(source))
        elif hasattr(source, "read"):
            self._hands = _stream(source, str(getattr(source, "name", "<input>")))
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
                    yield from _file(str(path))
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


def _file(path: str) -> _Found:
    with open(path, "rb") as file:
        _check_size(os.fstat(file.fileno()).st_size, path)
        return _stream(file, path)


def _stream(file: IO[bytes] | IO[str], name: str) -> _Found:
    """Reads the text at once, so that a file that is no history is refused at once."""
    text = _text(file, name)
    header = next(sites.headers(text), None)
    if phh.SIGN.search(text, 0, header.start() if header else len(text)):
        passages = phh.passages(text)
        first = list(islice(passages, 2))
        if len(first) == 1 and first[0].id is None:
            return iter([_checked(first[0], name, phh, is_whole_file=True)])
        return (_checked(passage, name, phh) for passage in chain(first, passages))
    if header:
        hands = (_checked(passage, name, site_hands) for passage in sites.passages(text))
        return chain(hands, _stray_phh(text, name))
    if not text or text.isspace():
        return iter(())
    raise _NoHistory(name, None, "this is no hand history in PHH, or from PokerStars or Full Tilt")


def _stray_phh(text: str, name: str) -> Iterator[HistoryError]:
    """A site's reader would pass over PHH that was joined to its file, as it does over chat."""
    if stray := phh.SIGN.search(text):
        line = text.count("\n", 0, stray.start()) + 1
        yield HistoryError(name, line, "PHH in a site's history is not read: keep them apart", "")


def _text(file: IO[bytes] | IO[str], name: str) -> str:
    data = bytearray()
    while block := file.read(1 << 20):
        data += block.encode(errors="replace") if isinstance(block, str) else block
        _check_size(len(data), name)
    # A sample of one character leaves nothing to guess from, so the first codec that fits is taken.
    # With more, odd names make good UTF-8 look like Windows-1252.
    codecs = ["utf_8", "utf_16", "cp1252"]
    text = from_bytes(
        data, steps=1, chunk_size=1, threshold=100, cp_isolation=codecs, preemptive_behaviour=False
    ).best()
    if _WIDE_ID.search(data) and (not text or text.encoding != "utf_16" or _ID.search(data)):
        cause = "is cut in mid-character, lacks its byte order mark, or is joined to other text"
        raise HistoryError(name, None, f"this history in UTF-16 {cause}")
    if text is None:
        raise _NoHistory(name, None, "this is not text in UTF-8, UTF-16 or Windows-1252")
    return str(text).replace("\r\n", "\n").replace("\r", "\n")


def _check_size(size: int, name: str) -> None:
    if size > MAX_HISTORY_BYTES:
        limit = f"{MAX_HISTORY_BYTES:,} bytes"
        raise HistoryError(name, None, f"a history has at most {limit}: split this one")


def _checked(
    passage: Passage, name: str, format: _Format, *, is_whole_file: bool = False
) -> Record | HistoryError | None:
    replay, id = None, passage.id or ""
    try:
        if (transcript := format.parse(passage)) is None:
            return None
        id = transcript.id = transcript.id or plain(Path(name).stem)
        replay = Replay(transcript)
        replay.check()
        return replay.record()
    except Stud8Error as error:
        fault = error if isinstance(error, Fault) else Fault(None, str(error))
    line, id = format.line_of(passage, fault), fault.id or id
    if is_whole_file and isinstance(fault, phh.NotToml):
        raise HistoryError(name, line, str(fault))
    with suppress(Stud8Error):
        return HistoryError(name, line, str(fault), id, replay.record() if replay else None)
    return HistoryError(name, line, str(fault), id)
