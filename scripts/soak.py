"""Plays many native hands at mixed tables, and then makes many calls from Python.

It fails if a chip is lost or memory grows. With its default sizes it takes about half an hour.
"""

import argparse
import copy
import gc
import pickle
import random
import resource
import sys
import tracemalloc
from contextlib import suppress

import stud8
from stud8 import Action, Hand, Rules, Stud8Error

BOTS = ["call", "raise", "random", "random", "tight"]  # shark would take most of the time
TABLES = 2000


def mixed_rules(rng: random.Random) -> Rules:
    small_bet = rng.randint(2, rng.choice([20, 1000, 10**11]))
    return Rules(
        ante=rng.randint(0, small_bet // 2),
        bring_in=rng.randint(1, small_bet - 1),
        small_bet=small_bet,
        big_bet=rng.choice([2 * small_bet, rng.randint(small_bet, 3 * small_bet)]),
        cap=rng.randint(1, 8),
        open_pair_big_bet=rng.random() < 0.5,
        short_all_in=rng.choice(["half_bet", "next_level"]),
        open_fold=rng.random() < 0.3,
    )


def play_mixed_tables(hands: int, seed: int) -> int:
    """Returns the number of hands played."""
    rng, played = random.Random(seed), 0
    while played < hands:
        rules, bots = mixed_rules(rng), rng.choices(BOTS, k=rng.randint(2, 8))
        stacks = [rng.randint(1, rules.big_bet * rng.choice([1, 3, 10, 50])) for _ in bots]
        count = max(hands // TABLES, 1000)
        result = stud8.simulate(bots, count, rules=rules, stacks=stacks, seed=rng.getrandbits(64))
        if sum(bot.net for bot in result):
            raise SystemExit(f"chips were lost by {bots} with {stacks}: {result!r}")
        played += result.hands
    return played


def use_the_package(number: int) -> int:
    """Makes calls of every kind, good and bad, and returns how many."""
    hand, calls = Hand(Rules(), [900, 300, 2000], seed=1, number=number), 2
    while not hand.is_over:
        view = hand.view(hand.actor)
        _ = view.key(), view.cards, view.boards, view.stacks, copy.copy(hand), view.sample(seed=1)
        hand.act(view.legal_actions[-1 - number % len(view.legal_actions)])
        calls += 12
    mask = stud8.card_mask(hand.cards[0])
    _ = hand.payoffs, hand.pots, hand.showdown, stud8.high_value(mask), stud8.low_value(mask)
    _ = pickle.loads(pickle.dumps(hand)), stud8.play_hand([lambda view: Action.CALL, "tight"])
    for function, bad in (hand.act, 1), (hand.view, 9), (stud8.high_value, -1):
        with suppress(Stud8Error):
            function(bad)
    return calls + 13


def bytes_leaked_by(calls: int) -> int:
    def held_after(calls: int) -> int:
        while calls > 0:
            calls -= use_the_package(calls)
        sys._clear_type_cache()  # it holds on to thousands of attribute names
        gc.collect()
        return tracemalloc.get_traced_memory()[0]

    tracemalloc.start()
    try:
        before = held_after(10_000)  # fills the interpreter's caches
        return held_after(calls) - before
    finally:
        tracemalloc.stop()


def peak_memory() -> int:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hands", type=int, default=10**9)
    parser.add_argument("--calls", type=int, default=10**7)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()

    play_mixed_tables(100_000, options.seed)
    before = peak_memory()
    hands = play_mixed_tables(options.hands, options.seed)
    growth = peak_memory() / before - 1
    print(f"{hands:,} hands conserved every chip, and peak memory grew by {growth:.1%}", flush=True)
    leaked = bytes_leaked_by(options.calls)
    print(f"{options.calls:,} calls left {leaked:,} more bytes allocated")
    if growth > 0.1 or leaked > 10_000:
        raise SystemExit("memory grew")


if __name__ == "__main__":
    main()
