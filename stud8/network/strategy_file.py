"""The bytes of a strategy file. They are data, and reading them runs nothing.

    magic     8 bytes
    format    4 bytes, little-endian
    body      one zlib stream: the packed weights, then the training runs as JSON
    checksum  the SHA-256 of all that comes before it

A new format is needed for any change to the features or the layers.
"""

import json
import zlib
from collections.abc import Iterable
from dataclasses import asdict, dataclass
from hashlib import sha256
from typing import Any

from stud8.errors import Stud8Error
from stud8.network.network import WEIGHT_COUNT

MAGIC = b"stud8net"
FORMAT = 1
_HEAD, _TAIL = len(MAGIC) + 4, sha256().digest_size
_PACKED = 2 * WEIGHT_COUNT
_LARGEST_BODY = _PACKED + 2**20
LARGEST_FILE = 2 * _LARGEST_BODY


@dataclass(frozen=True, slots=True)
class TrainingRun:
    """One run of `train` or `exploit` that went into a strategy."""

    command: str
    """What repeats it, given the strategy that the runs before it made."""
    seed: int
    hands: int
    """Those played, which are fewer than the command asks if the run was cut short."""
    decisions: int
    """The learner's own."""


def encode(packed: bytes, runs: Iterable[TrainingRun]) -> bytes:
    notes = json.dumps(as_json(runs)).encode()
    # Weights hardly repeat but for runs of zeros, and looking for no more is several times faster.
    squeezer = zlib.compressobj(strategy=zlib.Z_RLE)
    content = MAGIC + FORMAT.to_bytes(4, "little") + squeezer.compress(packed + notes)
    content += squeezer.flush()
    return content + sha256(content).digest()


def decode(data: bytes, name: str) -> tuple[bytes, tuple[TrainingRun, ...]]:
    """The packed weights and the runs. `name` is the file's, for errors."""
    if not data.startswith(MAGIC):
        raise Stud8Error(f"{name} is not a strategy file")
    version = int.from_bytes(data[len(MAGIC) : _HEAD], "little")
    if version > FORMAT:
        raise Stud8Error(
            f"{name} is a strategy of format {version}, and this stud8 reads format {FORMAT}: "
            "it needs a later stud8"
        )
    if sha256(data[:-_TAIL]).digest() != data[-_TAIL:]:
        raise Stud8Error(f"{name} is damaged or cut short: its checksum is wrong")
    try:
        body = zlib.decompressobj().decompress(data[_HEAD:-_TAIL], _LARGEST_BODY)
        runs = runs_from(json.loads(body[_PACKED:]))
    except (zlib.error, ValueError, TypeError, RecursionError):
        runs = None
    if version != FORMAT or runs is None:
        raise Stud8Error(f"{name} is damaged: it holds no network of format {FORMAT}")
    return body[:_PACKED], runs


def as_json(runs: Iterable[TrainingRun]) -> list[dict[str, Any]]:
    return [asdict(run) for run in runs]


def runs_from(stored: Any) -> tuple[TrainingRun, ...]:
    """Undoes `as_json`, or raises `TypeError`."""
    runs = tuple(TrainingRun(**run) for run in stored)
    for run in runs:
        counts = run.seed, run.hands, run.decisions
        if type(run.command) is not str or not all(type(n) is int and n >= 0 for n in counts):
            raise TypeError("these are no training runs")
    return runs
