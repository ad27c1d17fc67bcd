import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO

import click

from stud8.arguments import seed_or_entropy
from stud8.bots.loading import loaded
from stud8.bots.serving import serve
from stud8.cli._options import seed_option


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
    with _private_streams() as (messages, answers), loaded([bot]) as (player,):
        serve(player, messages, answers, seed)


@contextmanager
def _private_streams() -> Iterator[tuple[IO[bytes], IO[bytes]]]:
    """Takes standard input and output away from the bot for good, be it Python or C."""
    if sys.stdout is not sys.__stdout__:  # the caller has streams of its own, as click's tests do
        yield sys.stdin.buffer, sys.stdout.buffer
        return
    with open(os.dup(0), "rb") as messages, open(os.dup(1), "wb") as answers:
        with open(os.devnull) as nothing:
            os.dup2(nothing.fileno(), 0)
        os.dup2(2, 1)
        sys.stdout = sys.stderr
        yield messages, answers
