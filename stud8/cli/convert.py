from collections.abc import Iterator

import click

from stud8.cli._files import check_outputs, force_option
from stud8.cli._histories import Histories, encoding_option, files_argument
from stud8.history import Record, write
from stud8.table.narration import plain


@click.command("convert")
@files_argument
@click.option("-o", "--output", metavar="FILE", required=True, help="The file to write.")
@force_option
@encoding_option
def command(files: tuple[str, ...], output: str, force: bool, encoding: str | None) -> None:
    """Write hand histories as PHH.

    Reads what `stud8 replay` reads. The copies of a hand are merged, and one that fails its check
    is reported and left out. If a file can't be read, or no hand is left, nothing is written.

    \b
    Example: stud8 convert HandHistory/ -o all.phhs
    """
    histories = Histories(files, encoding=encoding, output=output)
    check_outputs(saved=output, inputs=histories.files, force=force)

    def hands() -> Iterator[Record]:
        yield from histories
        if histories.unreadable or not histories.verified:
            click.echo(f"Nothing was written: {histories.tally('verified')}", err=True)
            raise click.exceptions.Exit(histories.exit_code or 2)

    written = write(output, hands(), merge=True)
    click.echo(histories.tally(f"written to {plain(output)}", written))
    raise click.exceptions.Exit(histories.exit_code)
