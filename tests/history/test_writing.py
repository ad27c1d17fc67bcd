import random

from support import played_out, random_hand

from stud8.history import read, write


def fail(error):
    raise error


def test_random_hands_under_random_rules_are_unchanged(tmp_path):
    rng = random.Random(1)
    hands = [played_out(random_hand(rng), rng) for _ in range(1000)]
    assert write(tmp_path / "all.phhs", hands) == len(hands)
    for hand, record in zip(hands, read(tmp_path / "all.phhs", on_error=fail), strict=True):
        assert (record.hand.rules, record.hand.events) == (hand.rules, hand.events)
