"""Learns a strategy by self-play."""

import os
from collections.abc import Iterable
from contextlib import closing, suppress
from pathlib import Path
from time import monotonic

from stud8.arguments import Progress, integer, reporter, seed_or_entropy, thread_count
from stud8.engine.inputs import rules_or_default
from stud8.errors import Stud8Error
from stud8.files import check_writable, interrupted_by_signals
from stud8.limits import MAX_PLAYERS, MAX_STACK, MIN_PLAYERS
from stud8.network.strategy_file import MAGIC
from stud8.policy.strategy import Strategy, load
from stud8.rules.config import Rules
from stud8.strategy.checkpoints import Checkpoint, checkpoint_path
from stud8.strategy.games import MOST_GAMES, SIZES, draw_games
from stud8.strategy.inputs import Start, call_text, strategy_or_none
from stud8.strategy.trainer import MOST_HANDS, Schedule, Trainer

DEFAULT_HANDS = 50_000_000
CHECKPOINT_SECONDS = 60.0

# A softmax that saturates early stops learning, so a new network starts hot.
_FROM_NOTHING = Schedule((0.2, 0.006), (0.004, 0.0003), exploration=0.7, walks=0.02, adapting=7)
_FROM_A_STRATEGY = Schedule(
    (0.02, 0.005), (0.0008, 0.00015), exploration=0.7, walks=0.02, adapting=7
)


def train(
    path: str | os.PathLike[str],
    hands: int = DEFAULT_HANDS,
    *,
    players: int | Iterable[int] | None = None,
    rules: Rules | None = None,
    stacks: int | None = None,
    start: Start = None,
    seed: int | None = None,
    threads: int | None = None,
    progress: Progress | None = None,
) -> Strategy:
    """Learns a strategy from `hands` hands of self-play, writes it to `path`, and returns it.

    `players` (one size of table or several), `rules` and `stacks` (everyone's chips) name the game.
    Any that is left open is drawn from a spread. `start` is a strategy to go on from: `"pro"`, a
    path or a `Strategy`. `progress` is called now and then with (done, total).

    Every minute, and when it is interrupted, it writes a checkpoint, from which the same call
    resumes. The strategy so far goes to `path`, unless an older one is there: that is left alone
    until the run has finished. On one thread, a seed gives the same strategy again.
    """
    path = Path(path)
    _check_target(path)
    hands = integer("hands", hands, 1, MOST_HANDS)
    sizes = _table_sizes(players)
    rules = None if rules is None else rules_or_default(rules)
    stacks = None if stacks is None else integer("stacks", stacks, 1, MAX_STACK)
    threads, report, start = thread_count(threads), reporter(progress), strategy_or_none(start)

    aside = checkpoint_path(path)
    saved = Checkpoint.read(aside) if aside.exists() else None
    seed = seed_or_entropy(saved.runs[-1].seed if saved and seed is None else seed)
    command = call_text(
        "train", f"path, {hands:_}", players=sizes, rules=rules, stacks=stacks,
        start=start and start.name, seed=seed,
    )  # fmt: skip
    if saved and saved.runs[-1].command != command:
        raise Stud8Error(
            f"{aside} is from another run, {saved.runs[-1].command}: "
            "repeat that to resume it, or delete the checkpoint to start again"
        )

    games = draw_games(min(MOST_GAMES, hands // 64 + 1), sizes or [*SIZES], rules, stacks, seed)
    trainer = Trainer(games, hands, _FROM_A_STRATEGY if start else _FROM_NOTHING, seed)
    if saved:
        saved.restore(trainer)
    else:
        trainer.begin(start)
    earlier = saved.runs[:-1] if saved else start.runs if start else ()
    shows_progress = not path.exists() or (saved and _is_unfinished(path, command, hands))

    def write() -> Strategy:
        strategy = trainer.result(str(path), earlier, command)
        if trainer.learner.hands >= hands:
            strategy.save(path)
            aside.unlink(missing_ok=True)
        else:
            Checkpoint(aside, strategy.runs, trainer.arrays).write()
            if shows_progress:
                strategy.save(path)
        return strategy

    with interrupted_by_signals():
        while True:
            due = monotonic() + CHECKPOINT_SECONDS
            try:
                with closing(trainer.run(threads)) as jobs:  # closing waits for those under way
                    for _ in jobs:
                        report(min(trainer.learner.hands, hands), hands)
                        if monotonic() >= due:
                            break
                strategy = write()
            except (KeyboardInterrupt, Exception):  # such as a closed pipe under `progress`
                write()
                raise
            if trainer.learner.hands >= hands:
                return strategy


def _check_target(path: Path) -> None:
    check_writable(path)
    if path.exists():
        with path.open("rb") as file:
            if file.read(len(MAGIC)) not in (MAGIC, b""):
                raise Stud8Error(f"{path} exists, and only a strategy file is replaced")


def _is_unfinished(path: Path, command: str, hands: int) -> bool:
    """Whether the file is what this very run wrote before it was stopped."""
    with suppress(Stud8Error):
        return any(run.command == command and run.hands < hands for run in load(path).runs[-1:])
    return False


def _table_sizes(players: int | Iterable[int] | None) -> list[int] | None:
    if players is None:
        return None
    given = players if isinstance(players, Iterable) else [players]
    sizes = sorted({integer("players", size, MIN_PLAYERS, MAX_PLAYERS) for size in given})
    if not sizes:
        raise Stud8Error("players names no size of table")
    return sizes
