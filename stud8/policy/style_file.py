"""The bytes of a style file: one JSON object. It is data, and reading it runs nothing.

Its first field gives the format. Its last is a CRC-32 of the others, however they are laid out. A
new format is needed for any change to the situations or the habits.
"""

import json
import zlib
from typing import Any

from stud8.errors import Stud8Error

SUFFIX = ".style"
MAGIC = "stud8 style"
FORMAT = 1
LARGEST_FILE = 2**16


def is_style(data: bytes) -> bool:
    return MAGIC.encode() in data[:LARGEST_FILE]


def encode(fields: dict[str, Any]) -> bytes:
    stored = {MAGIC: FORMAT, **fields}
    stored["checksum"] = _checksum(stored)
    lines = (f"  {json.dumps(key)}: {json.dumps(value)}" for key, value in stored.items())
    return ("{\n" + ",\n".join(lines) + "\n}\n").encode()


def decode(data: bytes, name: str) -> dict[str, Any]:
    """The fields, which the caller checks. `name` is the file's, for errors."""
    try:
        stored = json.loads(data[:LARGEST_FILE])
        version, checksum = stored[MAGIC], stored.pop("checksum", None)
        is_whole = checksum == _checksum(stored)
    except (ValueError, TypeError, KeyError, RecursionError):
        fault = "is damaged or cut short" if is_style(data) else "is not a style file"
        raise Stud8Error(f"{name} {fault}") from None
    if type(version) is int and version > FORMAT:
        raise Stud8Error(
            f"{name} is a style of format {version}, and this stud8 reads format {FORMAT}: "
            "it needs a later stud8"
        )
    if not is_whole:
        raise Stud8Error(f"{name} is damaged: its checksum is wrong")
    if stored.pop(MAGIC) != FORMAT:
        raise Stud8Error(f"{name} is damaged: it holds no style of format {FORMAT}")
    return dict(stored)


def _checksum(stored: dict[str, Any]) -> int:
    return zlib.crc32(json.dumps(stored, sort_keys=True).encode())
