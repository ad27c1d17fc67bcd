"""Makes the weights of `pro` from earlier ones, in a folder that keeps each stage.

    git show e098cf2:stud8/network/pro.strategy > earlier.strategy
    python scripts/train_pro.py earlier.strategy FOLDER && cp FOLDER/pro.strategy stud8/network/

That commit's own script says how it made those. Heads-up play has weights of its own, so a stage
changes either those or the larger tables'. A stage that is already in the folder isn't run again.
"""

import sys
from pathlib import Path

from stud8.strategy import Strategy, load
from stud8.strategy.games import MOST_GAMES, draw_games
from stud8.strategy.trainer import Schedule, Trainer

HEADS_UP, LARGER = [2], [3, 4, 5, 6, 6, 7, 8, 8]
STAGES = [  # the sizes of table, the hands, the seed and the pace
    (HEADS_UP, 170_000_000, 25, Schedule((0.025, 0.006), (0.0008, 0.00006), 0.7, 0.025, 8)),
    (LARGER, 140_000_000, 26, Schedule((0.02, 0.004), (0.0008, 0.00005), 0.7, 0.005, 5)),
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
