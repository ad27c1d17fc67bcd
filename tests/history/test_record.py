import dataclasses
import pickle

import pytest
from history.samples import PHH, STARS, TILT, changed, essence, records
from support import call_down, dealt

from stud8 import Action, Hand, Rules, Stud8Error, equity
from stud8.history import Record
from stud8.history.equities import standings
from stud8.history.totals import totals


def equities(record):
    return {standing.street: standing.shares for standing in standings(record)}


def test_a_record_is_frozen_and_keeps_its_own_hand():
    hand = Hand(Rules(), [800, 800], seed=1)
    record = Record(hand, names=["Ann", "Bo"], id=12, currency="$")
    hand.act(Action.CALL)
    assert (record.hand.actions, record.id, record.currency) == ((), "12", "USD")
    assert repr(record) == "<Record '12' of 2 players: pot $0.80>"
    with pytest.raises(dataclasses.FrozenInstanceError):
        record.id = "13"


@pytest.mark.parametrize(
    ("options", "error", "cause"),
    [
        ({"names": ["Ann"]}, Stud8Error, "2 seats, but there are 1"),
        ({"names": ["Ann", "Ann"]}, Stud8Error, "two players are named 'Ann'"),
        ({"names": ["Ann", "\udc80"]}, Stud8Error, "not valid Unicode"),
        ({"names": ["Ann", "x" * 501]}, Stud8Error, "at most 500"),
        ({"names": "AB"}, TypeError, "sequence"),
        ({"names": ["Ann", 2]}, TypeError, "string"),
        ({"id": 1.5}, TypeError, "id"),
        ({"currency": 0}, TypeError, "currency"),
        ({"details": {"variant": "NT"}}, Stud8Error, "no detail 'variant'"),
        ({"details": {"year": "2020"}}, Stud8Error, "no detail 'year'"),
        ({"hero": "Ann"}, Stud8Error, "not one of the players"),
        ({"hero": 0}, TypeError, "hero must be a string"),
        ({"extras": {"_x": object()}}, TypeError, "object"),
        ({"extras": {"_x": ["\udc80"]}}, Stud8Error, "'_x' can't be saved"),
        ({"unordered": [2]}, Stud8Error, "from 0 to 1"),
    ],
)
def test_what_could_not_be_saved_is_refused(options, error, cause):
    with pytest.raises(error, match=cause):
        Record(Hand(Rules(), [800, 800], seed=1), **options)


@pytest.mark.parametrize(
    "text",
    [
        STARS,
        TILT,
        PHH,
        changed(
            PHH,
            "'p1 pb', 'p2 f', 'p3 cbr 10',",
            "'p2 pb', 'p3 cbr 10', 'p1 cc', 'p2 f',",
            "  'p1 cc',\n",
            "",
            "[201, 148, 301]",
            "[202, 145, 303]",
        ),
    ],
    ids=["PokerStars", "Full Tilt", "PHH", "a hidden bring-in"],
)
def test_the_steps_are_the_states_before_each_decision(text):
    record = records(text)[0]
    steps = list(record.steps())
    assert [(hand.street, hand.actor, hand.cost(action), action) for hand, action in steps] == [
        (e.street, e.seat, e.amount, e.action) for e in record.hand.events if e.action is not None
    ]
    hand, action = steps[-1]
    hand.act(action)
    assert hand.pots == record.hand.pots


def test_a_record_can_be_pickled():
    record = records(TILT)[0]
    assert essence(pickle.loads(pickle.dumps(record))) == essence(record)


def test_the_story_says_what_is_not_known():
    assert "The order of the down cards of Cy calls is not known" in str(records(TILT)[0])
    assert str(Record(dealt("As 2s 3s", "Kd Kh Qc"))).endswith("The history stops here")


def test_totals_keep_cash_and_chips_apart():
    rows = [dataclasses.astuple(total) for total in totals(records(TILT * 2))]
    assert rows == [
        ("Cy calls", "USD", "real money", 1, 200, 1, 0),
        ("Dee", "USD", "real money", 1, 200, 1, 0),
        ("Cy", "USD", "real money", 1, -600, 0, 0),
        ("Dee", None, "tournament chips", 1, 100, 1, 1),
        ("Cy", None, "tournament chips", 1, -100, 1, 0),
    ]


def test_equities_need_every_live_card_and_count_the_dead_ones():
    assert list(equities(records(PHH)[0])) == [4, 5, 6, 7]
    seen = equities(records(changed(PHH, "p2 ??????", "p2 5s5h6d"))[0])
    odds = equity(["As2s3d4c", "KdQhKh9d"], dead="5s 5h 6d")
    assert (list(seen[3]), seen[4]["Ann"]) == (["Ann", "Bo", "Cy"], odds[0].equity)


def test_sorted_down_cards_give_no_equity_before_seventh_street():
    assert equities(dataclasses.replace(records(TILT)[0], hero=None)) == {
        7: {"Dee": 0.5, "Cy calls": 0.5}
    }


def test_where_a_rivals_cards_are_unknown_the_equity_is_as_the_hero_saw_it():
    found = list(standings(records(TILT)[0]))
    assert [(street, hero) for street, _, hero in found] == [
        *((street, "Dee") for street in (3, 4, 5, 6)),
        (7, None),
    ]
    seen = equity(["Ah 2h 6d Kd 4s 7c", "?? ?? Qs 3s Qh 8h"], dead="6c Kc 9d", folded=2, seed=2)
    assert found[3].shares["Dee"] == pytest.approx(seen[0].equity, abs=0.005)


def test_a_hero_who_has_folded_has_no_view():
    assert list(equities(dataclasses.replace(records(PHH)[0], hero="Bo"))) == [4, 5, 6, 7]
    text = changed(PHH, "p2 ??????", "p2 5s5h6d", "p3 KdQhKh", "p3 ????Kh", "KdQhKh9d5c8d9h", "-")
    text = text[: text.index("finishing_stacks")]
    assert list(equities(dataclasses.replace(records(text)[0], hero="Bo"))) == [3]


def test_the_equity_of_a_community_card_is_the_result():
    record = Record(call_down(Hand(Rules(), [8000] * 8, seed=1)))
    shares = {name: record.won.get(name, 0) / record.pot for name in record.names}
    assert equities(record)[7] == pytest.approx(shares, abs=0.002)
