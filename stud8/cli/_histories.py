"""Reading the histories that a command names."""

import sys
from collections.abc import Callable, Iterator

import click

from stud8.history import HistoryError, Record, read

files_argument = click.argument("files", metavar="FILE...", nargs=-1)
encoding_option = click.option(
    "--encoding",
    metavar="NAME",
    help="Such as cp1251.  [default: UTF-8, UTF-16 or cp1252, as found]",
)


class Histories:
    """The hands that pass their check. Each failure is printed as it is met, and counted."""

    def __init__(
        self,
        files: tuple[str, ...],
        on_failed_hand: Callable[[HistoryError], object] | None = None,
        *,
        encoding: str | None = None,
    ) -> None:
        self.files, self._on_failed_hand = files or ("-",), on_failed_hand
        self._encoding = encoding
        if "-" in self.files and (sys.stdin is None or (not files and sys.stdin.isatty())):
            raise click.UsageError("name a file or a folder, or pipe a history in")
        self.verified = self.failed = self.skipped = self.ignored = self.unreadable = 0

    def __iter__(self) -> Iterator[Record]:
        for file in self.files:
            name, before = "<stdin>" if file == "-" else file, self._found()
            source = sys.stdin.buffer if file == "-" else file
            try:
                reader = read(source, on_error=self._report, encoding=self._encoding)
            except HistoryError as error:
                self._report(error)
                continue
            except OSError as error:
                self._report(HistoryError(name, None, error.strerror or str(error)))
                continue
            for record in reader:
                self.verified += 1
                yield record
            self.skipped += reader.skipped
            self.ignored += len(reader.ignored)
            if self._found() == before:
                self._report(HistoryError(name, None, "there are no hands here"))

    def _found(self) -> int:
        return self.verified + self.failed + self.skipped + self.unreadable

    def _report(self, error: HistoryError) -> None:
        click.echo(str(error), err=True)
        if error.id is None:
            self.unreadable += 1
            return
        self.failed += 1
        if self._on_failed_hand:
            self._on_failed_hand(error)

    @property
    def exit_code(self) -> int:
        return 2 if self.unreadable else 1 if self.failed else 0

    def tally(self, outcome: str) -> str:
        """Such as "19 hands verified, 1 failed"."""
        counts = (
            (self.failed, f"{self.failed:,} failed"),
            (self.skipped, f"{self.skipped:,} skipped (another game, or cancelled)"),
            (self.unreadable, f"{_some(self.unreadable, 'file')} unreadable"),
            (self.ignored, f"{_some(self.ignored, 'other file')} ignored"),
        )
        first = f"{_some(self.verified, 'hand')} {outcome}"
        return ", ".join([first, *(words for count, words in counts if count)])


def _some(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
