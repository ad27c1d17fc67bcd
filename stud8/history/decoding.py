"""From bytes to text, a block at a time."""

import codecs
import io
from collections.abc import Iterator
from itertools import chain, pairwise
from typing import IO

from stud8.arguments import brief
from stud8.errors import Stud8Error
from stud8.limits import ENCODING_SAMPLE

# What stands for bytes that the encoding has no character for. Unlike U+FFFD, no text holds it.
UNDECODABLE = "\udcff"
codecs.register_error("stud8.mark", lambda error: (UNDECODABLE, getattr(error, "end", 0)))


def check_encoding(encoding: object) -> None:
    if not isinstance(encoding, str):
        raise TypeError(f"encoding must be a string, not {type(encoding).__name__}")
    try:
        "".encode(encoding)
    except (LookupError, ValueError):
        raise Stud8Error(f"unknown encoding {brief(encoding)}") from None


def text_blocks(file: IO[bytes] | IO[str], encoding: str | None) -> Iterator[str]:
    """A file's text, with every line ending in \\n.

    ASCII reads alike in each encoding that may be found, so the sample starts where that ends.
    """
    newlines, decoder = io.IncrementalNewlineDecoder(None, translate=True), None
    for block, following in pairwise(chain(_blocks(file), [b""])):
        if isinstance(block, str):
            text = block
        elif decoder is None and encoding is None and block.isascii():
            text = block.decode()
        else:
            assert not isinstance(following, str)
            encoding = encoding or _encoding_of(block + following)
            decoder = decoder or codecs.getincrementaldecoder(encoding)("stud8.mark")
            text = decoder.decode(block, not following)
        yield newlines.decode(text, not following)


def _blocks(file: IO[bytes] | IO[str]) -> Iterator[bytes | str]:
    while block := file.read(ENCODING_SAMPLE // 2):
        yield block


def _encoding_of(sample: bytes) -> str:
    import chardet  # slow to import, and most files are ASCII

    found = chardet.detect(
        sample,
        include_encodings=["utf-8", "utf-8-sig", "utf-16", "cp1252"],
        no_match_encoding="utf-8",
        max_bytes=ENCODING_SAMPLE,
    )
    return found["encoding"] or "utf-8"
