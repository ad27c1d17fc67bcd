import random
from collections import Counter

import pytest
from support import assert_uniform, dealt, play, random_rules

from stud8 import Action, simulate
from stud8.bots import load

LADDER = {
    "tight": ("call", "raise", "random"),
    "shark": ("call", "raise", "random", "tight"),
    "pro": ("call", "raise", "random", "tight"),  # shark takes too many hands to tell from it
}


@pytest.mark.parametrize("opponents", [1, 5])
@pytest.mark.parametrize(("better", "worse"), [(a, b) for a in LADDER for b in LADDER[a]])
def test_each_rung_beats_those_below_by_more_than_the_interval(better, worse, opponents):
    result = simulate([better] + [worse] * opponents, 30_000, seed=1, duplicate=True)[0]
    assert result.big_bets_per_100 > result.ci95


def test_the_bots_play_legally_under_any_rules():
    rng = random.Random(1)
    for seed in range(100):
        bots = rng.choices(["call", "raise", "random", *LADDER], k=rng.randint(2, 8))
        stacks = [rng.randint(1, rng.choice([20, 2000])) for _ in bots]
        result = simulate(bots, 200, rules=random_rules(rng), stacks=stacks, seed=seed)
        assert sum(bot.net for bot in result) == 0


def test_random_takes_each_legal_action_equally_often():
    view = play(dealt("As 2s 3s", "Kd Kh Qc"), "r").view(1)
    counts = Counter(load("random")(view, seed=seed) for seed in range(6000))
    assert_uniform(counts, view.legal_actions)


@pytest.mark.parametrize(
    ("cards", "action"),
    [("As 2s 3s", Action.RAISE), ("8d 7c 4h", Action.CALL), ("Kd 9c 4h", Action.FOLD)],
)
def test_tight_starts_with_hands_that_can_scoop(cards, action):
    hand = play(dealt("Th Td 2c", cards, "Qh Jh 9d", "Qs Js 9s"), "r")
    assert load("tight")(hand.view(1)) == action


def test_shark_gives_up_a_draw_whose_cards_are_dead():
    def folds(doors):
        cards = ["Ac Ad 2c", *(f"?? ?? {door}" for door in doors.split()), "Js 9s 3s"]
        hand = play(dealt(*cards, ante=1), "r ffffff")
        return sum(load("shark")(hand.view(7), seed=seed) == Action.FOLD for seed in range(200))

    assert folds("4h 5h 6h 7h 8h Th") + 100 < folds("4s 5s 6s 7s 8s Ts")
