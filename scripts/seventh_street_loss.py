"""Measures what a strategy gives up on seventh street, heads-up, against an exact best response.

The strategy plays itself up to seventh street. Wherever betting opens there, each seat in turn
knows the other's range and mixes, and plays the best that it can against them. The two would break
even if both kept to the strategy, so the mean of what they then win is what it gives up.
"""

import argparse
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from statistics import fmean, stdev

import numpy as np
from stud8.solver.asking import network_mixes

import stud8
from stud8.engine.internal import rewound
from stud8.policy.posterior import Posterior


def true_range(strategy, spot, seat):
    """`strategy.range` allows a little for any action, where this is the strategy's own."""
    last = [street for street, _, _ in spot.moves].index(6)
    holes = np.asarray(Posterior(strategy, rewound(spot, last), seat, 0).masks, np.uint64)
    weights = np.ones(len(holes))
    for number, (_, actor, action) in enumerate(spot.moves):
        if actor == seat:
            weights *= network_mixes(strategy, rewound(spot, number), holes)[:, action]
    return stud8.Holdings._of(holes, weights)


def loss(strategy, seed, number):
    """In big bets, or None if the hand has no betting on seventh street."""
    hand = stud8.play_hand([strategy] * 2, seed=seed, number=number)
    streets = [street for street, _, _ in hand.moves]
    if 7 not in streets:
        return None
    spot = rewound(hand, streets.index(7))
    ranges = {seat: true_range(strategy, spot, seat) for seat in (0, 1)}
    best = [
        stud8.solve(spot, ranges, locks={1 - seat: strategy}, threads=1).values[seat]
        for seat in (0, 1)
    ]
    return fmean(best) / hand.rules.big_bet


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("strategy", nargs="?", help="a strategy file (default: pro)")
    parser.add_argument("--hands", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=2026)
    given = parser.parse_args()
    measure = partial(loss, stud8.strategy.load(given.strategy), given.seed)
    with ThreadPoolExecutor(2) as pool:
        found = list(pool.map(measure, range(given.hands)))
    losses = [100 * (each or 0) for each in found]
    ci95 = 1.96 * stdev(losses) / len(losses) ** 0.5
    print(
        f"{fmean(losses):.2f} +/- {ci95:.2f} big bets per 100 hands, over {len(found):,} hands, "
        f"of which {len(found) - found.count(None):,} had betting on seventh street"
    )


if __name__ == "__main__":
    main()
