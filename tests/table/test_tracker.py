import copy
import pickle
import random

import pytest
from support import played_out, random_hand

import stud8
from stud8 import Action, Card, Hand, IllegalActionError, Rules, Stud8Error, Tracker, View

RULES = Rules(ante=1, bring_in=3, small_bet=10, big_bet=20)
WORDS = {"fold": "folds", "bring_in": "Brings in", "check": "checks", "call": " CALLS"}


def fed(finished, seat, rng):
    """Tells a tracker of a hand card by card, and yields it with the hand at every decision."""
    hand = Hand(
        finished.rules, finished.starting_stacks, seed=finished.seed, number=finished.number
    )
    tracker, due = Tracker(hand.rules, hand.starting_stacks, seat=seat), {}

    def deal_street():
        while due:
            to = rng.choice(list(due))
            tracker.deal(to, due[to].pop(0))
            if not due[to]:
                del due[to]
            if rng.random() < 0.1:
                assert pickle.loads(pickle.dumps(tracker.view())).events == tracker.view().events

    street = 3
    for event in finished.events:
        if event.street != street or event.kind not in ("ante", "deal"):
            deal_street()
        street = event.street
        if event.kind == "deal":
            first = 0 if street == 3 else street - 1
            due[event.seat] = [
                card if event.seat == seat or 2 <= place < 6 else "??"
                for place, card in enumerate(event.cards, first)
            ]
        elif event.kind == "community":
            tracker.deal(None, event.cards)
        elif event.action is not None:
            yield tracker, hand
            said = WORDS.get(event.kind, f"{event.kind}s")
            is_plain = hand.rules.small_bet < hand.rules.big_bet and rng.random() < 0.5
            tracker.act(event.seat, said if is_plain else event.action, to=event.total)
            hand.act(event.action)
            tracker = copy.copy(tracker) if rng.random() < 0.1 else tracker
    for shown in finished.showdown:
        (tracker.show if shown.shown else tracker.muck)(shown.seat, shown.cards)
    yield tracker, hand


def test_a_tracker_fed_card_by_card_has_the_view_of_the_hand_at_every_decision():
    rng, communities = random.Random(1), 0
    for _ in range(400):
        finished = played_out(random_hand(rng), rng)
        seat = rng.randrange(finished.players)
        for tracker, hand in fed(finished, seat, rng):
            assert tracker.view() == hand.view(seat)
            assert tracker.view().key() == hand.view(seat).key()
        assert (tracker.waiting_for, tracker.payoffs) == (None, finished.payoffs)
        communities += finished.community is not None
    assert communities


def test_a_watcher_follows_the_seat_to_act_and_saves_the_hand(tmp_path):
    rng, hands, saved = random.Random(2), [], []
    for _ in range(60):
        hands.append(played_out(random_hand(rng), rng))
        for tracker, hand in fed(hands[-1], None, rng):
            view = tracker.view()
            assert (view.legal_actions, view.boards) == (hand.legal_actions, hand.boards)
            assert hand.is_over or view.cards[:2] == (None, None)
        saved.append(tracker.hand())
    stud8.history.write(tmp_path / "seen.phhs", saved)
    read = stud8.history.read(tmp_path / "seen.phhs")
    assert [record.hand.payoffs for record in read] == [hand.payoffs for hand in hands]


def told(*events, stacks=(500, 500), rules=RULES, seat=0):
    """Each event is "seat: cards", "seat verb", "seat shows cards" or "seat mucks"."""
    tracker = Tracker(rules, stacks, seat=seat)
    for event in events:
        tell(tracker, event)
    return tracker


def tell(tracker, event):
    seat, (verb, _, rest) = int(event[0]), event[2:].partition(" ")
    if event[1] == ":":
        tracker.deal(seat, event[2:])
    elif verb in ("shows", "mucks"):
        getattr(tracker, verb[:-1])(seat, rest)
    else:
        tracker.act(seat, verb, to=int(rest) if rest else None)


THIRD = ("0: Kd 9s 2c", "1: ?? ?? As")
CALLED = (*THIRD, "0 brings_in", "1 calls")
LATER = [(f"0: {a}", f"1: {b}", "1 checks", "0 checks") for a, b in (
    ("3d", "Ah"), ("7h", "Ad"), ("Jc", "Ac"), ("4s", "??"),
)]  # fmt: skip
SHOWDOWN = (*CALLED, *(event for street in LATER for event in street))


@pytest.mark.parametrize(
    ("events", "awaited"),
    [
        ((), "third street to be dealt to seats 0 and 1"),
        (("1: ?? ?? As", "0: Kd 9s"), "third street to be dealt to seat 0"),
        (THIRD, "seat 0 to act"),
        (("0: Kd 9s 2c", "1: ?? ?? ??"), "seat 0 or 1 to act"),
        ((*CALLED, "0: 3d"), "fourth street to be dealt to seat 1"),
        (SHOWDOWN, "seat 1 to show or muck"),
        ((*THIRD, "0 completes", "1 folds"), None),
    ],
)
def test_it_says_what_it_is_waiting_for(events, awaited):
    assert told(*events).waiting_for == awaited


def test_a_view_exists_between_a_street_and_the_end_of_the_next_deal():
    view = told(*CALLED, "1: Ah").view()
    assert (view.street, view.actor, view.is_over, view.legal_actions) == (4, None, False, ())
    assert [len(board) for board in view.boards] == [1, 2]
    assert (view.pot, view.bets, view.events[-1].cards) == (8, (0, 0), (Card("Ah"),))
    assert view.sample(seed=1).boards[1] == view.boards[1]
    assert pickle.loads(pickle.dumps(view)) == view != told(*CALLED).view()
    assert 0 < stud8.equity(view, trials=999)[0].equity < 0.5
    assert "Fourth street" in str(view)
    with pytest.raises(Stud8Error, match="not the turn"):
        stud8.bots.load("tight")(view)


