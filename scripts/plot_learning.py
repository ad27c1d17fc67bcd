"""Draws the learning curve of docs/learning.md from what the training example prints.

python examples/train_policy.py | python scripts/plot_learning.py docs/images/learning.svg
"""

import sys

import matplotlib.pyplot as plt
import numpy as np

_, titles, *lines = sys.stdin.read().splitlines()
hands, *curves = np.loadtxt([line for line in lines if line.split()[0].isdigit()]).T

plt.rcParams.update({"svg.fonttype": "none", "svg.hashsalt": "stud8"})
figure, panels = plt.subplots(1, len(curves), figsize=(9, 2.8), layout="constrained")
for panel, opponent, curve in zip(panels, titles.split()[1:], curves, strict=True):
    panel.axhline(0, color="gray", linewidth=0.8)
    panel.plot(hands / 1000, curve)
    panel.set(title=f"against {opponent}", xlabel="thousands of hands played")
    panel.spines[["top", "right"]].set_visible(False)
panels[0].set_ylabel("big bets per 100 hands")
figure.savefig(sys.argv[1], metadata={"Date": None, "Creator": None})
