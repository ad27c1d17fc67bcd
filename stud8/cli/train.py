from collections.abc import Callable
from time import monotonic

import click

from stud8.cli._files import check_outputs, files_of_bots, force_option
from stud8.cli._options import Amount, Count, rules_options, seed_option, threads_option
from stud8.cli._output import console, progress_bar
from stud8.rules.config import Rules
from stud8.strategy.checkpoints import checkpoint_path
from stud8.strategy.training import DEFAULT_HANDS, train
from stud8.table.narration import plain

_OWN_OPTIONS = {"file", "hands", "players", "stack", "start", "seed", "threads", "force"}
_LOG_SECONDS = 60


@click.command("train")
@click.argument("file")
@click.option("--hands", type=Count(), default=f"{DEFAULT_HANDS:_}", show_default=True)
@click.option(
    "--players", type=int, multiple=True, help="Once for each size of table.  [default: 2 to 8]"
)
@click.option("--stack", type=Amount(), help="Everyone's.  [default: mostly deep, some short]")
@click.option("--start", metavar="STRATEGY", help="Go on from pro, or from a strategy file.")
@rules_options
@seed_option
@threads_option
@force_option
def command(
    file: str,
    hands: int,
    players: tuple[int, ...],
    stack: int | None,
    start: str | None,
    rules: Rules,
    seed: int | None,
    threads: int | None,
    force: bool,
) -> None:
    """Learn a strategy by self-play, and write it to FILE.

    With no option for the stakes or the rules, it learns a spread of them. With any, it learns that
    one game. If it is stopped, the same command resumes it.

    \b
    Example: stud8 train mine.strategy --start pro --players 6 --stakes 10/20 --ante 1
    """
    resumes = checkpoint_path(file).exists()  # `train` refuses one that is of another run
    check_outputs(saved=file, inputs=files_of_bots(start), force=force or resumes)
    try:
        with progress_bar("Learning") as move_bar:
            strategy = train(
                file,
                hands,
                players=players or None,
                rules=rules if _names_a_game() else None,
                stacks=stack,
                start=start,
                seed=seed,
                threads=threads,
                progress=move_bar if console(stderr=True).is_terminal else _logger(),
            )
    except KeyboardInterrupt:
        click.echo("\nThe same command resumes it.", err=True, nl=False)
        raise
    run = strategy.runs[-1]
    click.echo(
        f"Wrote {plain(file)}: {run.hands:,} hands and {run.decisions:,} decisions, seed {run.seed}"
    )


def _names_a_game() -> bool:
    context = click.get_current_context()
    sources = {context.get_parameter_source(name) for name in context.params.keys() - _OWN_OPTIONS}
    return sources != {click.core.ParameterSource.DEFAULT}


def _logger() -> Callable[[int, int], None]:
    """Progress for a log, which has no bar: a line now and then."""
    due = 0.0

    def log(done: int, total: int) -> None:
        nonlocal due
        if monotonic() >= due:
            due = monotonic() + _LOG_SECONDS
            click.echo(f"{done:,} of {total:,} hands", err=True)

    return log