@pytest.mark.parametrize(
    ("before", "event", "cause"),
    [
        ((), "0 calls", "waiting for third street to be dealt"),
        ((), "0: As 2s 3s 4s", "due 3 more cards on third street, not 4"),
        ((), "0: ?? ?? 3s", "its own down cards"),
        ((), "2: As", "seat must be from 0 to 1"),
        (THIRD[:1], "1: ?? ?? Kd", "Kd has been dealt already"),
        (THIRD[:1], "0: 4d", "due no more cards"),
        (THIRD, "1: 4d", "no card is due: the table is waiting for seat 0 to act"),
        (THIRD, "1 calls", "not the turn of seat 1"),
        (THIRD, "0 folds", "the bring-in must be posted"),
        (THIRD, "0 checks", "seat 0 checks, but the bring-in is due"),
        (THIRD, "0 completes 20", "makes it 20, but by the rules that complete makes it 10"),
        (THIRD, "0 shoves", "'shoves' is no action"),
        (THIRD, "0 shows", "while there can be betting"),
        (THIRD, "0 mucks", "before the betting is over"),
        ((*THIRD, "0 completes"), "1 bets", "seat 1 bets, but it is 10 to call"),
        ((*THIRD, "0 completes", "1 folds"), "0 checks", "the hand is over"),
        ((*THIRD, "0 completes", "1 folds"), "1 mucks", "seat 1 has folded"),
        (SHOWDOWN, "1 shows", "must be given"),
        (SHOWDOWN, "1 shows 2d 2h", r"was dealt \?\? \?\? As Ah Ad Ac \?\?, so it can't hold"),
        (SHOWDOWN, "1 shows 2d 2h Kd", "Kd has been dealt already"),
        (SHOWDOWN, "0 shows Qd Qh Qs", "can't hold"),
        ((*SHOWDOWN, "1 mucks"), "0 mucks", "all others in its pot have"),
        ((*SHOWDOWN, "1 mucks"), "1 shows 2d 2h 2s", "has mucked"),
    ],
)
def test_a_wrong_event_names_the_cause_and_changes_nothing(before, event, cause):
    tracker = told(*before)
    stored = pickle.dumps(tracker)
    with pytest.raises(Stud8Error, match=cause):
        tell(tracker, event)
    assert pickle.dumps(tracker) == stored


@pytest.mark.parametrize("shown", ["2d 5h 6s", "2d 5h As Ah Ad Ac 6s", "Ac Ad Ah As 2d 5h 6s"])
def test_a_hand_is_shown_whole_in_any_order_or_by_its_down_cards(shown):
    tracker = told(*SHOWDOWN, f"1 shows {shown}")
    assert " ".join(map(str, tracker.hand().cards[1])) == "2d 5h As Ah Ad Ac 6s"
    assert tracker.payoffs == (-4, 4)


def test_a_muck_gives_up_the_pot_and_the_last_hand_need_not_be_shown():
    assert told(*SHOWDOWN, "1 mucks 2d 5h 6s").payoffs == (4, -4)
    assert told(*SHOWDOWN, "0 mucks").payoffs == (-4, 4)


def test_a_showdown_with_a_live_hand_unseen_is_undecided():
    tracker = told(*SHOWDOWN)
    cards = ["Kd 9s 2c 3d 7h Jc 4s", "?? ?? As Ah Ad Ac ??"]
    built = View(RULES, [500, 500], seat=0, cards=cards, actions=tracker.actions)
    assert built == tracker.view()
    for view in (built, pickle.loads(pickle.dumps(built))):
        with pytest.raises(Stud8Error, match="seat 1 is in it, and its cards are unknown"):
            _ = view.payoffs
        assert "win" not in [event.kind for event in view.events]
        assert view.sample(seed=1).payoffs[1] >= 0
    with pytest.raises(Stud8Error, match="waiting for seat 1 to show or muck"):
        tracker.hand()


def test_a_missed_up_card_lets_its_holder_open_until_the_showdown_tells():
    missed = ("0: Kd 9s Qc", "1: ?? ?? ??", "2: ?? ?? 5d")
    with pytest.raises(IllegalActionError, match="waiting for seat 1 or 2 to act"):
        told(*missed, "0 calls", stacks=[500] * 3)
    assert told(*missed, "2 brings_in", stacks=[500] * 3).actor == 0
    tracker = told(*missed, "1 completes", "2 folds", "0 folds", stacks=[500] * 3)
    with pytest.raises(Stud8Error, match="betting can't have gone as it did"):
        tracker.show(1, "2d 3d Ah")
    tracker.show(1, "2d 3d 4h")
    assert tracker.view().boards[1] == (Card("4h"),)


def test_once_nobody_can_bet_hands_may_be_shown_and_dealt_out_at_once():
    tracker = told(*THIRD, "0 completes 5", "1 calls", "1 shows 2d 5h", stacks=[6, 500])
    tell(tracker, "1: Ah Ad Ac 6s")
    assert tracker.view().boards[1] == (Card("As"), Card("Ah"))
    tell(tracker := pickle.loads(pickle.dumps(tracker)), "0: 3d 7h Jc 4s")
    assert tracker.payoffs == (-6, 6)


def test_the_amount_tells_a_big_bet_from_a_small_one():
    rules = Rules(ante=1, bring_in=3, small_bet=10, big_bet=20, open_pair_big_bet=True)
    for total, action in ((10, Action.RAISE), (20, Action.RAISE_BIG)):
        assert told(*CALLED, "0: 3d", "1: Ah", f"1 bets {total}", rules=rules).actions[-1] == action
