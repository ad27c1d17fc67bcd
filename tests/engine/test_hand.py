import copy
import random
from collections import Counter

import numpy as np
import pytest
from support import call_down, dealt, play, played_out, random_hand

from stud8 import Action, Card, Event, Hand, IllegalActionError, Rules, Stud8Error
from stud8.engine.internal import recorded_hand
from stud8.table.narration import money_in, narrate

SPLIT = ("As 2s 3s 4d 8h 9c Tc", "Kd Kh Qc Qd 5c 5d Jh")


def test_a_seed_and_a_number_fix_the_cards():
    deals = [(1, 0), (1, 0), (1, 1), (2, 0)]
    assert len({Hand(Rules(), [900] * 6, seed=s, number=n).cards for s, n in deals}) == 3


def test_no_seed_means_fresh_entropy_that_is_reported():
    hand = Hand(Rules(), [900] * 6)
    assert hand.seed != Hand(Rules(), [900] * 6).seed
    assert Hand(Rules(), [900] * 6, seed=hand.seed).cards == hand.cards


def test_the_seed_deals_the_cards_that_are_not_given():
    hands = [Hand(Rules(), [900] * 2, cards=["As 2s 3s 4d", ""], seed=s) for s in (1, 1, 2)]
    first, again, other = (call_down(hand).cards for hand in hands)
    assert first == again != other
    assert first[0][:4] == other[0][:4] == tuple(map(Card, ["As", "2s", "3s", "4d"]))


def test_given_cards_never_collide_at_a_full_table():
    rng = random.Random(1)
    for _ in range(1500):
        deck = rng.sample(range(52), 52)
        sizes = [rng.choice([0, 3, 6, 7, 7]) for _ in range(7)]
        given = [[deck.pop() for _ in range(size)] for size in rng.sample([*sizes, 2], 8)]
        community = rng.choice([None, deck.pop()])
        hand = played_out(Hand(Rules(), [9999] * 8, cards=given, community=community, seed=1), rng)
        cards = [card for own in hand.cards for card in own]
        assert len({*cards, None, hand.community}) == len(cards) + 1 + (hand.community is not None)
        assert all(
            list(own[: len(g[:6])]) == g[:6][: len(own)]
            for own, g in zip(hand.cards, given, strict=True)
        )


def test_an_unknown_card_stays_unknown():
    hand = call_down(dealt("?? Ac 2c", "Kc Kd Kh"))
    assert hand.cards[0][0] is None
    assert (hand.showdown[0].high, hand.showdown[0].shown, hand.payoffs) == (None, False, (-3, 3))


@pytest.mark.parametrize(("says", "opens"), [(0, 0), (1, 1), (2, 1)])
def test_a_record_names_the_opener_only_where_unknown_cards_could_explain_it(says, opens):
    cards = ["?? ?? ??", "?? ?? 5c", "?? ?? 9c"]
    assert recorded_hand(Rules(), [900] * 3, cards, openers={3: says}).actor == opens


@pytest.mark.parametrize(
    ("before", "action", "cause"),
    [
        ("", Action.FOLD, r"seat 0 may not FOLD: the bring-in .* \(legal: CALL, RAISE\)"),
        ("cc", Action.FOLD, "nothing is owed"),
        ("rrrr", Action.RAISE, r"capped \(legal: FOLD, CALL\)"),
        ("cc", Action.RAISE_BIG, "open pair"),
        ("", 4, "4 is no action"),
        ("", -(2**70), "is no action"),
        ("cf", Action.CALL, "the hand is over"),
    ],
)
def test_an_illegal_action_says_why_and_changes_nothing(before, action, cause):
    hand = play(dealt(*SPLIT), before)
    events = hand.events
    with pytest.raises(IllegalActionError, match=cause):
        hand.act(action)
    assert hand.events == events


@pytest.mark.parametrize("action", ["call", None, 1.0, True])
def test_an_action_is_an_integer(action):
    with pytest.raises(TypeError, match="Action"):
        dealt(*SPLIT).act(action)


