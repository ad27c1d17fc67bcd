"""Makes the weights of `pro` from those of its first release, in a folder that keeps each stage.

    git show 11b604a:stud8/bots/pro.strategy > first.strategy
    python scripts/train_pro.py first.strategy FOLDER && cp FOLDER/pro.strategy stud8/network/

That commit's own script made those from nothing, by sampled self-play alone. Heads-up play has
weights of its own, so a stage changes either those or the larger tables'. A stage that is already
in the folder isn't run again.
"""

import sys
from pathlib import Path

from stud8.strategy import Strategy, load
from stud8.strategy.games import MOST_GAMES, draw_games
from stud8.strategy.trainer import Schedule, Trainer

HEADS_UP, LARGER, FULLER = [2], [3, 4, 5, 6, 7, 8], [3, 4, 5, 6, 6, 7, 8, 8]
STAGES = [  # the sizes of table, the hands, the seed and the pace
    (HEADS_UP, 45_000_000, 21, Schedule((0.008, 0.006), (0.0005, 0.00025), 0.4, 0.04, 7)),
    (LARGER, 55_000_000, 22, Schedule((0.008, 0.006), (0.0004, 0.00018), 0.4, 0.012, 5)),
    (HEADS_UP, 90_000_000, 23, Schedule((0.006, 0.005), (0.0003, 0.00008), 0.4, 0.04, 7)),
    (FULLER, 80_000_000, 24, Schedule((0.005, 0.003), (0.00018, 0.00004), 0.4, 0.006, 4)),
]


def command(sizes: list[int], schedule: Schedule) -> str:
    return f"scripts/train_pro.py: players={sizes}, {schedule}"


def trained(start: Strategy, sizes: list[int], hands: int, seed: int, pace: Schedule) -> Strategy:
    trainer = Trainer(draw_games(MOST_GAMES, sizes, None, None, seed), hands, pace, seed)
    trainer.begin(start)
    for _ in trainer.run(threads=1):
        pass
    return trainer.result("pro", start.runs, command(sizes, pace))


if __name__ == "__main__":
    strategy, folder = load(sys.argv[1]), Path(sys.argv[2])
    folder.mkdir(exist_ok=True)
    for number, stage in enumerate(STAGES, 1):
        if not (path := folder / f"stage-{number}.strategy").exists():
            trained(strategy, *stage).save(path)
        strategy = load(path)
    strategy.save(folder / "pro.strategy")
