"""Draws the learning curve of docs/strategy.md, from copies of a heads-up run's file as it grew.

python scripts/plot_strategy.py docs/images/strategy.svg FILE...
"""

import sys

import matplotlib.pyplot as plt

import stud8
from stud8.strategy import exploit, load

EFFORT, HANDS = 1_000_000, 200_000

picture, *files = sys.argv[1:]
by_hands = {sum(run.hands for run in each.runs) / 1e6: each for each in map(load, files)}
millions, strategies = zip(*sorted(by_hands.items()), strict=True)
curves = {
    "what a short best response wins from it": [
        exploit(strategy, EFFORT, seed=11, threads=1) for strategy in strategies
    ],
    "what it wins from shark": [
        stud8.simulate([strategy, "shark"], HANDS, seed=11, duplicate=True)[0]
        for strategy in strategies
    ],
}

plt.rcParams.update({"svg.fonttype": "none", "svg.hashsalt": "stud8"})
figure, panels = plt.subplots(1, len(curves), figsize=(9, 2.8), layout="constrained")
for panel, (title, results) in zip(panels, curves.items(), strict=True):
    won, errors = [x.big_bets_per_100 for x in results], [x.ci95 for x in results]
    print(title, *(f"{n:.1f}M: {x:+.2f}" for n, x in zip(millions, won, strict=True)), sep="\n  ")
    panel.axhline(0, color="gray", linewidth=0.8)
    panel.errorbar(millions, won, errors, marker="o", markersize=3)
    panel.set(title=title, xlabel="millions of hands of self-play")
    panel.spines[["top", "right"]].set_visible(False)
panels[0].set_ylabel("big bets per 100 hands")
figure.savefig(picture, metadata={"Date": None, "Creator": None})
