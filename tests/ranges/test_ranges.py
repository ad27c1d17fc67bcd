from collections import Counter
from itertools import combinations, product
from math import prod

import pytest
from support import assert_uniform, dealt

from stud8 import Range, Stud8Error, equity
from stud8.ranges.down_cards import DownCards

FIGURES = ("equity", "scoop", "high_win", "high_tie", "low_win", "low_tie", "makes_low")


def test_ranges_give_the_weighted_mean_over_their_combinations():
    aces, kings = (["Ac", "Ad", "Ah"], ["Kc", "Kd", "Kh", "Ks"])
    first = {(*pair, "4d", "9h", "5c", "6c"): 1 for pair in combinations(aces, 2)}
    first |= {(*pair, "4d", "9h", "5c", "6c"): 0.25 for pair in combinations(kings, 2)}
    second = {(ace, "2s", "3s", "7d", "7h", last): 1 for ace in aces for last in [*kings, *aces]}
    second = {cards: 1 for cards in second if len(set(cards)) == 6}
    parts = [
        (equity([a, b], dead="As"), first[a] * second[b])
        for a, b in product(first, second)
        if not set(a) & set(b)
    ]
    result = equity(["AA4d, KK4d@25|9h5c6c", Range("A2s3s|7d7h[K,A]")], dead="As")
    assert (result.exact, result.deals) == (True, sum(part.deals for part, _ in parts))
    for player, name in product(range(2), FIGURES):
        total = sum(getattr(part[player], name) * weight for part, weight in parts)
        mean = total / sum(weight for _, weight in parts)
        assert getattr(result[player], name) == pytest.approx(mean, abs=1e-12)


def test_three_cards_weigh_as_many_times_as_they_have_possible_door_cards():
    others = "KdKhKcQc7dTd9s"
    trips, pair = (equity([f"{hand}8c8d5h6h", others])[0].equity for hand in ("AcAdAh", "AcAd2s"))
    result = equity(["[Ac,Ad,Ah][Ac,Ad,Ah][Ac,Ad,Ah], AcAd2s|8c8d5h6h", others])
    assert trips != pair
    assert result[0].equity == pytest.approx((3 * trips + pair) / 4)


def test_only_the_proportions_of_a_ranges_weights_count_however_tiny_they_are():
    hands = [("AA4d", "9h5c6c7c"), ("KKQd", "9s5d6d7d")]
    whole = equity([f"{third}|{later}" for third, later in hands])
    tiny = equity([f"{third}{':***@0.0001' * 30}|{later}" for third, later in hands])
    assert tiny[0].equity == pytest.approx(whole[0].equity)


@pytest.mark.parametrize(
    ("text", "cards"),
    [("**Kd|7c7d", "?? ?? Kd 7c 7d"), ("KsKhKd|7c*7d", "Ks Kh Kd 7c 7d"), ("Ks, Kh, Kd, 7c",) * 2],
)
def test_a_range_that_says_no_more_than_a_list_of_cards_gives_its_answer(text, cards):
    ranged, plain = (equity([hand, "As2s3s4d9h5c"]) for hand in (Range(text), cards))
    assert (ranged.deals, ranged[1]) == (plain.deals, plain[1])


@pytest.mark.parametrize("crowded", [False, True], ids=["from the list", "by card"])
def test_holdings_come_up_in_proportion_to_the_product_of_their_weights(crowded):
    pairs = list(combinations(range(8 if crowded else 5), 2))
    weighted = {cards: 2 if place % 5 else 1 for place, cards in enumerate(pairs[1:])}
    lists = [weighted, *[dict.fromkeys(pairs, 1)] * (3 if crowded else 1)]
    view = dealt("As Ks Qs", "?? ?? Js", "?? ?? Ts", "?? ?? 9s", "?? ?? 8s").view(0)
    ranges = dict(enumerate(lists, 1))
    down_cards, deals = DownCards(view, ranges), [()]
    for each in lists:
        deals = [(*deal, two) for deal in deals for two in each if not {*two} & {*sum(deal, ())}]

    def outcome(seed):
        """The order of the cards splits a deal of weight 2, so that all should be equal."""
        holes = [cards[:2] for cards in down_cards.sample(view, seed).cards[1 : len(lists) + 1]]
        deal = tuple(tuple(sorted(two)) for two in holes)
        return deal, (holes[0] == deal[0]) % weighted[deal[0]]

    counts = Counter(map(outcome, range(16 * len(deals) + 20_000)))
    assert_uniform(counts, [(deal, half) for deal in deals for half in range(weighted[deal[0]])])
    tries = prod(map(len, lists)) / len(deals)
    assert not crowded or down_cards.draws < tries


@pytest.mark.parametrize(
    "hands", [["AA*, KK*@10", "A$L$L"] * 2, ["{$L$L$L}"] * 8, ["$W$W$W"] * 6], ids=len
)
def test_no_seat_is_favoured(hands):
    result = equity(hands, trials=100_000, seed=1)
    for name in set(hands):
        rows = [row for row in result if row.hand == name]
        mean = sum(row.equity for row in rows) / len(rows)
        assert all(abs(row.equity - mean) < 4 * row.stderr for row in rows)


@pytest.mark.parametrize("options", [{}, {"exact": True}, {"trials": 10**9}], ids=str)
@pytest.mark.parametrize(
    ("hands", "message"),
    [
        (["AA*"] * 3, r"can't be dealt together: every try ran out of cards for 'AA\*'"),
        (["$W$W$W"] * 7, "can't be dealt together"),
        (["AAA, KKK@0.0001", "AAA, QQQ@0.0001", "AAA, JJJ@0.0001"], "be dealt together"),
        (["AsAhAd", "AA*"], r"every combination of 'AA\*' has a card that is taken"),
        (["$W$W4d", "4d5d6d"], r"the card 4d is in both '\$W\$W4d' and '4d 5d 6d'"),
    ],
    ids=lambda value: value[0],
)
def test_ranges_that_cannot_be_dealt_together_are_refused(hands, message, options):
    with pytest.raises(Stud8Error, match=message):
        equity(hands, **options)


@pytest.mark.parametrize("text", ["AA*, KK*@50", "$W$W4d|9h5c", "AA4d@30|A[A,K]", "As2s3s4d"])
def test_a_range_lists_each_of_its_hands_once_with_its_weight(text):
    parsed = Range(text)
    hands = dict(parsed.hands())
    assert len(hands) == len([*parsed.hands()]) == parsed.combinations
    assert all(parsed.weight(cards) == weight > 0 for cards, weight in hands.items())


def test_a_hands_weight_depends_on_its_door_card_and_the_later_cards_that_the_range_names():
    parsed = Range("AA*, KK*@50|$L")
    hands = ["AsAh2c3c", "KhKs2c3c", "KsKh2c3c9d9h9s", "As2cAh3c", "AsAh2c9c"]
    assert [parsed.weight(hand) for hand in hands] == [1, 0.5, 0.5, 0, 0]
    with pytest.raises(Stud8Error, match="has 4 to 7 cards, not 3"):
        parsed.weight("As Ah 2c")
