"""Learns a strategy by self-play."""

import os
from collections.abc import Iterable
from contextlib import closing
from pathlib import Path
from time import monotonic

from stud8.arguments import integer, seed_or_entropy, thread_count
from stud8.engine.inputs import rules_or_default
from stud8.errors import Stud8Error
from stud8.limits import MAX_PLAYERS, MAX_STACK, MIN_PLAYERS
from stud8.policy.strategy import Strategy
from stud8.rules.config import Rules
from stud8.strategy.checkpoints import Checkpoint
from stud8.strategy.games import SIZES, draw_games
from stud8.strategy.inputs import Progress, Start, call_text, reporter, strategy_or_none, writable
from stud8.strategy.trainer import MOST_HANDS, Schedule, Trainer

DEFAULT_HANDS = 50_000_000
CHECKPOINT_SECONDS = 60.0
_MOST_GAMES = 4096

# A softmax that saturates early stops learning, so a new network starts hot.
_FROM_NOTHING = Schedule(temperature=(0.2, 0.009), rate=(0.004, 0.0004), exploration=0.4)
_FROM_A_STRATEGY = Schedule(temperature=(0.03, 0.009), rate=(0.001, 0.0003), exploration=0.4)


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
    progress: Progress = None,
) -> Strategy:
    """Learns a strategy from `hands` hands of self-play, writes it to `path`, and returns it.

    `players` (one size of table or several), `rules` and `stacks` (everyone's chips) name the game.
    Any that is left open is drawn from a spread. `start` is a strategy to go on from: `"pro"`, a
    path or a `Strategy`. `progress` is called now and then with (done, total).

    Every minute, and when it is interrupted, it writes the strategy so far, and a checkpoint beside
    it. The same call then resumes. On one thread, a seed gives the same strategy again.
    """
    path = writable(Path(path))
    hands = integer("hands", hands, 1, MOST_HANDS)
    sizes = _table_sizes(players)
    rules = None if rules is None else rules_or_default(rules)
    stacks = None if stacks is None else integer("stacks", stacks, 1, MAX_STACK)
    threads, report, start = thread_count(threads), reporter(progress), strategy_or_none(start)

    aside = path.with_name(f"{path.name}.checkpoint")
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

    games = draw_games(min(_MOST_GAMES, hands // 64 + 1), sizes or [*SIZES], rules, stacks, seed)
    trainer = Trainer(games, hands, _FROM_A_STRATEGY if start else _FROM_NOTHING, seed)
    if saved:
        saved.restore(trainer)
    else:
        trainer.begin(start)
    earlier = saved.runs[:-1] if saved else start.runs if start else ()

    def write() -> Strategy:
        strategy = trainer.result(str(path), earlier, command)
        if trainer.learner.hands < hands:
            Checkpoint(aside, strategy.runs, trainer.arrays).write()
        strategy.save(path)
        return strategy

    due = monotonic() + CHECKPOINT_SECONDS
    try:
        while trainer.learner.hands < hands:
            with closing(trainer.run(threads)) as jobs:  # closing waits for those under way
                for _ in jobs:
                    report(min(trainer.learner.hands, hands), hands)
                    if monotonic() >= due:
                        break
            if trainer.learner.hands < hands:
                write()
                due = monotonic() + CHECKPOINT_SECONDS
    except KeyboardInterrupt:
        write()
        raise
    strategy = write()
    aside.unlink(missing_ok=True)
    return strategy


def _table_sizes(players: int | Iterable[int] | None) -> list[int] | None:
    if players is None:
        return None
    given = players if isinstance(players, Iterable) else [players]
    sizes = sorted({integer("players", size, MIN_PLAYERS, MAX_PLAYERS) for size in given})
    if not sizes:
        raise Stud8Error("players names no size of table")
    return sizes
