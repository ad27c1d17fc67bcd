import base64
import pickle
import pickletools
import random

import pytest
from support import DATA, call_down, play, played_out, random_hand, turns

import stud8
from stud8 import Hand, Rules, Stud8Error
from stud8.engine.internal import recorded_hand, stacks_behind


def test_a_hand_pickled_at_any_point_plays_on_alike():
    rng = random.Random(1)
    for _ in range(200):
        hand = random_hand(rng)
        stored = [pickle.dumps(hand) for _ in turns(hand, rng)] + [pickle.dumps(hand)]
        restored = pickle.loads(rng.choice(stored))
        for action in hand.actions[len(restored.actions) :]:
            restored.act(action)
        assert restored.events == hand.events
        assert (restored.seed, restored.number) == (hand.seed, hand.number)
        assert pickle.loads(pickle.dumps(hand.view(1))) == hand.view(1)


def stored_examples():
    """What tests/data/format-1.pickle.b64 holds."""
    rules = Rules.named("open-pair", 10, short_all_in="next_level")
    seeded = play(Hand(rules, [500, 17, 500, 90, 90, 90, 90, 90], seed=1, number=42), "crcf")
    cards = ["", "As 2s 3s 4s 5s 6s 7s", "?? ?? Kc"]
    record = recorded_hand(rules, [90] * 3, cards, rake=[2], openers={3: 0}, mucked=[2])
    call_down(record).show(2)
    return rules, seeded, seeded.view(2), record


def test_pickles_of_format_1_open_whole():
    old = pickle.loads(base64.b64decode((DATA / "format-1.pickle.b64").read_text()))
    rules, seeded, view, record = stored_examples()
    assert (old[0], old[2], old[3].events) == (rules, view, record.events)
    assert (old[1].seed, old[1].number) == (1, 42)
    assert call_down(old[1]).events == call_down(seeded).events


def test_a_later_format_is_refused_by_name():
    restore, (kind, stored, *rest) = Hand(Rules(), [900, 900]).__reduce__()
    with pytest.raises(Stud8Error, match="format 3: it needs a later stud8"):
        restore(kind, (3, *stored[1:]), *rest)


def damaged(value, rng):
    if isinstance(value, tuple) and rng.random() < 0.9:
        i = rng.randrange(len(value))
        return (*value[:i], damaged(value[i], rng), *value[i + 1 :])
    if isinstance(value, bytes) and value and rng.random() < 0.8:
        i = rng.randrange(len(value))
        return value[:i] + bytes([rng.choice([0, 1, 2, 3, 51, 52, 254, 255])]) + value[i + 1 :]
    return rng.choice([None, -1, 0, 7, 9, 255, 2**63, 1.5, "", b"", b"\x02" * 999, (), (1,) * 9])


def test_damaged_state_is_refused_or_is_some_legal_hand():
    rng = random.Random(2)
    refused = 0
    for _ in range(4000):
        hand = played_out(random_hand(rng), rng)
        restore, arguments = rng.choice([hand, hand.view(0)]).__reduce__()
        try:
            i = rng.choice([1, 1, 1, len(arguments) - 1])
            spot = restore(*arguments[:i], damaged(arguments[i], rng), *arguments[i + 1 :])
        except (Stud8Error, TypeError):
            refused += 1
        else:
            assert str(spot)
            assert sum(stacks_behind(spot)) <= sum(spot.starting_stacks)
    assert refused > 2000


def test_a_new_pickle_names_one_function_and_no_inner_module():
    rules = Rules(rake=stud8.Rake(5))
    hand = Hand(rules, [900, 900])
    for item in (rules, hand, hand.view(0), stud8.Table(rules), stud8.Tracker(rules, [900, 900])):
        codes = pickletools.genops(pickle.dumps(item, protocol=3))
        assert {name for code, name, _ in codes if code.name == "GLOBAL"} == {"stud8 _restore"}
