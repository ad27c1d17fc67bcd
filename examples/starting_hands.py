"""What each kind of starting hand wins, by position and after rake, among six `tight` bots.

It prints a table in Markdown, and with a file's name draws it too. It needs pandas and Matplotlib.

python examples/starting_hands.py docs/images/starting_hands.svg
"""

import sys

import numpy as np
import pandas as pd

import stud8

RULES = stud8.Rules(rake=stud8.Rake(percent=5, cap=300, from_street=4))
# Each kind leaves out those before it.
KINDS = {
    "Rolled up": "RRR",
    "Aces": "AA*, A*A",
    "Three low, suited": "$Lx$Lx$Lx",
    "Three low with an ace": "{A$L$L}, {$L$LA}",
    "Three low, no ace": "{$L$L$L}",
    "Jacks to kings": "JJ*, J*J, QQ*, Q*Q, KK*, K*K",
    "A smaller pair": "RR*, R*R",
    "Anything else": "***",
}


def study(hands: int) -> pd.DataFrame:
    """Big bets a hand with a 95% interval, and the rake, by kind and position."""
    found, earlier = {}, []
    for kind, text in KINDS.items():
        dealt = stud8.Range("".join([f"({text})", *(f"!({other})" for other in earlier)]))
        share = dealt.combinations / stud8.Range("***").combinations
        found[kind] = by_position(dealt, hands).assign(share=share)
        earlier.append(text)
    return pd.concat(found)


def by_position(dealt: stud8.Range, hands: int) -> pd.DataFrame:
    """In flat memory, however many the hands."""
    totals = pd.DataFrame(0.0, range(6), ["hands", "net", "square", "rake"])

    def add(rows: dict[str, np.ndarray]) -> None:
        own = rows["bot"] == 0
        net, rake = rows["net"][own] / RULES.big_bet, rows["rake"][own] / RULES.big_bet
        for name, values in zip(totals, (None, net, net**2, rake), strict=True):
            totals[name] += np.bincount(rows["position"][own], values, 6)

    stud8.simulate(["tight"] * 6, hands, rules=RULES, seed=1, cards={0: dealt}, on_rows=add)
    means = totals.div(totals.hands, axis=0)
    ci95 = 1.96 * np.sqrt((means.square - means.net**2) / totals.hands)
    return means[["net", "rake"]].assign(ci95=ci95, hands=totals.hands)


def print_table(found: pd.DataFrame) -> None:
    print("| Starting hand | Dealt | Bring-in | 1 | 2 | 3 | 4 | 5 | ± at most | Rake |")
    print("| --- |" + " ---: |" * 9)
    for kind, own in found.groupby(level=0, sort=False):
        dealt, rake = own.share.iloc[0], np.average(own.rake, weights=own.hands)
        nets = (f"{net:+.2f}" for net in own.net)
        print(
            f"| {kind}", f"{dealt:.1%}", *nets, f"{own.ci95.max():.2f}", f"{rake:.2f} |", sep=" | "
        )


def draw(found: pd.DataFrame, path: str) -> None:
    import matplotlib.pyplot as plt

    plt.rcParams.update({"svg.fonttype": "none", "svg.hashsalt": "stud8"})
    figure, panels = plt.subplots(2, 4, figsize=(9, 4.6), sharex=True, layout="constrained")
    for panel, (kind, own) in zip(panels.flat, found.groupby(level=0, sort=False), strict=True):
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
    found = study(1_000_000)
    print_table(found)
    if sys.argv[1:]:
        draw(found, sys.argv[1])
