"""Plays each built-in bot against each other one, and prints a cross table in Markdown.

A cell is the row's big bets per 100 hands at a table of the column's bots, with its 95% interval.
"""

import stud8

BOTS = ("shark", "tight", "raise", "call", "random")
HANDS = 600_000


def cell(bot: str, rival: str, players: int) -> str:
    if bot == rival:
        return ""
    result = stud8.simulate([bot] + [rival] * (players - 1), HANDS, seed=1, duplicate=True)[0]
    return f"{result.big_bets_per_100:+.1f} ± {result.ci95:.1f}"


for title, players in ("Heads-up", 2), ("One against five", 6):
    print(f"| {title} |", *(f"`{rival}` |" for rival in BOTS))
    print("| --- |" + " ---: |" * len(BOTS))
    for bot in BOTS:
        print(f"| `{bot}` |", *(f"{cell(bot, rival, players)} |" for rival in BOTS))
    print()
