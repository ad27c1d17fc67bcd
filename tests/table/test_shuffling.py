import pickle
import re
from collections import Counter
from hashlib import sha256

import pytest
from support import assert_uniform, call_down

from stud8 import Card, Hand, Rules, Stud8Error, Table
from stud8.table.shuffling import shuffled_hand

KEY = int.from_bytes(sha256(b"stud8").digest())


def seated(players=3, **options):
    table = Table(**options)
    for seat in range(players):
        table.join(f"p{seat}", 10**6)
    return table


def deals(table, hands=3):
    return [call_down(table.deal()).cards for _ in range(hands)]


def test_a_table_with_no_seed_takes_256_bits_from_the_system(entropy):
    entropy.undo()
    keys = [Table().seed for _ in range(64)]
    assert len(set(keys)) == len(keys)
    assert max(keys).bit_length() == 256


def test_the_key_repeats_the_deals_and_so_does_a_pickle():
    table = seated()
    twin, stored = seated(seed=table.seed), pickle.dumps(table)
    assert deals(table) == deals(twin) == deals(pickle.loads(stored))


def test_every_bit_of_the_key_counts():
    keys = [KEY, *(KEY ^ 1 << bit for bit in range(256))]
    assert len({shuffled_hand(Rules(), [900] * 4, key, 1).cards for key in keys}) == len(keys)


def test_the_seed_that_a_bot_can_find_deals_none_of_the_cards():
    table = seated(seed=KEY)
    first, second = (call_down(table.deal()) for _ in range(2))
    assert first.seed != second.seed
    assert first.cards != call_down(Hand(Rules(), [10**6] * 3, seed=first.seed, number=1)).cards


def test_the_largest_short_seed_deals_as_a_hand_does():
    hand = Hand(Rules(), [10**6] * 3, seed=2**64 - 1, number=1)
    assert deals(seated(seed=2**64 - 1), 1) == [call_down(hand).cards]


def test_each_card_is_as_likely_in_each_place_of_a_full_table():
    counts = {}
    for number in range(1500):
        hand = call_down(shuffled_hand(Rules(), [900] * 8, KEY, number))
        cards = [*(card for held in hand.cards for card in held[:6]), hand.community]
        assert len(set(cards)) == 49
        for place, card in enumerate(cards):
            counts.setdefault(place, Counter())[card] += 1
    for place in counts.values():
        assert_uniform(place, list(map(Card, range(52))))


def test_seven_of_eight_players_each_get_a_seventh_card():
    hand = shuffled_hand(Rules(), [900] * 8, KEY, 1)
    hand.act(1), hand.act(0)
    assert len({card for held in call_down(hand).cards for card in held}) == 52


@pytest.mark.parametrize("seed", [-1, 2**256])
def test_a_seed_past_the_key_is_refused(seed):
    with pytest.raises(Stud8Error, match="seed must be from 0"):
        Table(seed=seed)


def test_play_prints_its_key_and_takes_it_back(cli):
    command = ["play", "random", "--seat", 1, "--no-save"]
    first = cli(*command, input="c\nc\n").stdout
    [key] = re.findall(r"The\s+seed\s+was\s+(\d+)\.", first)
    assert int(key) > 2**64
    assert cli(*command, "--seed", key, input="c\nc\n").stdout == first


@pytest.mark.parametrize("failing", ["__call__", "on_hand_end"])
def test_a_bot_that_fails_in_play_is_reported_with_the_seed_that_repeats_it(cli, tmp_path, failing):
    (file := tmp_path / "mine.py").write_text(
        f"class Bot:\n def __call__(self, view): return 1\n def {failing}(self, view): 1 / 0"
    )
    result = cli("play", f"{file}:Bot", "--seat=1", "--no-save", f"--seed={KEY}", input="c\n" * 9)
    assert f"hand 1 of seed {KEY}: ZeroDivisionError" in result.stderr
