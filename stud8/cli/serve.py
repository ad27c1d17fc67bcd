import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO

import click

from stud8.arguments import seed_or_entropy
from stud8.bots.remote.serving import serve
from stud8.cli._guards import private_stdout, stoppable
from stud8.cli._options import seed_option
from stud8.policy.loading import loaded


@click.command("serve")
@click.argument("bot")
@seed_option
def command(bot: str, seed: int | None) -> None:
    """Play a bot for another program, in JSON lines.

    Each line of standard input is answered with one line of standard output. Whatever the bot
    itself prints goes to standard error.

    \b
    Example: stud8 serve tight, and then type, on one line:
      {"type": "act", "starting_stacks": [8000, 8000], "seat": 0,
       "cards": ["As 2s 3s", "?? ?? Kd"], "actions": []}
    """
    seed = seed_or_entropy(seed)
    with (
        stoppable(),
        _private_stdin() as messages,
        private_stdout() as answers,
        loaded([bot]) as (player,),
    ):
        serve(player, messages, answers.buffer, seed)


@contextmanager
def _private_stdin() -> Iterator[IO[bytes]]:
    """Standard input, for the caller alone. A bot that reads it finds it empty."""
    if sys.stdin is not sys.__stdin__:
        yield sys.stdin.buffer
        return
    with open(os.dup(0), "rb") as private, open(os.devnull) as nothing:
        os.dup2(nothing.fileno(), 0)
        yield private
