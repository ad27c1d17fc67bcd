import pytest

import stud8
from stud8.engine.internal import rewound
from stud8.history import Record
from stud8.review import review

BOTS = ["shark", "pro", "pro", "tight", "shark", "pro"]
PEER = "`simulate`, 20,000 hands of `pro`"


def peer():
    return stud8.simulate(["pro"] * 6, 20_000, seed=1, threads=1).hands == 20_000


@pytest.fixture(scope="module")
def hands():
    played = []
    stud8.simulate(BOTS, 100, seed=1, on_hand=played.append)
    return played


def test_advise(race, hands):
    views = [
        rewound(hand, move).view(seat)
        for hand in hands
        for move, (_, seat, _) in enumerate(hand.moves)
    ][:200:20]
    ours = lambda: all(stud8.advise(view, seed=1).reasons for view in views)  # noqa: E731
    race("`advise`, 10 decisions among strangers", ours, PEER, peer, unit="runs", rounds=3)


def test_review(race, hands):
    records = [
        Record(hand, names=[f"bot {(seat - number) % 6}" for seat in range(6)])
        for number, hand in enumerate(hands)
    ]
    ours = lambda: review(records, hero="bot 0", threads=1).hands == len(records)  # noqa: E731
    race("`review`, 100 six-handed hands", ours, PEER, peer, unit="runs", rounds=3)
