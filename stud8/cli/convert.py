from collections.abc import Iterator
from pathlib import Path

import click

from stud8.cli._histories import Histories, files_argument
from stud8.cli._options import NewHistory
from stud8.history import Record, write
from stud8.table.narration import plain


@click.command("convert")
@files_argument
@click.option(
    "-o", "--output", type=NewHistory(), required=True, help="The file to write or replace."
)
def command(files: tuple[str, ...], output: str) -> None:
    """Write hand histories as PHH.

    Reads what `stud8 replay` reads. A hand that fails its check is reported and left out. If a
    file can't be read, or no hand is left, nothing is written.

    \b
    Example: stud8 convert HandHistory/ -o all.phhs
    """
    histories = Histories(files)
    for file in files:
        if Path(output).exists() and Path(output).resolve().is_relative_to(Path(file).resolve()):
            raise click.UsageError(f"{plain(output)} is among the input, and would be overwritten")

    def hands() -> Iterator[Record]:
        yield from histories
        if histories.unreadable or not histories.verified:
            click.echo(f"Nothing was written: {histories.tally('verified')}", err=True)
            raise click.exceptions.Exit(histories.exit_code or 2)

    write(output, hands())
    click.echo(histories.tally(f"written to {plain(output)}"))
    raise click.exceptions.Exit(histories.exit_code)
