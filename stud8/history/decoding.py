"""From bytes to text, a block at a time."""

import codecs
import io
import re
from collections.abc import Callable, Iterator
from itertools import chain, pairwise
from typing import IO

from stud8.arguments import brief
from stud8.errors import Stud8Error
from stud8.limits import ENCODING_SAMPLE

# What stands for bytes that the encoding has no character for. Unlike U+FFFD, no text holds it.
UNDECODABLE = "\udcff"
codecs.register_error("stud8.mark", lambda error: (UNDECODABLE, getattr(error, "end", 0)))

# NULs fill the rest of a file after a crash. Those between letters are UTF-16, and are reported.
_PADDING = re.compile("\0(?:\0+|(?<![^\n]\0))")


def check_encoding(encoding: object) -> None:
    if not isinstance(encoding, str):
        raise TypeError(f"encoding must be a string, not {type(encoding).__name__}")
    try:
        "".encode(encoding)
    except (LookupError, ValueError):
        raise Stud8Error(f"unknown encoding {brief(encoding)}") from None


def text_blocks(
    file: IO[bytes] | IO[str], encoding: str | None, on_guess: Callable[[str], object]
) -> Iterator[str]:
    """A file's text, with every line ending in \\n.

    ASCII reads alike in each encoding that may be found, so the sample starts where that ends.
    `on_guess` is told of any encoding found that isn't Unicode, since the bytes fit others too.
    """
    newlines, decoder = io.IncrementalNewlineDecoder(None, translate=True), None
    for block, following in pairwise(chain(_blocks(file), [b""])):
        if isinstance(block, str):
            text = block
        elif decoder is None and encoding is None and block.isascii():
            text = block.decode()
        else:
            assert not isinstance(following, str)
            if encoding is None:
                encoding = _encoding_of(block + following)
                if not encoding.lower().startswith("utf"):
                    on_guess(encoding)
            decoder = decoder or codecs.getincrementaldecoder(encoding)("stud8.mark")
            text = decoder.decode(block, not following)
        text = newlines.decode(text, not following)
        yield _PADDING.sub("", text) if "\0" in text else text


def _blocks(file: IO[bytes] | IO[str]) -> Iterator[bytes | str]:
    while block := file.read(ENCODING_SAMPLE // 2):
        yield block


def _encoding_of(sample: bytes) -> str:
    """Told from the lines that aren't ASCII, as the sites' English would outweigh the names."""
    import chardet  # slow to import, and most files are ASCII

    lines = sample.replace(b"\0", b"").splitlines(keepends=True)
    found = chardet.detect(
        b"".join(line for line in lines if not line.isascii()),
        include_encodings=["utf-8", "utf-8-sig", "utf-16", "cp1252", "cp1251", "cp1250"],
        no_match_encoding="utf-8",
        max_bytes=ENCODING_SAMPLE,
    )
    return found["encoding"] or "utf-8"
