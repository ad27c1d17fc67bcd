"""Draws the chart of docs/performance.md from the rows of its table that race another library.

python scripts/plot_performance.py < docs/performance.md > docs/images/performance.svg
"""

import re
import sys

import matplotlib.pyplot as plt

ROW = re.compile(r"^\| ([^|]+) \| [^|]+ \| ([^|]+) \| [^|]+ \| ([\d,.]+)x \| ([\d,.]+)x", re.M)
OURSELVES = re.compile(r"one thread|built-in|\d")

rows = [row for row in ROW.findall(sys.stdin.read()) if not OURSELVES.match(row[1])]
works, _, ratios, targets = zip(*rows, strict=True)
places = range(len(rows))


def numbers(texts: tuple[str, ...]) -> list[float]:
    return [float(text.replace(",", "")) for text in texts]


plt.rcParams.update({"svg.fonttype": "none", "svg.hashsalt": "stud8"})
figure, panel = plt.subplots(figsize=(9, 0.8 + 0.27 * len(rows)), layout="constrained")
bars = panel.barh(places, numbers(ratios), log=True, color="tab:blue", label="measured")
panel.bar_label(bars, [f"{ratio}x" for ratio in ratios], padding=8)
panel.plot(numbers(targets), places, "|", color="tab:orange", mew=2, ms=13, label="target")
panel.set_yticks(places, [work.replace("`", "") for work in works])
panel.set(xlim=(1, 2e5), ylim=(len(rows) - 0.4, -0.6), xlabel="times as fast as the peer")
panel.legend(frameon=False)
panel.spines[["top", "right"]].set_visible(False)
figure.savefig(sys.stdout, format="svg", metadata={"Date": None, "Creator": None})
