"""Reading the histories that a command names, and saying what was found."""

import sys
from collections.abc import Callable
from pathlib import Path

import click

from stud8.cli._reading_ahead import ReaderAhead
from stud8.history import HistoryError
from stud8.history.reading import with_ids

files_argument = click.argument("files", metavar="FILE...", nargs=-1)
encoding_option = click.option(
    "--encoding",
    metavar="NAME",
    help="Such as cp1251.  [default: UTF-8, UTF-16, cp1252, cp1251 or cp1250, as found]",
)


class Histories(ReaderAhead):
    """The hands that pass their check. Each failure is printed as it is met."""

    def __init__(
        self,
        files: tuple[str, ...],
        on_failed_hand: Callable[[HistoryError], object] | None = None,
        *,
        encoding: str | None = None,
        ids: tuple[str, ...] = (),
        output: str | Path | None = None,
    ) -> None:
        self.files, self._left_alone = files or ("-",), (output,) if output else ()
        if "-" in self.files and (sys.stdin is None or (not files and sys.stdin.isatty())):
            raise click.UsageError("name a file or a folder, or pipe a history in")
        super().__init__(
            [sys.stdin.buffer if file == "-" else file for file in self.files],
            on_error=self._report,
            encoding=encoding,
        )
        self._on_failed_hand = on_failed_hand
        if ids:
            self._hands = with_ids(self._hands, ids)

    def _report(self, error: HistoryError) -> None:
        click.echo(str(error), err=True)
        if error.id is not None and self._on_failed_hand:
            self._on_failed_hand(error)

    def _tell_guess(self, guess: str) -> None:
        click.echo(f"{guess}. If names look wrong, give another with --encoding", err=True)

    @property
    def exit_code(self) -> int:
        return 2 if self.unreadable else 1 if self.failed else 0

    def tally(self, outcome: str, hands: int | None = None) -> str:
        """Such as "19 hands verified, 1 failed". `hands` is the number without the copies."""
        hands = self.verified if hands is None else hands
        counts = (
            (self.verified - hands, f"{self.verified - hands:,} repeated"),
            (self.failed, f"{self.failed:,} failed"),
            (self.skipped, f"{self.skipped:,} skipped (another game, or cancelled)"),
            (self.unreadable, f"{_some(self.unreadable, 'file')} unreadable"),
            (self.ignored, f"{_some(len(self.ignored), 'other file')} ignored"),
        )
        first = f"{_some(hands, 'hand')} {outcome}"
        return ", ".join([first, *(words for count, words in counts if count)])


def _some(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
