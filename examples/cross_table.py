"""Plays the built-in bots against each other, and prints the tables of docs/strategy.md.

A cell is the row's big bets per 100 hands at a table of the column's bots, with its 95% interval.
"""

from functools import cache

import stud8

BOTS = ("pro", "shark", "tight", "raise", "call", "random")


@cache
def cell(bot: str, rival: str, players: int, rules: str) -> str:
    if bot == rival:
        return ""
    hands = 480_000 if bot == "pro" and rival in ("shark", "tight") else 72_000
    bots, house = [bot] + [rival] * (players - 1), stud8.Rules.named(rules)
    result = stud8.simulate(bots, hands, rules=house, seed=1, duplicate=True)[0]
    return f"{result.big_bets_per_100:+.1f} ± {result.ci95:.1f}"


def print_heading(title: str, rivals: tuple[str, ...]) -> None:
    print(f"\n| {title} |", *(f"`{rival}` |" for rival in rivals))
    print("| --- |" + " ---: |" * len(rivals))


print_heading("`pro` at a table of", BOTS[1:])
for rules in "full-tilt", "open-pair":
    for players in 2, 3, 6, 8:
        cells = (cell("pro", rival, players, rules) for rival in BOTS[1:])
        print(f"| {players}, `{rules}` |", *(f"{text} |" for text in cells))

for title, players in ("Heads-up", 2), ("One against five", 6):
    print_heading(title, BOTS)
    for bot in BOTS:
        print(f"| `{bot}` |", *(f"{cell(bot, rival, players, 'full-tilt')} |" for rival in BOTS))
