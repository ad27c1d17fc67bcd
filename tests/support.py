"""Random tables and random play, for the seeded property tests."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

from stud8 import Action, Hand, Rules
from stud8.bots import load

PUBLIC_MODULES = [
    "stud8",
    "stud8.bots",
    "stud8.bots.native",
    "stud8.history",
    "stud8.review",
    "stud8.rl",
    "stud8.strategy",
]
LETTERS = "fcrR"  # FOLD, CALL, RAISE, RAISE_BIG

DATA = Path(__file__).parent / "data"
CASES = [json.loads(line) for line in (DATA / "hands.jsonl").read_text().splitlines()]


def random_rules(rng):
    small_bet = rng.randint(2, 20)
    return Rules(
        ante=rng.randint(0, 5),
        bring_in=rng.randint(1, small_bet - 1),
        small_bet=small_bet,
        big_bet=rng.choice([2 * small_bet, rng.randint(small_bet, 3 * small_bet)]),
        cap=rng.randint(1, 8),
        open_pair_big_bet=rng.random() < 0.5,
        first_to_show=rng.choice(["last_aggressor", "best_board"]),
        short_all_in=rng.choice(["half_bet", "next_level"]),
        open_fold=rng.random() < 0.3,
    )


def random_hand(rng, players=None):
    """A new hand under random rules, with stacks from one chip to deep."""
    players = players or rng.choice([2, 3, 4, 5, 6, 7, 8, 8])
    stacks = [rng.randint(1, rng.choice([10, 60, 300, 3000])) for _ in range(players)]
    return Hand(random_rules(rng), stacks, seed=rng.getrandbits(64), number=rng.getrandbits(40))


def turns(hand, rng):
    """Yields the hand before each decision, then plays a random action that seldom folds."""
    weights = (rng.choice([0.01, 0.1, 0.5]), 1, rng.choice([0.2, 1]), 1)
    while not hand.is_over:
        yield hand
        legal = hand.legal_actions
        hand.act(rng.choices(legal, [weights[action] for action in legal])[0])


def played_out(hand, rng):
    for _ in turns(hand, rng):
        pass
    return hand


def play(hand, letters):
    """Plays actions written as letters, such as "crc f"."""
    for letter in letters.replace(" ", ""):
        hand.act(Action(LETTERS.index(letter)))
    return hand


def call_down(hand):
    while not hand.is_over:
        hand.act(Action.CALL)
    return hand


def dealt(*cards, stacks=None, community=None, **rules):
    """A hand at 10/20, with no ante and a bring-in of 3 unless the test says otherwise."""
    rules = Rules(**{"ante": 0, "bring_in": 3, "small_bet": 10, "big_bet": 20} | rules)
    return Hand(rules, stacks or [500] * len(cards), cards=cards, community=community, seed=1)


def legal(hand):
    return "".join(LETTERS[action] for action in hand.legal_actions)


def assert_uniform(counts, outcomes):
    """A two-sided chi-square test at about five standard deviations (Wilson and Hilferty)."""
    assert set(counts) <= set(outcomes)
    expected, freedom = sum(counts.values()) / len(outcomes), len(outcomes) - 1
    chi_square = sum((counts.get(outcome, 0) - expected) ** 2 for outcome in outcomes) / expected
    variance = 2 / (9 * freedom)
    assert abs((chi_square / freedom) ** (1 / 3) - 1 + variance) < 5 * variance**0.5


def build_cython_bot(folder):
    """Builds the Cython example in a folder, as its docstring says, and returns its bot."""
    shutil.copytree(Path(__file__).parents[1] / "examples/cython_bot", folder, dirs_exist_ok=True)
    command = [sys.executable, "setup.py", "--quiet", "build_ext", "--inplace"]
    subprocess.run(command, cwd=folder, check=True)
    sys.path.insert(0, str(folder))
    try:
        return load("made_hands:bot")
    finally:
        sys.path.remove(str(folder))
