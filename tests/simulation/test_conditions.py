"""`cards=` and `start=`: runs that deal only the hands that are asked about."""

from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

import numpy as np
import pytest
from sessions import seen_from
from support import call_down, dealt, play

from stud8 import (
    Action,
    Hand,
    Holdings,
    Range,
    Rules,
    Stud8Error,
    View,
    infer,
    play_hand,
    simulate,
)
from stud8.bots import BatchBot, action_values, load
from stud8.cards.text import parse_cards

ACE, KING = 12, 11
QUEENS = View(
    Rules(), [8000] * 3, seat=0, cards=["Qs Qd 9c", "?? ?? 3d", "?? ?? Kh"], actions=[1, 2]
)


def by_bot(result):
    """Each column as [hand][bot]."""
    order = np.lexsort((result.rows["bot"], result.rows["hand"]))
    return {name: rows[order].reshape(result.hands, -1) for name, rows in result.rows.items()}


def ranks(rows, bot):
    return np.stack([rows[f"card{n}"][:, bot] // 4 for n in (1, 2, 3)], axis=1)


def hands_of(bots, count, **options):
    hands = []
    simulate(bots, count, seed=1, on_hand=hands.append, **options)
    return hands


def assert_same_mean(ours, theirs):
    error = np.hypot(*(np.std(each) / len(each) ** 0.5 for each in (ours, theirs)))
    assert np.mean(ours) == pytest.approx(np.mean(theirs), abs=4 * error + 1e-12)


@pytest.mark.parametrize("players", [2, 8])
def test_a_conditioned_run_agrees_with_the_filtered_rows_of_a_plain_one(players):
    bots, cards = ["tight"] * players, {0: "A**", 1: "**A, **K"}
    plain = by_bot(simulate(bots, 400_000 // players, seed=1, rows=True))
    fits = (ranks(plain, 0)[:, :2] == ACE).any(axis=1) & (ranks(plain, 1)[:, 2] >= KING)
    plain = {name: rows[fits] for name, rows in plain.items()}
    ours = by_bot(simulate(bots, 20_000, seed=2, rows=True, cards=cards))
    for measure in (
        lambda rows: rows["net"][:, 0],
        lambda rows: rows["net"][:, -1],
        lambda rows: rows["position"][:, 0],
        lambda rows: rows["seat"][:, 0],
        lambda rows: ranks(rows, 0)[:, 0] == ACE,
        lambda rows: ranks(rows, 1)[:, 2] == ACE,  # less often than a king, as one is gone
        lambda rows: (ranks(rows, 0) == ACE).sum(axis=1),
        lambda rows: ranks(rows, -1)[:, 0] == ACE,
        lambda rows: rows["card4"][:, 0] // 4 == ACE,
    ):
        assert_same_mean(measure(ours), measure(plain))


@pytest.mark.parametrize("players", [2, 7, 8])
def test_every_hand_fits_its_range_and_has_no_card_twice(players):
    cards = {0: Range("A23"), players - 1: "KK*"}
    for number, hand in enumerate(hands_of(["call"] * players, 300, cards=cards)):
        assert Range("A23").weight(hand.cards[number % players][:3])
        assert Range("KK*").weight(hand.cards[(number - 1) % players][:3])
        own = [card for cards in hand.cards for card in cards if card != hand.community]
        assert len(set(own)) == len(own)


def test_weights_tell_which_card_is_the_door():
    rows = by_bot(simulate(["call"] * 2, 8000, seed=1, rows=True, cards={0: "AKQ@25, KQA"}))
    assert np.mean(ranks(rows, 0)[:, 2] == ACE) == pytest.approx(0.8, abs=0.02)


def test_a_mapping_gives_hole_cards_or_all_three():
    for held, size in ({"As Ah": 1}, 2), (Holdings({"As Ah 2c": 1}), 3):
        starts = {hand.cards[0][:3] for hand in hands_of(["call"] * 2, 120, cards={0: held})[::2]}
        assert {frozenset(each[:size]) for each in starts} == {frozenset(parse_cards(*held))}
        assert len({each[2] for each in starts}) >= 3


@pytest.mark.parametrize(
    "options", [{"cards": {1: "A23"}}, {"start": QUEENS}], ids=["cards", "start"]
)
def test_threads_executors_batches_and_play_hand_deal_the_same(options):
    bots = ["tight", "call", "pro"]

    def run(bots=bots, **more):
        return simulate(bots, 600, seed=1, rows=True, **options, **more).rows["net"].tolist()

    with ProcessPoolExecutor(2, get_context("spawn")) as pool:
        assert run(threads=1) == run(threads=3) == run(executor=pool)
    assert run() == run(["tight", BatchBot(lambda _, masks: np.ones(len(masks), int)), "pro"])
    again = play_hand(bots, 437, seed=1, **options)
    assert list(again.payoffs) == run()[3 * 437 :][:3]


def test_every_hand_goes_on_from_the_start_with_the_bots_in_their_seats():
    hands = hands_of(["raise", "call", "call"], 50, start=QUEENS)
    assert {(hand.cards[0][:3], hand.moves[:3]) for hand in hands} == {
        (QUEENS.cards, (*QUEENS.moves, (3, 0, Action.RAISE)))
    }
    assert len({hand.cards[2][:2] for hand in hands}) > 40
    decisions = sum(len(hand.moves) - 2 for hand in hands)
    assert simulate(["raise", "call", "call"], 50, seed=1, start=QUEENS).decisions == decisions


def test_hidden_cards_are_those_that_each_bot_would_have_played_so():
    rows = by_bot(simulate(["tight"] * 3, 20_000, seed=1, start=QUEENS, rows=True))
    held = infer(QUEENS, 2, "tight")
    kings = sum(chance for cards, chance in held.items() if KING in [card.rank for card in cards])
    assert np.mean((ranks(rows, 2)[:, :2] == KING).any(axis=1)) == pytest.approx(kings, abs=0.02)


def test_a_start_is_worth_what_action_values_says():
    hand = play(dealt("Qs Qd 2c", "Ah 7d Kc"), "cr")
    value = action_values(hand.view(0), policy="tight", infer=True, rollouts=40_000, seed=1)
    found = simulate(["tight"] * 2, 40_000, seed=1, start=hand.view(0))[0]
    action = load("tight")(hand.view(0))
    chips = hand.rules.big_bet / 100
    assert found.net / 40_000 == pytest.approx(value[action], abs=2.5 * found.ci95 * chips)


def test_a_hand_keeps_its_down_cards_but_for_those_given_a_range_and_is_not_changed():
    hand = play(dealt("Qs Qd 2c 5h", "Ah 7d Kc 5d", "8s 8d 8h 5c"), "cc")
    before = hand.copy()
    hands = hands_of(["call"] * 3, 40, start=hand, cards={2: "AA*"})
    assert {(each.cards[0][:3], each.cards[1][:3]) for each in hands} == {hand.cards[:2]}
    assert {card.rank for each in hands for card in each.cards[2][:2]} == {ACE}
    assert len({each.cards[0][3] for each in hands}) > 15
    assert hand.moves == before.moves


def test_the_unknown_cards_of_a_history_are_inferred():
    hand = seen_from(play(dealt("Qs Qd 2c", "Ah 7d Kc"), "cr"), 0)
    ours, theirs = (simulate(["tight"] * 2, 500, seed=1, start=x) for x in (hand, hand.view(0)))
    assert ours == theirs


def test_a_crowded_seventh_street_can_be_started_from():
    hand = Hand(Rules(), [10**6] * 7, seed=1)
    while hand.street < 7 or hand.moves[-5][0] < 7:
        hand.act(Action.CALL if hand.to_call else Action.RAISE)
    assert simulate(["pro"] * 7, 50, start=hand.view(hand.actor)).hands == 50


def never_called(view):
    raise AssertionError


@pytest.mark.parametrize(
    ("options", "error", "cause"),
    [
        ({"cards": {0: "AAA", 1: "AA*"}}, Stud8Error, "can't be dealt together"),
        ({"cards": {0: "As2s3s", 1: "As**"}}, Stud8Error, "As is in both the range of bot 0 and"),
        ({"cards": {0: "A23|4"}}, Stud8Error, "names more"),
        ({"cards": {0: "A2Z!"}}, Stud8Error, "of the range"),
        ({"cards": {3: "A23"}}, Stud8Error, "from 0 to 2"),
        ({"cards": ["A23"]}, TypeError, "mapping from bots"),
        ({"cards": {0: 5}}, TypeError, "a range"),
        ({"cards": {0: "A23"}, "duplicate": True}, Stud8Error, "duplicate"),
        ({"start": QUEENS, "duplicate": True}, Stud8Error, "duplicate"),
        ({"start": QUEENS, "cards": {2: "A23"}}, Stud8Error, "shows Kh"),
        ({"start": QUEENS, "cards": {2: "QsQh*"}}, Stud8Error, "Qs|taken"),
        ({"start": QUEENS, "stacks": 500}, Stud8Error, "its own rules and stacks"),
        ({"start": QUEENS, "rules": Rules(ante=1)}, Stud8Error, "its own rules and stacks"),
        ({"start": Hand(Rules(), [900] * 2)}, Stud8Error, "2 seats, but there are 3 bots"),
        ({"start": call_down(Hand(Rules(), [900] * 3))}, Stud8Error, "is over"),
        ({"start": "Qs Qd 9c"}, TypeError, "a Hand or a View"),
    ],
)
def test_what_cannot_be_dealt_is_refused_before_any_work(options, error, cause):
    with pytest.raises(error, match=cause):
        simulate([never_called] * 3, 10, **options)
