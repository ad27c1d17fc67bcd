"""What the features say, against counts made the long way."""

import random
from itertools import combinations
from math import ceil

import numpy as np
from support import random_hand, turns

import stud8
from stud8 import Rules
from stud8.strategy.learner import SHAPE, Game
from stud8.strategy.trainer import Schedule, Trainer

TRIPLES = np.array([stud8.card_mask(cards) for cards in combinations(range(52), 3)], np.uint64)
THREATS = SHAPE["features"] - 3 * 6 * 13 * 2 - 3 * 3 * 16  # where that group starts
STEPS = [1, 4, 8, 12, 16, 24, 32, 48, 64, 96, 128, 192, 256, 384, 512]  # in 1,023ths


def test_the_threat_to_a_low_counts_the_down_cards_that_beat_it():
    rng, views = random.Random(1), []
    while len(views) < 300:
        hands = turns(random_hand(rng, 2), rng)
        views += [hand.view(hand.actor) for hand in hands if hand.street >= 6][-1:]
    trainer = Trainer([Game(Rules(), [9, 9], (None, None), 1)], 1, Schedule((1, 1), (1, 1), 0), 1)
    passes = trainer.learner.study(views, [[0] * 8] * len(views), trainer.schedule.at(0))

    found, expected = [], []
    for view, (_, features, _) in zip(views, passes, strict=True):
        board = stud8.card_mask(view.boards[1 - view.seat])
        downs = TRIPLES[TRIPLES & np.uint64(view.mask | board) == 0]
        _, lows = stud8.evaluate_many(downs | np.uint64(board), threads=1)
        threat = ceil(1023 * int((lows > stud8.low_value(view.mask)).sum()) / len(lows))
        expected.append(sum(threat >= step for step in STEPS))
        found += [(on - THREATS) % 16 for on in features if 0 <= on - THREATS < 3 * 3 * 16]
    assert found == expected
    assert len(set(found)) > 10