def test_numpy_integers_are_welcome():
    hand = Hand(Rules(), np.array([900, 900]), seed=np.uint64(1), number=np.int8(1))
    hand.act(np.int64(2))
    assert hand.actions == (Action.RAISE,)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"stacks": [100]}, "2 to 8 players"),
        ({"stacks": [100] * 9}, "2 to 8 players"),
        ({"stacks": [100, 0]}, "stack of seat 1"),
        ({"stacks": [2**62, 100]}, "stack of seat 0"),
        ({"seed": -1}, "seed"),
        ({"seed": 2**64}, "seed"),
        ({"number": 2**55}, "number"),
        ({"cards": ["As"]}, "2 stacks but cards for 1"),
        ({"cards": ["As", "As"]}, "As appears twice"),
        ({"cards": ["As", ""], "community": "As"}, "As appears twice"),
        ({"cards": [range(8), ""]}, "seat 0 is given 8 cards"),
        ({"community": "As Ks"}, "one community card"),
    ],
)
def test_a_bad_argument_is_named(arguments, cause):
    with pytest.raises(Stud8Error, match=cause):
        Hand(**{"rules": Rules(), "stacks": [100, 100]} | arguments)


@pytest.mark.parametrize(
    "arguments", [{"rules": "full-tilt"}, {"stacks": 100}, {"stacks": [1.5, 2]}, {"cards": "As Ks"}]
)
def test_a_wrong_type_is_a_type_error(arguments):
    with pytest.raises(TypeError):
        Hand(**{"rules": Rules(), "stacks": [100, 100]} | arguments)


def test_chips_at_the_limits_are_exact():
    rules = Rules(ante=10**12, bring_in=10**12 - 1, small_bet=10**12, big_bet=10**12, cap=8)
    hand = Hand(rules, [10**15] * 8, seed=1)
    while not hand.is_over:
        hand.act(hand.legal_actions[-1])
    assert (hand.pot, sum(hand.payoffs)) == (8 * 41 * 10**12, 0)


def test_there_are_no_results_before_the_end():
    hand = dealt(*SPLIT)
    assert hand.pots == hand.showdown == ()
    with pytest.raises(Stud8Error, match="not over"):
        _ = hand.payoffs


@pytest.mark.parametrize("duplicate", [Hand.copy, copy.copy, copy.deepcopy])
def test_a_copy_is_independent_and_has_the_same_cards_to_come(duplicate):
    hand = play(Hand(Rules(), [9000] * 3, seed=1), "cr")
    twin = call_down(duplicate(hand))
    assert len(hand.actions) == 2
    assert call_down(hand).events == twin.events


def test_the_events_account_for_every_chip_and_card():
    rng = random.Random(2)
    for _ in range(500):
        hand = played_out(random_hand(rng), rng)
        net, cards = Counter(), [()] * hand.players
        for event in hand.events:
            net[event.seat] += event.amount if event.kind in ("win", "return") else -event.amount
            if event.kind == "deal":
                cards[event.seat] += event.cards
        assert tuple(net[seat] for seat in range(hand.players)) == hand.payoffs
        assert tuple(cards) == hand.cards


def test_an_event_prints_only_what_applies():
    event = play(dealt(*SPLIT), "cr").events[-1]
    assert event == Event("complete", 3, 1, 10, 10, Action.RAISE)
    assert repr(event) == (
        "Event('complete', street=3, seat=1, amount=10, total=10, action=Action.RAISE)"
    )


def test_a_hand_prints_as_a_table():
    assert str(play(dealt(*SPLIT, ante=1), "crc r")).splitlines() == [
        "Fourth street, pot 32",
        "Seat  Cards          Stack  Bet",
        "   1  [As 2s] 3s 4d    489    0  to act",
        "   2  [Kd Kh] Qc Qd    479   10",
    ]


def test_a_hand_is_told_in_the_games_words():
    hand = play(dealt(*SPLIT, ante=1, stacks=[25, 500]), "crc rrc")
    lines = [line.strip() for line in narrate(hand, ["North", "South"], money_in("$"))]
    assert [line for line in lines if "dealt" not in line and "street" not in line] == [
        "North antes $0.01",
        "South antes $0.01",
        "North brings in for $0.03",
        "South completes to $0.10",
        "North calls $0.07",
        "South bets $0.10",
        "North raises to $0.14 and is all-in",
        "South calls $0.04",
        "Showdown",
        "North shows As 2s 3s 4d 8h 9c Tc: ace high; 8-4-3-2-A",
        "South shows Kd Kh Qc Qd 5c 5d Jh: two pair, kings and queens; no low",
        "South wins $0.25 from the high half of the pot",
        "North wins $0.25 from the low half of the pot",
    ]
