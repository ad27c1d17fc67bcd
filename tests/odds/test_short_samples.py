import random

import pytest
from support import random_hand, turns

from stud8 import Card, Stud8Error, equity
from stud8.odds.short_samples import short_sample


def the_long_way(hands, **options):
    return equity(hands, progress=lambda done, total: None, **options)


def test_a_short_sample_of_a_view_is_what_the_long_way_gives():
    rng = random.Random(1)
    for _ in range(40):
        hand = random_hand(rng)
        for _ in turns(hand, rng):
            view, trials = hand.view(hand.actor), rng.choice([1, 100, 256, 1100])
            assert short_sample(view, (), trials, 5) == the_long_way(view, trials=trials, seed=5)


def test_a_short_sample_takes_and_refuses_the_same_hands_as_the_long_way():
    rng, refused = random.Random(2), 0
    for _ in range(400):
        deck = [Card(card) for card in rng.sample(range(52), 52)] + [Card("As")] * 30
        hands = [
            [rng.choice([deck.pop(0), None]) for _ in range(rng.choice([1, 3, 3, 5, 6, 6, 7]))]
            for _ in range(rng.randint(2, 8))
        ]
        dead = (*deck[:1], *[None] * rng.choice([0, 0, 2, 9, 30]))
        found = short_sample(hands, dead, 50, 1)
        if found is None:
            refused += 1
            with pytest.raises(Stud8Error):
                the_long_way(hands, dead=dead, trials=50)
        else:
            assert found == the_long_way(hands, dead=dead, trials=50, seed=1)
    assert 50 < refused < 300
