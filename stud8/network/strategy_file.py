"""The bytes of a strategy file. They are data, and reading them runs nothing.

    magic     8 bytes
    format    4 bytes, little-endian
    shape     the features, the widths of the two hidden layers and the stacks, in 4 bytes each
    body      one zlib stream: the packed weights, then the training runs as JSON
    checksum  the SHA-256 of all that comes before it

Features are only appended, and a weight of 0 does nothing. So a smaller network, padded with zeros,
plays exactly as it did, and so does one whose only stack of dense layers is repeated. Format 1 has
no shape, for it had only one.
"""

import json
import struct
import zlib
from collections.abc import Iterable
from dataclasses import asdict, dataclass
from hashlib import sha256
from typing import Any, NamedTuple

from stud8.errors import Stud8Error
from stud8.network.network import LAYOUT

MAGIC = b"stud8net"
FORMAT = 2
_HEAD, _SHAPE, _TAIL = len(MAGIC) + 4, struct.Struct("<4I"), sha256().digest_size
_BLOCKS, _OUTPUTS = 2 * 10, 8  # a block is the low bytes, or the high ones, of one of ten parts
_LONGEST_RUNS = 2**20


class Shape(NamedTuple):
    features: int
    wide: int
    narrow: int
    stacks: int

    def tables(self) -> list[tuple[int, int]]:
        """The rows and columns of each layer's weights and biases, as in csrc/network/network.h."""
        features, wide, narrow, stacks = self
        stack = [(narrow, wide), (1, narrow), (_OUTPUTS, narrow), (1, narrow)]
        return [(features, wide), (1, wide), *stack * stacks]

    def size(self) -> int:
        """The bytes of its packed weights."""
        return _BLOCKS * sum(rows * columns for rows, columns in self.tables())

    def __str__(self) -> str:
        layers = f"layers of {self.wide:,} and {self.narrow:,} in {self.stacks:,} stacks"
        return f"{self.features:,} features and {layers}"


_LARGEST = Shape(*LAYOUT)
_FORMAT_1, _FORMAT_1_FEATURES = Shape(3809, 128, 32, 1), 3760  # its last rows were spare
LARGEST_FILE = 2 * (_LARGEST.size() + _LONGEST_RUNS)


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
    body = squeezer.compress(packed + notes) + squeezer.flush()
    content = MAGIC + FORMAT.to_bytes(4, "little") + _SHAPE.pack(*_LARGEST) + body
    return content + sha256(content).digest()


def decode(data: bytes, name: str) -> tuple[bytes, tuple[TrainingRun, ...]]:
    """The packed weights, in this build's shape, and the runs. `name` is the file's, for errors."""
    if not data.startswith(MAGIC):
        raise Stud8Error(f"{name} is not a strategy file")
    version = int.from_bytes(data[len(MAGIC) : _HEAD], "little")
    if version > FORMAT:
        raise Stud8Error(
            f"{name} is a strategy of format {version}, and this stud8 reads up to {FORMAT}: "
            "it needs a later stud8"
        )
    shape, features, start = _FORMAT_1, _FORMAT_1_FEATURES, _HEAD
    if version == 2 and len(data) >= _HEAD + _SHAPE.size:
        shape = Shape(*_SHAPE.unpack_from(data, _HEAD))
        features, start = shape.features, _HEAD + _SHAPE.size
        if any(size > most for size, most in zip(shape, _LARGEST, strict=True)):
            raise Stud8Error(
                f"{name} is a strategy with {shape}, and this stud8 has {_LARGEST}: "
                "it needs a later stud8"
            )
    if sha256(data[:-_TAIL]).digest() != data[-_TAIL:]:
        raise Stud8Error(f"{name} is damaged or cut short: its checksum is wrong")
    try:
        body = zlib.decompressobj().decompress(data[start:-_TAIL], shape.size() + _LONGEST_RUNS)
        runs = runs_from(json.loads(body[shape.size() :]))
    except (zlib.error, ValueError, TypeError, RecursionError):
        runs = None
    is_network = shape.narrow >= _OUTPUTS and shape.stacks in (1, _LARGEST.stacks)
    if version == 0 or runs is None or not is_network:
        raise Stud8Error(f"{name} is damaged: it holds no network of format {version}")
    return _padded(body, shape, features), runs


def _padded(packed: bytes, shape: Shape, features: int) -> bytes:
    """In this build's shape. Only so many features keep their rows."""
    rest, pieces = memoryview(packed), list[bytes | memoryview]()
    for _ in range(_BLOCKS):
        tables: list[list[bytes | memoryview]] = []
        for (rows, columns), (height, width) in zip(
            shape.tables(), _LARGEST.tables(), strict=False
        ):
            kept = rows if tables else features
            table: list[bytes | memoryview] = [rest[: kept * width]]
            if columns < width:
                starts, zeros = (row * columns for row in range(kept)), bytes(width - columns)
                table = [bytes(rest[start : start + columns]) + zeros for start in starts]
            tables.append([*table, bytes((height - kept) * width)])
            rest = rest[rows * columns :]
        for table in tables[:2] + tables[2:] * (_LARGEST.stacks // shape.stacks):
            pieces += table
    return b"".join(pieces)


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
