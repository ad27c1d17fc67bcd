"""Adds the hands of a sitting to a PHH file. What the file held before is never rewritten."""

import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from io import FileIO
from pathlib import Path
from secrets import token_hex
from typing import BinaryIO

from stud8 import history
from stud8.errors import Stud8Error
from stud8.history.writing import as_phh
from stud8.limits import MAX_HAND_TEXT
from stud8.play.onlookers import WatchedHand
from stud8.table.cash_game import SEATS, SeenHand

DEFAULT_FILE = "stud8-hands.phhs"

_FIRST_STATEMENT = re.compile(r"^[ \t\ufeff]*([^\s#\ufeff])", re.M)
_HAND_NUMBER = re.compile(r"""^[ \t\ufeff]*\[[ \t"']*(\d{1,18})[ \t"']*\]""", re.M | re.A)
_BOOKMARK = 1000  # bytes


class HandLog:
    """Every finished hand of one sitting, as the player saw it, and the file that they go to."""

    def __init__(self) -> None:
        self.records: list[history.Record] = []
        self.path: str | None = None
        self.net = 0  # his winnings in them
        # The ids tell which hands a file has already. They give nothing of the seed away.
        self._prefix = f"{token_hex(6)}-"
        self._known = _Contents(self._prefix)

    def add(self, seen: SeenHand | WatchedHand) -> None:
        now = datetime.now(UTC).replace(microsecond=0)
        details = {"year": now.year, "month": now.month, "day": now.day, "time": now.time()}
        details |= {"seat_count": len(SEATS), "seats": [seat + 1 for seat in seen.seats]}
        record = history.Record(
            seen.as_hand(),
            names=seen.names,
            id=f"{self._prefix}{seen.number}",
            currency="USD",
            details=details,
            hero=seen.names[seen.view.seat] if isinstance(seen, SeenHand) else None,
        )
        self.records.append(record)
        if isinstance(seen, SeenHand):
            self.net += seen.view.payoffs[seen.view.seat]

    def amend(self, seen: SeenHand | WatchedHand) -> None:
        """Takes in cards of the latest hand that were shown after it was added."""
        self.records[-1] = replace(self.records[-1], hand=seen.as_hand())

    def find(self, number: int) -> history.Record | None:
        wanted = f"{self._prefix}{number}"
        return next((each for each in reversed(self.records) if each.id == wanted), None)

    def save(self) -> None:
        if self.path is not None and self.records:
            self.save_to(self.path)

    def save_to(self, path: str) -> None:
        """Adds the hands that a file lacks. If that works, later hands go there too."""
        with _saving_to(path) as file:
            self._extend(file)
        self.path = path

    def save_one(self, number: int, path: str) -> None:
        """Writes the hand of that number alone, to a new file."""
        with _saving_to(path) as file:
            if os.path.lexists(file):
                raise Stud8Error("there is such a file already")
            history.write(file, [self.records[number - 1]])

    def _extend(self, path: Path) -> None:
        _check_path(path)
        if not (self.records or path.exists()):
            return
        with FileIO(path, "a+") as file:
            _lock(file)
            with open(file.fileno(), "rb", closefd=False) as reader:
                if not self._known.is_start_of(reader):
                    self._known = _Contents(self._prefix)
                self._known.read_on(reader)
            numbered = enumerate(self._known.lacking(self.records), self._known.last_number + 1)
            _append(file, "".join(f"\n[{n}]\n{as_phh(record)}" for n, record in numbered).encode())


@dataclass
class _Contents:
    """What a file was found to hold, so that only what has been added since needs reading."""

    prefix: str
    size: int = 0
    bookmark: bytes = b""  # the last that was read, which tells if the file is still the same
    has_tables: bool = False
    last_number: int = 0
    ids: set[str] = field(default_factory=set)  # of this sitting
    held: int = 0  # how many of the sitting's first hands are all among them

    def lacking(self, records: list[history.Record]) -> list[history.Record]:
        while self.held < len(records) and records[self.held].id in self.ids:
            self.held += 1
        return [record for record in records[self.held :] if record.id not in self.ids]

    def is_start_of(self, file: BinaryIO) -> bool:
        file.seek(self.size - len(self.bookmark))
        return file.read(len(self.bookmark)) == self.bookmark

    def read_on(self, file: BinaryIO) -> None:
        file.seek(self.size)
        while block := file.read(MAX_HAND_TEXT) + file.readline(MAX_HAND_TEXT):
            try:
                text = block.decode()
            except UnicodeDecodeError:
                raise Stud8Error("it is not UTF-8 text") from None
            if not self.has_tables and (first := _FIRST_STATEMENT.search(text)):
                if first[1] != "[":
                    raise Stud8Error("it holds something other than a list of PHH hands")
                self.has_tables = True
            self.last_number = max([self.last_number, *map(int, _HAND_NUMBER.findall(text))])
            self.ids.update(re.findall(rf"{self.prefix}\d+", text))
            self.size, self.bookmark = self.size + len(block), block[-_BOOKMARK:]


@contextmanager
def _saving_to(path: str) -> Iterator[Path]:
    try:
        yield Path(os.path.expanduser(path))
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or error
        raise Stud8Error(f"can't save to {path!r}: {cause}") from None


def _check_path(path: Path) -> None:
    if path.suffix.lower() != ".phhs":
        raise Stud8Error("the name must end in .phhs")
    if not path.exists():
        if not (path.parent.is_dir() and os.access(path.parent, os.W_OK)):
            raise Stud8Error("its folder is missing or read-only")
    elif not path.is_file():
        raise Stud8Error("it is not a regular file")


def _lock(file: FileIO) -> None:
    """Waits for any other sitting that is saving here. Closing the file lets the next in."""
    if sys.platform == "win32":
        import msvcrt

        file.seek(2**31 - 2)  # far past the hands, since Windows lets nobody read a locked byte
        msvcrt.locking(file.fileno(), msvcrt.LK_LOCK, 1)
    else:
        import fcntl

        fcntl.flock(file, fcntl.LOCK_EX)


def _append(file: FileIO, data: bytes) -> None:
    """All of the data or none."""
    size = file.seek(0, os.SEEK_END)
    data = data if size else data.lstrip()
    try:
        while data:
            data = data[file.write(data) :]
    except BaseException:
        file.truncate(size)
        raise
