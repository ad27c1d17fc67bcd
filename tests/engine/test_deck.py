from collections import Counter
from itertools import pairwise, product

import pytest
from support import assert_uniform, call_down, play

from stud8 import Hand, Rules

RULES = Rules()
DECK = range(52)


def deal(players, seed, number, first=""):
    hand = call_down(play(Hand(RULES, [8000] * players, seed=seed, number=number), first))
    return [*(card for own in hand.cards for card in own), *filter(None, [hand.community])]


def splitmix64(counter):
    z = counter % 2**64
    z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9 % 2**64
    z = (z ^ z >> 27) * 0x94D049BB133111EB % 2**64
    return z ^ z >> 31


def test_the_deal_follows_its_documented_method():
    gamma = 0x9E3779B97F4A7C15
    assert splitmix64(1234567 + gamma) == 6457827717110365317  # the generator's known first word
    for seed, number in [(0, 0), (1, 42), (2**64 - 1, 2**55 - 1)]:
        start = splitmix64(splitmix64(seed + gamma) + gamma) + 512 * number * gamma
        deck = list(DECK)
        for i in range(49):
            if i % 4 == 0:
                word = splitmix64(start + (i // 4 + 1) * gamma) % 2**58
            offset, word = divmod(word * (52 - i), 2**58)
            deck[i], deck[i + offset] = deck[i + offset], deck[i]
        assert deal(7, seed, number) == deck[:49]


def test_the_deal_for_a_seed_and_a_number_never_changes():
    assert "".join(map(str, deal(8, 1, 42, ""))) == (
        "Kh4s3dJcJhTsQd5s8h4cAc7hTdTc4dQs5c8s2h5d3hKsJs3s8c7s9hAd"
        "9sQh6c4hKdQc7c7dJd8d6h9c5hKcAs3c2s2d2c9dAh"
    )
    assert "".join(map(str, deal(8, 1, 42, "cff"))) == (
        "Kh4s3dQd5s8hTdTc4dQs5c8sTh2h5d3hKsJs3sAh8c7s9hAd9sQhJc6c"
        "4hKdQc7c7dJhJd8d6h9c5hKcTsAs3c2s2d2c9d6s"
    )


@pytest.mark.parametrize("players", [2, 7, 8])
def test_every_seat_and_position_gets_every_card_equally_often(players):
    for place in zip(*(deal(players, 1, number) for number in range(8000)), strict=True):
        assert_uniform(Counter(place), DECK)


def test_seventh_cards_made_up_from_folded_seats_are_uniform():
    sevenths = Counter()
    for number in range(6000):
        hand = call_down(play(Hand(RULES, [8000] * 8, seed=1, number=number), "cff"))
        sevenths.update(own[6] for own in hand.cards[4:] if own[6:])
    assert_uniform(sevenths, DECK)


@pytest.mark.parametrize("step", [(1, 0), (0, 1), (1, 1), (2**32, 0)], ids=str)
def test_neighbouring_seeds_and_numbers_deal_independently(step):
    hands = [Hand(RULES, [8000] * 2, seed=step[0] * i, number=step[1] * i) for i in range(40_000)]
    for seat, position in [(0, 0), (1, 2)]:
        cards = [hand.cards[seat][position] for hand in hands]
        assert_uniform(Counter(pairwise(cards)), list(product(DECK, DECK)))
