"""Measures how a bot plays against itself, and prints the table of docs/strategy.md.

python scripts/strategy_habits.py pro
"""

import sys
from collections import Counter
from itertools import combinations

import numpy as np

import stud8
from stud8 import Action, Hand, View

HANDS, TABLES = 100_000, (2, 6)
TRIPLES = np.array([stud8.card_mask(cards) for cards in combinations(range(52), 3)], np.uint64)
LOW_RANKS = {*range(7), 12}
LEAST_PAIR = stud8.high_value(stud8.card_mask("2c 2d"))


def cannot_lose(view: View) -> bool:
    """On seventh street: whether no down cards of any rival beat its high, or none its low."""
    seen = view.mask | stud8.card_mask([card for board in view.boards for card in board])
    holdings = TRIPLES[TRIPLES & np.uint64(seen) == 0]
    boards = [stud8.card_mask(view.boards[seat]) for seat in view.live if seat != view.seat]
    hands = np.concatenate([holdings | np.uint64(board) for board in boards])
    highs, lows = stud8.evaluate_many(hands, threads=1)
    low = stud8.low_value(view.mask)
    return stud8.high_value(view.mask) >= highs.max() or low >= max(1, lows.max())


def is_bluff(view: View) -> bool:
    """No low, and no pair, or a high that a rival's board beats."""
    boards = (stud8.card_mask(view.boards[seat]) for seat in view.live if seat != view.seat)
    to_beat = max(LEAST_PAIR, *map(stud8.high_value, boards))
    return not stud8.low_value(view.mask) and stud8.high_value(view.mask) < to_beat


def has_the_only_low(view: View) -> bool:
    """From sixth street, against one rival, whose three down cards can't give him a low."""
    rivals = [seat for seat in view.live if seat != view.seat]
    ranks = {card // 4 for card in view.boards[rivals[0]]}
    return len(rivals) == 1 and len(ranks & LOW_RANKS) < 2 and stud8.low_value(view.mask) > 0


def count_last_streets(played: Hand, counts: Counter[str]) -> None:
    if played.street < 6:
        return
    hand = Hand(played.rules, played.starting_stacks, seed=played.seed, number=played.number)
    for street, seat, action in played.moves:
        may_raise = street >= 6 and Action.RAISE in hand.legal_actions
        if may_raise and hand.to_call and has_the_only_low(hand.view(seat)):
            counts.update(freerolls=1, freerolls_called=action != Action.RAISE)
        if street == 7:
            view = hand.view(seat)
            if action == Action.RAISE:
                counts.update(bets=1, bluffs=is_bluff(view))
            if view.to_call and cannot_lose(view):
                counts.update(locks=1, locks_folded=action == Action.FOLD)
        hand.act(action)


def habits(bot: str, players: int) -> dict[str, str]:
    counts: Counter[str] = Counter()
    bots = [bot] * players
    rows = stud8.simulate(
        bots, HANDS, seed=1, rows=True, on_hand=lambda hand: count_last_streets(hand, counts)
    ).rows

    def share(part: str, whole: str) -> str:
        return f"{rows[part].sum() / rows[whole].sum():.1%}"

    check_raises = sum(rows[f"check_raises{street}"].sum() for street in range(4, 8))
    checks = sum(rows[f"checks{street}"].sum() for street in range(4, 8))
    return {
        "Enters the pot by choice": f"{rows['entered'].mean():.1%}",
        "Tries to steal, when it can": share("tried_steal", "could_steal"),
        "Folds to a steal": share("folded_to_steal", "faced_steal"),
        "Reaches a showdown": f"{rows['showdown'].mean():.1%}",
        "Checks that become check-raises": f"{check_raises / checks:.1%}",
        "Bets and raises on seventh street that are bluffs": (
            f"{counts['bluffs'] / counts['bets']:.1%}"
        ),
        "Only calls a late bet with the only possible low": (
            f"{counts['freerolls_called'] / counts['freerolls']:.1%}"
        ),
        "Folds on seventh street with a hand that can't lose": (
            f"{counts['locks_folded']:,} of {counts['locks']:,}"
        ),
    }


columns = [habits(sys.argv[1], players) for players in TABLES]
print("| |", *(f"{players} players |" for players in TABLES))
print("| --- |" + " ---: |" * len(TABLES))
for habit in columns[0]:
    print(f"| {habit} |", *(f"{column[habit]} |" for column in columns))
