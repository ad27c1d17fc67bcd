"""Draws the chart of docs/performance.md, from its table of other libraries.

python scripts/plot_performance.py < docs/performance.md > docs/images/performance.svg
"""

import re
import sys

import matplotlib.pyplot as plt

ROW = re.compile(r"^\| ([^|]+) \| [^|]+ \| [^|]+ \| ([\d,.]+)x \|", re.M)

section = sys.stdin.read().partition("## Against other libraries")[2].partition("\n## ")[0]
works, ratios = zip(*ROW.findall(section), strict=True)
places = range(len(works))

plt.rcParams.update({"svg.fonttype": "none", "svg.hashsalt": "stud8"})
figure, panel = plt.subplots(figsize=(9, 0.8 + 0.27 * len(works)), layout="constrained")
bars = panel.barh(places, [float(ratio.replace(",", "")) for ratio in ratios], log=True)
panel.bar_label(bars, [f"{ratio}x" for ratio in ratios], padding=4)
panel.set_yticks(places, [work.replace("`", "") for work in works])
panel.set(xlim=(1, 2e5), ylim=(len(works) - 0.4, -0.6))
panel.set_xlabel("times as fast as the peer, on the avx2 path")
panel.spines[["top", "right"]].set_visible(False)
figure.savefig(sys.stdout, format="svg", metadata={"Date": None, "Creator": None})
