from dataclasses import asdict
from itertools import groupby

import click

from stud8.cli._histories import Histories, encoding_option, files_argument
from stud8.cli._output import console, json_option, print_json, results_table
from stud8.engine.results import STREET_NAMES
from stud8.history import HistoryError, Record
from stud8.history.equities import Standing, standings
from stud8.history.money import money_of, scale_of
from stud8.history.totals import Total, totals
from stud8.table.narration import plain


@click.command("replay")
@files_argument
@click.option("--id", "ids", multiple=True, metavar="ID", help="Only this hand. May be repeated.")
@click.option("--equity", is_flag=True, help="Add each street's equities.")
@click.option("--summary", is_flag=True, help="Print each player's results instead of the hands.")
@encoding_option
@json_option
def command(
    files: tuple[str, ...],
    ids: tuple[str, ...],
    equity: bool,
    summary: bool,
    encoding: str | None,
    as_json: bool,
) -> None:
    """Narrate hand histories, and check them against the rules.

    A FILE is PHH, or a text history from PokerStars, Full Tilt, Winning (ACR), Winamax, KingsClub
    or Bovada; or a folder of them; or - for standard input. Exits 1 if a hand is damaged or fails
    its check, and 2 if a file can't be read.

    \b
    Example: stud8 replay hands.txt --summary
    """
    if equity and summary:
        raise click.UsageError("choose --equity or --summary, not both")
    on_failed_hand = _print_failure if as_json and not summary else None
    histories = Histories(files, on_failed_hand, encoding=encoding, ids=ids)
    if summary:
        _print_totals(totals(histories), as_json)
    else:
        for record in histories:
            _print_hand(record, list(standings(record)) if equity else None, as_json)
    click.echo(histories.tally("verified"), err=as_json)
    raise click.exceptions.Exit(histories.exit_code)


def _print_hand(record: Record, odds: list[Standing] | None, as_json: bool) -> None:
    if as_json:
        fields = _fields(record) | {"verified": True}
        if odds is not None:
            fields["equity"] = {street: shares for street, shares, _ in odds}
            fields["equity_seen_by"] = {
                street: hero for street, _, hero in odds if hero is not None
            }
        print_json(fields)
        return
    click.echo(str(record))
    if odds is not None:
        click.echo("Equity" if odds else "Equity: on no street are enough cards known")
        for street, shares, hero in odds:
            view = "" if hero is None else f", as {plain(hero)} saw it"
            figures = ", ".join(f"{plain(name)} {share:.1%}" for name, share in shares.items())
            click.echo(f"  {STREET_NAMES[street].capitalize()} street{view}: {figures}")
    click.echo()


def _fields(record: Record) -> dict[str, object]:
    fields = {name: getattr(record, name) for name in ("id", "currency", "pot", "rake", "won")}
    return fields | _scale(record.currency)


def _scale(currency: str | None) -> dict[str, int]:
    """Only where the currency doesn't tell it."""
    is_usual = scale_of(currency) == scale_of(None if currency is None else str(currency))
    return {} if is_usual else {"scale": scale_of(currency)}


def _print_failure(error: HistoryError) -> None:
    undealt: dict[str, object] = {"id": error.id, "currency": None, "pot": 0, "rake": 0, "won": {}}
    failure = {"verified": False, "file": error.file, "line": error.line, "error": error.cause}
    print_json((_fields(error.record) if error.record else undealt) | failure)


def _print_totals(players: list[Total], as_json: bool) -> None:
    if as_json:
        for total in players:
            print_json(asdict(total) | _scale(total.currency))
        return
    for (_, money), group in groupby(players, lambda total: (total.currency, total.money)):
        net = "Net" if money in ("real money", "chips") else f"Net in {money}"
        table = results_table("Player", "Hands", net, "Showdowns", "Scoops")
        for total in group:
            figures = (f"{total.showdowns:,}", f"{total.scoops:,}")
            won = money_of(total.currency)(total.net)
            table.add_row(plain(total.player), f"{total.hands:,}", won, *figures)
        console().print(table, "")
