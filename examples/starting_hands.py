"""What each kind of starting hand wins, by position and after rake, among six `tight` bots.

It prints a table in Markdown, and with a file's name draws it too. It needs pandas and Matplotlib.

python examples/starting_hands.py docs/images/starting_hands.svg
"""

import sys

import numpy as np
import pandas as pd

import stud8

RULES = stud8.Rules(rake=stud8.Rake(percent=5, cap=300, from_street=4))
ACE, EIGHT, JACK = 12, 6, 9  # a card is 4 * rank + suit, and a deuce has rank 0


def kinds_of(rows: dict[str, np.ndarray]) -> pd.Categorical:
    """Each row's starting hand, as the first of these kinds that fits it."""
    cards = np.stack([rows["card1"], rows["card2"], rows["card3"]])
    (low, middle, high), suits = np.sort(cards // 4, axis=0), cards % 4
    paired = (low == middle) | (middle == high)
    suited = (suits == suits[0]).all(axis=0)
    three_low = ~paired & (middle <= EIGHT) & ((high <= EIGHT) | (high == ACE))
    kinds = {
        "Rolled up": low == high,
        "Aces": paired & (middle == ACE),
        "Three low, suited": three_low & suited,
        "Three low with an ace": three_low & (high == ACE),
        "Three low, no ace": three_low,
        "Jacks to kings": paired & (middle >= JACK),
        "A smaller pair": paired,
        "Anything else": np.ones_like(paired),
    }
    return pd.Categorical.from_codes(np.argmax(list(kinds.values()), axis=0), list(kinds))


def study(hands: int) -> pd.DataFrame:
    """Big bets a hand with a 95% interval, and the rake, by kind and position, in flat memory."""
    totals = 0

    def add(rows: dict[str, np.ndarray]) -> None:
        nonlocal totals
        net, rake = rows["net"] / rows["big_bet"], rows["rake"] / rows["big_bet"]
        batch = pd.DataFrame({"hands": 1, "net": net, "square": net**2, "rake": rake})
        totals += batch.groupby([kinds_of(rows), rows["position"]], observed=False).sum()

    stud8.simulate(["tight"] * 6, hands, rules=RULES, seed=1, on_rows=add)
    means = totals.div(totals.hands, axis=0)
    ci95 = 1.96 * np.sqrt((means.square - means.net**2) / totals.hands)
    return means[["net", "rake"]].assign(ci95=ci95, hands=totals.hands)


def print_table(found: pd.DataFrame) -> None:
    print("| Starting hand | Dealt | Bring-in | 1 | 2 | 3 | 4 | 5 | ± at most | Rake |")
    print("| --- |" + " ---: |" * 9)
    for kind, own in found.groupby(level=0, observed=True):
        dealt, rake = own.hands.sum() / found.hands.sum(), np.average(own.rake, weights=own.hands)
        nets = (f"{net:+.2f}" for net in own.net)
        print(
            f"| {kind}", f"{dealt:.1%}", *nets, f"{own.ci95.max():.2f}", f"{rake:.2f} |", sep=" | "
        )


def draw(found: pd.DataFrame, path: str) -> None:
    import matplotlib.pyplot as plt

    plt.rcParams.update({"svg.fonttype": "none", "svg.hashsalt": "stud8"})
    figure, panels = plt.subplots(2, 4, figsize=(9, 4.6), sharex=True, layout="constrained")
    for panel, (kind, own) in zip(panels.flat, found.groupby(level=0, observed=True), strict=True):
        panel.axhline(0, color="gray", linewidth=0.8)
        panel.plot(range(6), own.net + own.rake, ":", color="gray", label="without rake")
        panel.errorbar(range(6), own.net, own.ci95, marker="o", markersize=3, label="after rake")
        panel.set_title(kind, fontsize="medium")
        panel.set_xticks(range(6))
        panel.spines[["top", "right"]].set_visible(False)
    panels[0, 0].legend(frameon=False, loc="lower left", borderaxespad=1)
    figure.supxlabel("seats after the bring-in", fontsize="medium")
    figure.supylabel("big bets a hand", fontsize="medium")
    figure.savefig(path, metadata={"Date": None})


if __name__ == "__main__":
    found = study(4_000_000)
    print_table(found)
    if sys.argv[1:]:
        draw(found, sys.argv[1])
