import json
import random
import tracemalloc
from collections import Counter
from contextlib import contextmanager
from fractions import Fraction
from itertools import combinations, product
from math import comb

import pytest
from support import DATA, call_down

from stud8 import Card, Hand, Rules, Stud8Error, card_mask, equity, high_value, low_value
from stud8.odds import exact

CASES = [json.loads(line) for line in (DATA / "equity.jsonl").read_text().splitlines()]
OUTCOMES = ("scoop", "high_win", "high_tie", "low_win", "low_tie")
FIGURES = ("equity", *OUTCOMES, "makes_low", "quartered")

# Few ranks make for many ties, and low ones for many lows.
DECKS = (range(52), [*range(28), *range(48, 52)], [*range(20), *range(44, 52)])


@contextmanager
def only_by(method):
    other, work = {"sweep": ("enumeration", 0), "enumeration": ("sweep", 10**18)}[method]
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(exact.ExactPlan, "_sweep_work", lambda plan, pieces: work)
        patch.delattr(exact, f"count_by_{other}")
        yield


def figures_of(masks):
    """Each player's figures in one deal, from their definitions."""
    highs, lows = list(map(high_value, masks)), list(map(low_value, masks))
    for high, low in zip(highs, lows, strict=True):
        high_ways = highs.count(high) * (high == max(highs))
        low_ways = lows.count(low) * (0 < low == max(lows))
        share = Fraction(1, high_ways * (1 + any(lows))) if high_ways else 0
        share += Fraction(1, 2 * low_ways) if low_ways else 0
        wins = (high_ways == 1, high_ways > 1, low_ways == 1, low_ways > 1)
        yield share, share == 1, *wins, low > 0, 0 < share <= 0.25


def deals_of(hands, deck):
    if not hands:
        yield ()
        return
    for runout in combinations(deck, 7 - len(hands[0])):
        mask = card_mask([*hands[0], *runout])
        for rest in deals_of(hands[1:], [card for card in deck if card not in runout]):
            yield mask, *rest


def assert_matches(result, deals):
    outcomes = Counter(tuple(figures_of(masks)) for masks in deals)
    assert (result.exact, result.deals) == (True, outcomes.total())
    for player, row in enumerate(result):
        for place, name in enumerate(FIGURES):
            total = sum(count * figures[player][place] for figures, count in outcomes.items())
            assert getattr(row, name) == float(total / result.deals), (player, name)


def random_spot(rng, needs, spare):
    """Hands that need so many cards, a deck with a few cards more, and the dead cards."""
    wanted = 7 * len(needs) + spare
    cards = rng.sample(rng.choice([deck for deck in DECKS if len(deck) >= wanted]), wanted)
    dead = sorted(set(range(52)) - set(cards))
    return [[cards.pop() for _ in range(7 - need)] for need in needs], cards, dead


@pytest.mark.parametrize("case", CASES, ids=lambda case: " ".join(case["hands"]))
def test_every_known_count_is_matched_by_default(case):
    result = equity(case["hands"], dead=case["dead"])
    assert (result.exact, result.deals, result.seed) == (True, case["deals"], None)
    assert [row.equity for row in result] == pytest.approx(case["equity"], abs=1e-14)
    assert [row.stderr for row in result] == [0] * len(result)
    for name in OUTCOMES:
        assert [round(getattr(row, name) * result.deals) for row in result] == case[name]


@pytest.mark.parametrize(
    "needs", ["00", "07", "11", "31", "22", "44", "47", "55", "203", "1211", "11111"]
)
def test_every_figure_equals_a_count_of_the_deals_one_by_one(needs):
    rng, needs = random.Random(needs), list(map(int, needs))
    for _ in range(3):
        hands, deck, dead = random_spot(rng, needs, spare=1 if sum(needs) > 4 else 4)
        assert_matches(equity(hands, dead=dead), deals_of(hands, deck))


