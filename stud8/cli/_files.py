"""The one rule for the files that commands write. Each calls `check_outputs` before its work."""

import os
import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from io import BytesIO
from pathlib import Path

import click

from stud8.arguments import brief
from stud8.errors import Stud8Error
from stud8.files import check_writable
from stud8.limits import MAX_HAND_TEXT

Name = str | Path | None

force_option = click.option("--force", is_flag=True, help="Replace hands, a strategy or a style.")
page_option = click.option(
    "-o", "--output", "page", type=Path, metavar="FILE.html", help="Also write it as a web page."
)


def check_outputs(
    *,
    saved: Name = None,
    page: Name = None,
    rows: Name = None,
    inputs: Iterable[Name] = (),
    force: bool,
) -> None:
    """No output replaces an input or another output, and only `force` replaces someone's work.

    `saved` is for hands or a strategy, and whatever is there counts as work. A `page` or `rows` can
    be made again, so an older one is replaced, unless it turns out to hold hands or a strategy.
    An input is a file, a folder of histories, or - for standard input.
    """
    for name, endings in (page, (".html", ".htm")), (rows, (".parquet", ".csv")):
        if name is not None and Path(name).suffix.lower() not in endings:
            raise Stud8Error(f"{brief(str(name))} must end in {' or '.join(endings)}")
    if saved in ("", "-"):
        raise Stud8Error(f"the output needs the name of a file, not {brief(saved)}")
    outputs = [Path(name) for name in (saved, page, rows) if name is not None]
    sources = [os.fspath(name) for name in inputs if name is not None]
    for path in outputs:
        check_writable(path)
    if len(set(map(_identity, outputs))) < len(outputs):
        raise Stud8Error(f"{' and '.join(map(str, outputs))} are one file: they need a file each")
    for path in filter(Path.exists, outputs):
        is_work = path.stat().st_size and ((saved and path == Path(saved)) or _holds_work(path))
        if _identity(path) in _identities(sources, in_folders=bool(is_work)):
            raise Stud8Error(f"{path} is among the input, and would be overwritten")
        if is_work and not force:
            raise Stud8Error(f"{path} exists: choose another name, or replace it with --force")


def files_of_bots(*bots: str | None) -> Iterator[str]:
    """What each bot's name may stand for: a strategy, a script, a module, a command's files."""
    for bot in filter(None, bots):
        source = bot.rpartition(":")[0]
        if bot.startswith("exec:"):
            words = re.findall(r"""'([^']+)'|"([^"]+)"|([^\s'"=<>|;&()]+)""", bot[len("exec:") :])
            yield from filter(os.path.isfile, map("".join, words))
        else:
            yield from filter(os.path.isfile, (bot, source, f"{source.replace('.', '/')}.py"))


def _identity(file: str | Path | int) -> object:
    """The same for every spelling of a file and every link to it, even before it exists."""
    with suppress(OSError):
        found = os.stat(file)
        return found.st_dev, found.st_ino
    return file if isinstance(file, int) else os.path.normcase(os.path.realpath(file))


def _identities(sources: list[str], *, in_folders: bool) -> set[object]:
    found, waiting = set(), [source for source in sources if source != "-"]
    if "-" in sources:
        with suppress(AttributeError, OSError):  # standard input may be closed, or no file
            found.add(_identity(sys.stdin.fileno()))
    while waiting:
        if (identity := _identity(source := waiting.pop())) not in found and in_folders:
            with suppress(OSError):  # it is no folder, or the reading will report it
                waiting += [os.path.join(source, name) for name in os.listdir(source)]
        found.add(identity)
    return found


def _holds_work(path: Path) -> bool:
    from stud8.history import HistoryError, read
    from stud8.network.strategy_file import MAGIC
    from stud8.policy.style_file import is_style

    with path.open("rb") as file:
        start = file.read(MAX_HAND_TEXT)
    failed: list[HistoryError] = []
    with suppress(HistoryError):
        hands = read(BytesIO(start), on_error=failed.append)
        if next(hands, None) or hands.skipped or any(error.id for error in failed):
            return True
    return start.startswith(MAGIC) or is_style(start)
