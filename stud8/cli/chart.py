import sys
from collections.abc import Iterator
from contextlib import redirect_stdout
from pathlib import Path

import click
from rich.console import RenderableType
from rich.table import Table
from rich.text import Text

from stud8.cli._files import check_outputs, files_of_bots, force_option, page_option
from stud8.cli._options import rules_options, stacks_option
from stud8.cli._output import coloured, console, json_option, print_json
from stud8.engine.inputs import Stacks
from stud8.engine.view import View
from stud8.history.money import money_of
from stud8.review.chart import ORDER, Cell, Chart, chart
from stud8.review.pages import write_page
from stud8.rules.config import Rules
from stud8.table.narration import describe, plain
from stud8.table.spots import view_from_doors

_STYLES = {
    "fold": "grey70 on grey19",
    "bring_in": "grey70 on grey19",
    "call": "white on dodger_blue3",
    "complete": "white on dark_green",
    "raise": "white on dark_green",
}


@click.command("chart")
@click.argument("doors", nargs=-1, required=True)
@click.option("--seat", type=int, help="Yours, counted from 1. Those still before you fold.")
@click.option("--action", "actions", default="", help="After the bring-in: 'fold, complete'.")
@click.option("--bot", default="pro", show_default=True, help="Whose play to chart.")
@stacks_option("for each seat")
@page_option
@force_option
@rules_options
@json_option
def command(
    doors: tuple[str, ...],
    seat: int | None,
    actions: str,
    bot: str,
    stacks: Stacks,
    page: Path | None,
    force: bool,
    rules: Rules,
    as_json: bool,
) -> None:
    """Show how pro, or another bot, plays each starting hand on third street.

    DOORS are everyone's up cards, in the order of the seats. The chart is for whoever is then to
    act. If the bring-in came in for the full bet, begin --action with 'open'.

    \b
    Examples: stud8 chart 2c Kd 9h 5s Jc 8d --seat 4
              stud8 chart 2c Kd 9h 5s --action "complete, fold" -o chart.html
    """
    check_outputs(page=page, inputs=files_of_bots(bot), force=force)
    view = view_from_doors(rules, " ".join(doors), actions, seat=seat, stacks=stacks)
    with redirect_stdout(sys.stderr):  # for whatever the bot prints
        found, story = chart(view, bot), _story(view)
    if page:
        write_page(page, "chart.html", chart=found, bot=bot, view=view, story=story, ORDER=ORDER)
    if as_json:
        cells = (cell for row in found.grid for cell in row if cell)
        hands = {cell.name: {**cell.mix, "share": cell.share} for cell in cells}
        print_json({"seat": view.seat + 1, "overall": found.overall, "hands": hands})
        return
    for part in _drawn(found, bot, view, story):
        console().print(part)
    if page:
        click.echo(f"The page is in {page}")


def _story(view: View) -> str:
    names, money = [str(door) for (door,) in view.boards], money_of("USD")
    lines = [describe(each, view, names, money) for each in view.events if each.action is not None]
    lines.append(f"{names[view.seat]} is to act, with {money(view.pot)} in the pot")
    return ". ".join(lines) + "."


def _drawn(found: Chart, bot: str, view: View, story: str) -> Iterator[RenderableType]:
    doors = coloured(door for (door,) in view.boards)
    yield Text.assemble((f"{plain(bot)} in seat {view.seat + 1} of ", "bold"), doors)
    yield story + "\n"
    grid = Table("", *ORDER, box=None, padding=(0, 0, 0, 1))
    for column in grid.columns:
        column.justify, column.no_wrap = "center", True
    for rank, row in zip(ORDER, found.grid, strict=True):
        grid.add_row(Text(rank, "bold"), *map(_cell, row))
    yield grid
    key = (
        Text.assemble(
            (f" {_letter(word)} ", _STYLES[word]), f" {word.replace('_', '-')} {often:.0%}"
        )
        for word, often in found.overall.items()
    )
    yield Text("\n") + Text("   ").join(key)
    yield Text(
        "Rows and columns are the hole cards; above the diagonal, three of a suit.\n"
        "A number is the percentage of a mixed play. A dot is a hand that it would\n"
        "seldom have played this way so far. A gap is one that the door cards rule out.",
        "dim",
    )


def _letter(word: str) -> str:
    return "R" if word == "complete" else word[0].upper()


def _cell(cell: Cell | None) -> Text:
    if cell is None or cell.is_rare:
        return Text("    " if cell is None else " ·  ", "dim")
    percent = round(100 * cell.mix[cell.usual])
    return Text(f" {_letter(cell.usual)}{percent if percent < 95 else '':<2}", _STYLES[cell.usual])
