import random

import pytest
from support import random_hand, turns

from stud8 import Card, Stud8Error, equity, equity_many
from stud8.odds import sampling


def test_a_short_sample_is_what_a_planned_one_gives(monkeypatch):
    rng, spots = random.Random(1), []
    for _ in range(10):
        hand = random_hand(rng)
        spots += [(hand.view(hand.actor), rng.choice([1, 256, 1100])) for _ in turns(hand, rng)]
    short = [equity(view, trials=trials, seed=5) for view, trials in spots]
    monkeypatch.setattr(sampling, "_SHARED_WORK", 0)
    assert short == [equity(view, trials=trials, seed=5, threads=1) for view, trials in spots]


def test_an_array_and_a_list_take_and_refuse_the_same_hands():
    rng, refused = random.Random(2), 0
    for _ in range(400):
        deck = rng.sample(range(52), 52) + [Card("As")] * 99
        hands = [
            [deck.pop(0) for _ in range(rng.choice([1, 3, 3, 5, 6, 6, 7]))]
            for _ in range(rng.randint(2, 8))
        ]
        dead = deck[: rng.choice([0, 0, 2, 9, 30])]
        spots = [[hand + [255] * (7 - len(hand)) for hand in hands]]
        try:
            result = equity(hands, dead=dead, trials=50, seed=1)
        except Stud8Error:
            refused += 1
            with pytest.raises(Stud8Error, match="row 0: "):
                equity_many(spots, dead)
        else:
            found = equity_many(spots, dead, trials=50, seed=1)
            assert found.tolist() == [[row.equity for row in result]]
    assert 50 < refused < 300
