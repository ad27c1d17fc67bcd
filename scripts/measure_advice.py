"""Measures advice and grades: how steady they are, and whether losses are of the right size.

python scripts/measure_advice.py [--seed 1] [--hands 300] [steady] [losses] [speed]
"""

import argparse
from collections import Counter
from statistics import fmean, stdev
from time import process_time

import stud8
from stud8.engine.internal import dealt_cards, recorded_hand, rewound
from stud8.history import Record
from stud8.review import review

MIXED = ["shark", "pro", "tight", "call", "pro", "random"]


def session(bots: list[str], hands: int, seed: int) -> list[Record]:
    """As the first bot's history would have it."""
    played: list[stud8.Hand] = []
    stud8.simulate(bots, hands, seed=seed, on_hand=played.append)
    records, players = [], len(bots)
    for number, hand in enumerate(played):
        cards = dealt_cards(hand.view(number % players))
        seen = recorded_hand(
            hand.rules, hand.starting_stacks, cards, community=hand.community, actions=hand.actions
        )
        names = [f"bot {(seat - number) % players}" for seat in range(players)]
        records.append(Record(seen, names=names, id=number, hero="bot 0"))
    return records


def steady(hands: int, seed: int) -> None:
    """On half the hands, each reviewed five times. Then the first decisions are asked afresh."""
    records = session(MIXED, hands // 2, seed)
    reviews = [review(records, seed=each, threads=1) for each in range(5)]
    times = Counter((each.id, each.move) for found in reviews for each in found.mistakes)
    large = {
        (each.id, each.move) for found in reviews for each in found.mistakes if each.loss >= 0.2
    }
    always = sum(times[key] == len(reviews) for key in large)
    print(f"Mistakes of 0.2 or more on any seed: {len(large)}. On all five: {always}")
    grades = [each for found in reviews for each in found.grades]
    checks = [each.values["check"] for each in grades if "check" in each.values]
    print(f"Checks worth less than a fold: {sum(each < 0 for each in checks)} of {len(checks)}")
    slowest = {"rollouts": 0.0, "solver": 0.0}
    for grade in reviews[0].grades[:40]:
        record = records[int(grade.id or 0)]
        view = rewound(record.hand, grade.move).view(record.names.index("bot 0"))
        start, method = process_time(), stud8.advise(view, seed=seed).method
        slowest[method] = max(slowest[method], process_time() - start)
    print("Slowest answer:", ", ".join(f"{s:.2f} s by {method}" for method, s in slowest.items()))


def losses(hands: int, seed: int) -> None:
    """In big bets per 100 hands. `pro`'s own row is what the grades hold against anyone."""
    for bot in "pro", "tight", "shark":
        found = review(session([bot, *["pro"] * 5], hands, seed), threads=1)
        by_hand = [0.0] * hands
        for grade in found.grades:
            by_hand[int(grade.id or 0)] += 100 * grade.loss
        every = f"{fmean(by_hand):.1f} +/- {1.96 * stdev(by_hand) / hands**0.5:.1f}"
        print(f"{bot}: all losses {every}, mistakes {found.results[0].lost}", end="")
        if bot != "pro":
            gap = stud8.compare("pro", bot, field=["pro"] * 5, within=2, seed=seed, threads=1)
            print(f", compare {gap.difference:.1f} +/- {gap.ci95:.1f}", end="")
        print()


def speed(hands: int, seed: int) -> None:
    """It runs on any release, to compare them."""
    records = session(["shark", "pro", "pro", "tight", "shark", "pro"], hands, seed)
    start = process_time()
    review(records, threads=1)
    print(f"Review: {1000 * (process_time() - start) / hands:.1f} ms of CPU a hand")


if __name__ == "__main__":
    parts = {part.__name__: part for part in (steady, losses, speed)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=[*parts])
    parser.add_argument("--hands", type=int, default=300)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    for name in options.parts:
        parts[name](options.hands, options.seed)
