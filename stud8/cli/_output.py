"""How the commands print."""

import json
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import TextIO

import click
from rich import box
from rich.console import Console
from rich.progress import BarColumn, Progress, TaskProgressColumn, TimeRemainingColumn
from rich.table import Table
from rich.text import Text

from stud8.cards.text import Card, format_cards

SUIT_STYLES = ("green", "bright_blue", "red", "default")  # a four-colour deck

json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")


class _Console(Console):
    def on_broken_pipe(self) -> None:
        raise BrokenPipeError  # for the program to answer, as it does for any other output


def console(*, stderr: bool = False) -> Console:
    """A console on which text is only ever text: no markup, no emoji codes, no guessed colours."""
    return _Console(stderr=stderr, markup=False, emoji=False, highlight=False)


def print_json(value: object, file: TextIO | None = None) -> None:
    click.echo(json.dumps(value, allow_nan=False), file)


def coloured(cards: Iterable[Card | None]) -> Text:
    return Text(" ").join(
        Text(format_cards([card]), "dim" if card is None else SUIT_STYLES[card.suit])
        for card in cards
    )


def results_table(label: str, *figures: str) -> Table:
    """An empty table with a column of labels, and columns of figures aligned to the right."""
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    table.add_column(label, overflow="fold")
    for heading in figures:
        table.add_column(heading, justify="right", no_wrap=True)
    return table


@contextmanager
def progress_bar(label: str) -> Iterator[Callable[[int, int], None]]:
    """Gives a function of (done, total) that moves a bar, if standard error is a terminal."""
    screen = console(stderr=True)
    if not screen.is_terminal:  # even a disabled bar prints an empty line in rich 13
        yield lambda done, total: None
        return
    columns = (label, BarColumn(), TaskProgressColumn(), TimeRemainingColumn())
    with Progress(*columns, console=screen, transient=True) as bar:
        task = bar.add_task(label, total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total)