def test_the_sweep_equals_enumeration_on_random_spots(cpu_path):
    rng = random.Random(1)
    for needs in product(range(5), range(8)):
        roomy = max(
            spare
            for spare in range(39)
            if comb(sum(needs) + spare, needs[0]) * comb(sum(needs) + spare, needs[1]) < 1e6
        )
        hands, _, dead = random_spot(rng, needs, rng.randint(roomy // 2, roomy))
        with only_by("sweep"):
            swept = equity(hands, dead=dead, exact=True)
        with only_by("enumeration"):
            assert equity(hands, dead=dead, exact=True) == swept


@pytest.mark.parametrize("needs", [(4, 4), (3, 5), (1, 2, 1, 3)], ids=str)
def test_the_count_is_the_same_however_the_work_is_divided(needs, monkeypatch):
    hands, _, dead = random_spot(random.Random(2), needs, spare=12 if len(needs) == 2 else 9)
    whole = equity(hands, dead=dead, threads=1)
    for name, value in (("_PIECE", 101), ("_JOB_WORK", 10**5), ("_SHARED_WORK", 0)):
        monkeypatch.setattr(exact, name, value)
    calls = []
    assert equity(hands, dead=dead, threads=3, progress=lambda *call: calls.append(call)) == whole
    assert len(calls) > 10
    assert calls == sorted(calls)
    assert calls[-1] == (whole.deals, whole.deals)


def test_pot_shares_are_those_that_the_rules_pay():
    rng = random.Random(3)
    rules = Rules(ante=0, bring_in=1680, small_bet=3360, big_bet=6720)  # no odd chips
    three_equal_lows = ["Ac2d3h4s7cKcKd", "Ad2h3s4c7dQcJd", "Ah2s3c4d7hQdTh"]
    deals = [random_spot(rng, [0] * rng.randint(2, 7), 0)[0] for _ in range(500)]
    seen = set()
    for cards in [three_equal_lows, *deals, *[None] * 100]:
        players = len(cards) if cards else 8  # whom the seed deals a community card
        hand = call_down(Hand(rules, [10**6] * players, cards=cards, seed=rng.getrandbits(32)))
        shares = [(payoff + 1680) / (1680 * players) for payoff in hand.payoffs]
        for options in ({"exact": True}, {"trials": 3}):
            result = equity(hand.cards, community=hand.community, **options)
            assert [row.equity for row in result] == shares
            assert [row.quartered for row in result] == [0 < share <= 0.25 for share in shares]
        seen.update(shares)
    assert seen >= {0, 1 / 6, 1 / 4, 1 / 2, 3 / 4, 1}


def test_eight_players_share_a_community_card():
    cards = random.Random(4).sample(range(52), 52)
    hands = [cards[6 * player : 6 * player + 6] for player in range(8)]
    deals = [[card_mask([*hand, last]) for hand in hands] for last in cards[48:]]
    assert_matches(equity(hands), deals)
    assert_matches(equity(hands, community=cards[48]), deals[:1])


def test_unseen_folded_cards_matter_only_once_they_force_a_community_card():
    hands = ["As 2s 3s 4d 9h", "Kd Kh Qc 7c 7d 8s"]
    assert equity(hands, folded=38) == equity(hands)
    known = [[Card(name) for name in hand.split()] for hand in hands]
    deck = [card for card in range(52) if card not in known[0] + known[1]]
    deals = [
        deal
        for last in deck
        for deal in deals_of([[*hand, last] for hand in known], [c for c in deck if c != last])
    ]
    assert_matches(equity(hands, folded=39), deals)
    assert equity(hands, dead="?? ??", folded=37) == equity(hands, folded=39)


def test_millions_of_run_outs_are_never_held_at_once():
    tracemalloc.start()
    result = equity(["As 2s 3s 4d 9h 9c", "?? ?? Kd"], exact=True, threads=2)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert result.deals == comb(45, 6) * 39
    assert peak < 60e6 < 16 * comb(45, 6)


def test_a_long_count_is_sampled_by_default_and_refused_if_asked_for():
    hands = ["As2s3s", "KdKhQc", "4h5h6d"]
    assert not equity(hands).exact
    deals = comb(43, 4) * comb(39, 4) * comb(35, 4)
    with pytest.raises(Stud8Error, match=f"counting {deals:,} deals exactly would take too long"):
        equity(hands, exact=True)
