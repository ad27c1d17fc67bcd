"""The `stud8` program. Each module here without an underscore defines one `command`."""

import importlib
import os
import pkgutil
import signal
import sys
from glob import glob
from traceback import walk_tb
from typing import Any

import click

from stud8 import __version__
from stud8.cli._guards import SIGNALLED, leaving_if_unread, write_any_text
from stud8.errors import BotError, Stud8Error
from stud8.files import Terminated, interrupted_by_signals


class BadInput(click.ClickException):
    exit_code = 2


class _Commands(click.Group):
    """Imports only the command that runs, and reports bad input without a traceback."""

    def main(self, *args: Any, **options: Any) -> Any:
        # Ranges are full of *, ?, [...] and $, which click would expand as a Unix shell does.
        options["windows_expand_args"] = False
        return super().main(*args, **options)

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        with leaving_if_unread():  # it may print the help
            return super().parse_args(ctx, args)

    def list_commands(self, ctx: click.Context) -> list[str]:
        return [module.name for module in pkgutil.iter_modules(__path__) if module.name[0] != "_"]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        command: click.Command = importlib.import_module(f"{__name__}.{cmd_name}").command
        for parameter in command.params:
            if parameter.name == "files" and sys.platform == "win32":
                parameter.callback = lambda ctx, parameter, names: _expanded(names)
        return command

    def invoke(self, ctx: click.Context) -> Any:
        try:
            with leaving_if_unread(), interrupted_by_signals():
                try:
                    return super().invoke(ctx)
                except Terminated as stop:  # an ordinary exit lets workers' resources be freed
                    ctx.exit(SIGNALLED + stop.args[0])
        except BotError as error:
            raise BadInput(f"{error}{_place_in_bot(error)}") from None
        except (Stud8Error, OSError) as error:
            raise BadInput(str(error)) from None
        except KeyboardInterrupt:
            click.echo("\nInterrupted.", err=True)
            ctx.exit(SIGNALLED + signal.SIGINT)


def _expanded(names: tuple[str, ...]) -> tuple[str, ...]:
    """Windows leaves *, ? and ~ to the program. A [ is only ever part of a name."""
    paths = map(os.path.expanduser, names)
    return tuple(
        file for path in paths for file in sorted(glob(path.replace("[", "[[]"))) or [path]
    )


def _place_in_bot(error: BotError) -> str:
    """In place of a traceback, the last line that ran in the bot's own file."""
    places = [
        (frame.f_code.co_filename, line)
        for frame, line in walk_tb(getattr(error.__cause__, "__traceback__", None))
        if not frame.f_globals.get("__name__", "").startswith("stud8.")
    ]
    return f" (at {places[0][0]}:{dict(places)[places[0][0]]})" if places else ""


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="stud8", message="%(prog)s %(version)s")
def main() -> None:
    """Fixed-limit Seven Card Stud Hi/Lo, eight or better."""
    write_any_text()
    sys.path.append(os.getcwd())  # for a bot named as module:name
