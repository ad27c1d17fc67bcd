import click

from stud8.cli._files import check_outputs, force_option
from stud8.cli._histories import Histories, encoding_option, files_argument
from stud8.strategy.fitting import fit
from stud8.table.narration import plain


@click.command("fit")
@files_argument
@click.option("--player", metavar="NAME", required=True, help="As the histories name him.")
@click.option("-o", "--output", metavar="FILE", help="Save the style, to use as a bot.")
@force_option
@encoding_option
def command(
    files: tuple[str, ...], player: str, output: str | None, force: bool, encoding: str | None
) -> None:
    """Fit a style to one player's hands, and describe it.

    Reads what `stud8 replay` reads. A saved style is a bot: give its path wherever a bot is named.

    \b
    Example: stud8 fit HandHistory/ --player Ann -o ann.style
    """
    histories = Histories(files, encoding=encoding, output=output)
    check_outputs(saved=output, inputs=histories.files, force=force)
    style = fit(histories, player)
    if histories.unreadable or not histories.verified:
        click.echo(f"No style was fitted: {histories.tally('verified')}", err=True)
        raise click.exceptions.Exit(histories.exit_code or 2)
    click.echo(style)
    if output:
        style.save(output)
        click.echo(f"Wrote {plain(output)}")
    if histories.failed:
        click.echo(histories.tally("verified"), err=True)
    raise click.exceptions.Exit(histories.exit_code)
