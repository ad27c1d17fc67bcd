"""Questions to the person at the terminal. Ctrl-C or the end of input raises `click.Abort`."""

import sys
from collections.abc import Callable, Sequence
from typing import Any, Generic, NamedTuple, TypeVar

import click
from rich.text import Text

from stud8.arguments import brief
from stud8.cli._terminal.felt import Felt
from stud8.errors import Stud8Error
from stud8.table.cash_game import SEATS
from stud8.table.wording import find_verb

T = TypeVar("T")


class Choice(NamedTuple, Generic[T]):
    key: str  # empty for Enter alone
    words: str
    value: T


def choose(felt: Felt, *rows: Sequence[Choice[Any]]) -> Choice[Any]:
    """Offers rows of choices until one is named, by its key or by the start of its words.

    An action is also named by any other word for it, such as 3bet.
    """
    choices = [choice for row in rows for choice in row]
    while True:
        for row in rows:
            style = "bold" if row is rows[0] else "dim"
            felt.flow(Text(f"[{key or 'Enter'}] {words}", style) for key, words, _ in row)
        answer = " ".join(_read(">").lower().split())
        _, meanings = find_verb(answer) or (None, ())
        starts = (answer, *(meaning.replace("_", " ") for meaning in meanings))
        named = [choice for choice in choices if choice.key == answer] or [
            choice for choice in choices if answer and choice.words.startswith(starts)
        ]
        if len(named) == 1:
            return named[0]
        if answer:
            felt.complain(f"{brief(answer)} is not one of the choices")


def ask(felt: Felt, question: str, default: str, meaning: Callable[[str], T]) -> T:
    """Asks until `meaning` accepts the answer."""
    while True:
        felt.say(f"{question} [Enter: {default}]")
        try:
            return meaning(_read(">").strip() or default)
        except (Stud8Error, click.BadParameter) as error:
            felt.complain(error)


def seat_number(answer: str) -> int:
    if answer not in (str(seat + 1) for seat in SEATS):
        raise Stud8Error(f"the seats are 1 to {len(SEATS)}")
    return int(answer)


def _read(prompt: str) -> str:
    if sys.stdin is None:
        raise click.Abort
    line: str = click.prompt(prompt, default="", show_default=False, prompt_suffix=" ")
    if not sys.stdin.isatty():
        click.echo()  # no terminal echoed the Enter
    return line
