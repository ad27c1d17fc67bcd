import os
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import click

from stud8.cli._histories import Histories, encoding_option, files_argument
from stud8.cli._options import NewHistory
from stud8.history import Record, write
from stud8.table.narration import plain


@click.command("convert")
@files_argument
@click.option(
    "-o", "--output", type=NewHistory(), required=True, help="The file to write or replace."
)
@encoding_option
def command(files: tuple[str, ...], output: str, encoding: str | None) -> None:
    """Write hand histories as PHH.

    Reads what `stud8 replay` reads. A hand that fails its check is reported and left out. If a
    file can't be read, or no hand is left, nothing is written.

    \b
    Example: stud8 convert HandHistory/ -o all.phhs
    """
    histories = Histories(files, encoding=encoding)
    if any(_is_in(Path(output), file) for file in histories.files):
        raise click.UsageError(f"{plain(output)} is among the input, and would be overwritten")

    def hands() -> Iterator[Record]:
        yield from histories
        if histories.unreadable or not histories.verified:
            click.echo(f"Nothing was written: {histories.tally('verified')}", err=True)
            raise click.exceptions.Exit(histories.exit_code or 2)

    write(output, hands())
    click.echo(histories.tally(f"written to {plain(output)}"))
    raise click.exceptions.Exit(histories.exit_code)


def _is_in(output: Path, source: str) -> bool:
    with suppress(OSError):  # either may be missing, and standard input may be no file
        found = os.fstat(sys.stdin.fileno()) if source == "-" else os.stat(source)
        return os.path.samestat(output.stat(), found) or (
            source != "-" and output.resolve().is_relative_to(Path(source).resolve())
        )
    return False
