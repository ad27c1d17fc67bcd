"""Adds the hands of `stud8 play` to a PHH file. What the file held before is never rewritten."""

import os
import re
from datetime import datetime
from pathlib import Path
from secrets import token_hex

from stud8 import history
from stud8.errors import Stud8Error
from stud8.history.writing import as_phh
from stud8.limits import MAX_HISTORY_BYTES
from stud8.table.cash_game import SEATS, SeenHand

DEFAULT_FILE = "stud8-hands.phhs"

_FIRST_STATEMENT = re.compile(r"^[ \t]*([^\s#])", re.M)
_HAND_NUMBER = re.compile(r"""^[ \t]*\[[ \t"']*(\d{1,18})[ \t"']*\]""", re.M | re.A)


class Logbook:
    """Every finished hand of one sitting, as the player saw it, and the file that they go to."""

    def __init__(self) -> None:
        self.records: list[history.Record] = []
        self.path: str | None = None
        # The ids tell which hands a file has already. They give nothing of the seed away.
        self._prefix = f"{token_hex(6)}-"

    def add(self, seen: SeenHand) -> None:
        now = datetime.now().replace(microsecond=0)
        details = {"year": now.year, "month": now.month, "day": now.day, "time": now.time()}
        details |= {"seat_count": len(SEATS), "seats": [seat + 1 for seat in seen.seats]}
        hand, id = seen.as_hand(), f"{self._prefix}{seen.number}"
        self.records.append(
            history.Record(hand, names=seen.names, id=id, currency="USD", details=details)
        )

    def save(self) -> None:
        if self.path is not None and self.records:
            self.save_to(self.path)

    def save_to(self, path: str) -> None:
        """Adds the hands that a file lacks. If that works, later hands go there too."""
        try:
            self._extend(Path(os.path.expanduser(path)))
        except (OSError, ValueError) as error:
            cause = getattr(error, "strerror", None) or error
            raise Stud8Error(f"can't save to {path!r}: {cause}") from None
        self.path = path

    def _extend(self, path: Path) -> None:
        text = _text_to_extend(path)
        saved = set(re.findall(rf"{self._prefix}\d+", text))
        last = max(map(int, _HAND_NUMBER.findall(text)), default=0)
        unsaved = (record for record in self.records if record.id not in saved)
        tables = [f"\n[{n}]\n{as_phh(record)}" for n, record in enumerate(unsaved, last + 1)]
        if tables:
            _append(path, "".join(tables).encode())


def _text_to_extend(path: Path) -> str:
    if path.suffix.lower() != ".phhs":
        raise Stud8Error("the name must end in .phhs")
    if not path.exists():
        if not (path.parent.is_dir() and os.access(path.parent, os.W_OK)):
            raise Stud8Error("its folder is missing or read-only")
        return ""
    if not path.is_file():
        raise Stud8Error("it is not a regular file")
    _check_size(path.stat().st_size)
    with path.open("r+", encoding="utf-8-sig") as file:
        try:
            text = file.read()
        except UnicodeDecodeError:
            raise Stud8Error("it is not UTF-8 text") from None
    if (first := _FIRST_STATEMENT.search(text)) and first[1] != "[":
        raise Stud8Error("it holds something other than a list of PHH hands")
    return text


def _append(path: Path, data: bytes) -> None:
    """All of the data or none."""
    size = path.stat().st_size if path.exists() else 0
    _check_size(size + len(data))
    file = path.open("ab")
    try:
        with file:
            file.write(data if size else data.lstrip())
    except BaseException:
        os.truncate(path, size)
        raise


def _check_size(size: int) -> None:
    if size > MAX_HISTORY_BYTES:
        raise Stud8Error(f"a history has at most {MAX_HISTORY_BYTES:,} bytes")
