from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click
from rich.console import RenderableType
from rich.text import Text

from stud8.cli._files import check_outputs, force_option, page_option
from stud8.cli._histories import Histories, encoding_option, files_argument
from stud8.cli._options import threads_option
from stud8.cli._output import (
    coloured,
    console,
    json_option,
    print_json,
    progress_bar,
    results_table,
)
from stud8.history.money import money_of
from stud8.review import Grade, Review, review
from stud8.review.results import signed
from stud8.review.statistics import Frequency
from stud8.table.narration import plain

_DAY = click.DateTime(["%Y-%m-%d", "%Y/%m/%d"])
_LISTED = 8
_FIELDS = ("id", "move", "street", "action", "best", "loss", "stderr", "is_mistake", "method")
_OF_RIVALS = ("Enters", "Steals", "Goes to showdown")


@click.command("review")
@files_argument
@click.option(
    "--hero",
    metavar="NAME",
    multiple=True,
    help="May be repeated, for one player's names.  [default: whose histories they are]",
)
@click.option("--stakes", metavar="SMALL/BIG", help="Only the hands at these bets, such as 2/4.")
@click.option("--since", type=_DAY, metavar="DATE", help="The first day, such as 2024-03-01.")
@click.option("--until", type=_DAY, metavar="DATE", help="The last day.")
@page_option
@force_option
@click.option("--seed", type=int, default=0, show_default=True, help="Of the sampling.")
@threads_option
@encoding_option
@json_option
def command(
    files: tuple[str, ...],
    page: Path | None,
    force: bool,
    encoding: str | None,
    as_json: bool,
    **options: Any,
) -> None:
    """Show a player's results, luck, style and costliest mistakes.

    A FILE is as for replay: a history, a folder of them, or - for standard input. --json prints a
    line for each decision. Exits 1 if a hand fails its check, and 2 if a file can't be read; the
    other hands are still reviewed.

    \b
    Example: stud8 review HandHistory --since 2024-03-01 -o report.html
    """
    histories = Histories(files, encoding=encoding, output=page)
    check_outputs(page=page, inputs=histories.files, force=force)
    records = list(histories)
    if not records and histories.exit_code:
        raise click.exceptions.Exit(histories.exit_code)
    with progress_bar("Reviewing") as progress:
        found = review(records, progress=progress, **options)
    if page:
        found.save(page)
    if as_json:
        for grade in found.grades:
            print_json(_fields(grade))
    else:
        for part in _summary(found):
            console().print(part)
    tally = histories.tally("read")
    if found.skipped:
        tally += f", {found.skipped:,} left out (not the hero's, filtered, or repeated)"
    if found.unclaimed:
        tally += f". --hero is needed for the {found.unclaimed:,} that don't say whose they are"
    click.echo(tally + (f". The report is in {page}" if page else ""), err=as_json)
    raise click.exceptions.Exit(histories.exit_code)


def _fields(grade: Grade) -> dict[str, object]:
    fields = {name: getattr(grade, name) for name in _FIELDS}
    return fields | {
        "cards": list(map(str, grade.cards)),
        "values": grade.values,
        "reasons": grade.reasons,
    }


def _summary(found: Review) -> Iterator[RenderableType]:
    yield Text(f"Review of {plain(found.hero)}\n", "bold")
    for section in _results, _style, _opponents, _mistakes:
        yield from section(found)
        yield ""


def _results(found: Review) -> Iterator[RenderableType]:
    money = results_table("Stakes", "Hands", "Net", "Rake", "Luck")
    rates = results_table("Big bets per 100", "Won", "Without luck", "Lost by mistakes")
    for result in found.results:
        amount = money_of(result.currency)
        amounts = (signed(amount, result.net), amount(result.rake), signed(amount, result.luck))
        money.add_row(result.title, f"{result.hands:,}", *amounts)
        figures = (result.won, result.without_luck, str(result.lost).lstrip("+"))
        rates.add_row(result.title, *map(str, figures))
    legend = Text("± is a 95% interval", "dim")
    yield from (money, "", rates, legend) if found.results else ["No hand has a known end."]


def _style(found: Review) -> Iterator[RenderableType]:
    table = results_table("Style", "Hero", "pro", "Chances")
    for label, frequency in found.players[0].frequencies.items():
        if frequency.chances:
            table.add_row(label, _rate(frequency), f"{frequency.pro:.0%}", f"{frequency.chances:,}")
    yield table
    if any(frequency.stands_out for frequency in found.players[0].frequencies.values()):
        yield Text("* further from pro than chance explains", "dim")


def _opponents(found: Review) -> Iterator[RenderableType]:
    table = results_table("Opponent", "Hands", *_OF_RIVALS)
    for rival in found.players[1 : _LISTED + 1]:
        cells = (rival.frequencies[label] for label in _OF_RIVALS)
        table.add_row(plain(rival.name), f"{rival.hands:,}", *map(_beside_pro, cells))
    yield table
    yield Text("his rate / pro's (chances); * further from it than chance explains", "dim")


def _beside_pro(frequency: Frequency) -> Text:
    if not frequency.chances:
        return Text("-")
    return _rate(frequency) + Text(f"/ {frequency.pro:.0%} ({frequency.chances:,})", "dim")


def _rate(frequency: Frequency) -> Text:
    rate = f"{frequency.rate:.0%}"
    return Text(f"{rate}*", "bold yellow") if frequency.stands_out else Text(f"{rate} ")


def _mistakes(found: Review) -> Iterator[RenderableType]:
    mistakes = found.mistakes
    yield Text(f"Mistakes: {len(mistakes):,} of {len(found.grades):,} graded decisions", "bold")
    if not mistakes:
        return
    costliest = results_table("Hand", "Cards", "Played", "Better", "Big bets", "By")
    for each in mistakes[:_LISTED]:
        loss = f"{each.loss:.2f} ± {each.stderr:.2f}"
        words = (action.replace("_", "-") for action in (each.action, each.best))
        costliest.add_row(plain(each.id or "-"), coloured(each.cards), *words, loss, each.method)
    kinds = results_table("Kind", "Times", "Big bets")
    for leak in found.leaks[:_LISTED]:
        kinds.add_row(leak.kind, f"{leak.mistakes:,}", f"{leak.loss:,.1f}")
    yield from (costliest, Text("± is one error, of sampling and of the read", "dim"), "", kinds)
