"""A hand counts once, wherever it is counted."""

import io
import random
from dataclasses import replace

import numpy as np
import pytest
from history.samples import PHH, QUIRKS, SITES, STARS, TILT, changed, essence, records
from sessions import seen_from
from support import played_out, random_hand

from stud8 import Hand, Rules
from stud8.cards.text import format_cards
from stud8.engine.internal import rewound
from stud8.history import Record, read, rows, write
from stud8.history.copies import Copies
from stud8.history.totals import totals

ANN, BOB = ((QUIRKS / f"two-viewpoints/{name}.txt").read_text() for name in ("ann", "bob"))


def merged(hands):
    return list(dict(Copies().news(hands)).values())


def folded(text):
    """The hand, but for Ann's fold on seventh street, so that no cards are shown."""
    end = "Ann: folds\nUncalled bet ($5) returned to Bob\nBob collected $10.80 from pot\n"
    summary = "*** SUMMARY ***\nTotal pot $10.80 | Rake $0\nSeat 1: Ann folded\nSeat 4: Bob won"
    return f"{text[: text.index('Ann: calls $5')]}{end}{summary}\n"


@pytest.mark.parametrize("text", [*SITES.values(), PHH], ids=[*SITES, "PHH"])
def test_a_hand_and_its_converted_copy_count_once(tmp_path, text):
    once = records(text)
    write(tmp_path / "all.phhs", once)
    twice = [*once, *read(tmp_path / "all.phhs"), *once]
    assert totals(twice) == totals(once)
    np.testing.assert_equal(rows(twice), rows(once))
    assert write(tmp_path / "all.phhs", twice, merge=True) == len(once)
    assert list(map(essence, read(tmp_path / "all.phhs"))) == list(map(essence, once))


def test_two_viewpoints_are_one_hand():
    found = totals(read(QUIRKS / "two-viewpoints"))
    assert [(t.player, t.hands, t.net) for t in found] == [("Bob", 1, -37), ("Ann", 1, -38)]


def test_the_known_cards_of_two_viewpoints_are_merged_in_the_first_ones_place(tmp_path):
    hands = records(folded(ANN) + TILT + folded(BOB))
    write(tmp_path / "all.phhs", hands, merge=True)
    both, *others = read(tmp_path / "all.phhs", on_error=pytest.fail)
    cards = list(map(format_cards, both.hand.cards))
    assert cards == ["As 2d 4c 7h Jd Qs 6c", "Kd Tc Kh 9s 9c 3d 5h"]
    assert (both.hero, [record.id for record in others]) == ("Ann", ["2001", "2002"])
    np.testing.assert_equal(rows(hands), rows([both, *others]))


def test_every_seats_view_of_a_random_hand_adds_up_to_the_hand():
    rng = random.Random(1)
    for _ in range(200):
        hand = played_out(random_hand(rng), rng)
        (whole,) = merged(Record(seen_from(hand, seat), id=1) for seat in range(hand.players))
        assert (whole.hand.cards, whole.hand.payoffs) == (hand.cards, hand.payoffs)


def test_a_players_own_copy_gives_the_order_of_his_down_cards():
    (ordered,) = records(PHH)
    (swapped,) = records(changed(PHH, "KdQhKh'", "9hQhKh'", "p3 9h'", "p3 Kd'"))
    sorted_copy = replace(swapped, unordered=[2])
    for copies in [ordered, sorted_copy], [sorted_copy, ordered]:
        assert list(map(essence, merged(copies))) == [essence(ordered)]


def test_a_winner_that_was_mucked_unseen_still_loses_once_it_is_known():
    text = (QUIRKS / "winner-mucks.phh").read_text()
    (unseen,), (seen,) = records(changed(text, "As2s3d", "????3d", "p1 Td", "p1 ??")), records(text)
    (both,) = merged([unseen, seen])
    assert (both.won, both.hand.cards) == ({"p2": 8}, seen.hand.cards)
    (both,) = merged([replace(seen, hero=None), replace(unseen, hero="p2")])
    assert (both.won, both.hand.cards, both.hero) == ({"p2": 8}, seen.hand.cards, "p2")


def test_a_copy_that_stops_early_gives_way_to_the_whole_hand():
    (whole,) = records(PHH)
    early = replace(whole, hand=rewound(whole.hand, 3))
    for copies in [early, whole], [whole, early]:
        assert [record.won for record in merged(copies)] == [whole.won]
        assert totals(copies) == totals([whole])


@pytest.mark.parametrize(
    ("old", "new"),
    [("Bob", "Cy"), ("$100 in", "$101 in"), ("As 2d", "Ah 2d"), ("9s", "9h"), ("#7000", "#8000")],
)
def test_hands_that_differ_in_anything_both_count(old, new):
    assert len(merged(records(folded(ANN) + folded(ANN).replace(old, new)))) == 2


def test_hands_that_share_a_number_and_their_cards_but_not_their_play_both_count():
    assert len(merged(records(ANN + folded(ANN) + BOB + folded(BOB)))) == 2


def test_a_hand_with_no_number_is_known_under_another_file_name(tmp_path):
    for name in "a.phh", "a copy.phh":
        (tmp_path / name).write_text(changed(PHH, "hand = 7", ""))
    write(tmp_path / "b.phhs", read(tmp_path / "a copy.phh"))
    assert len(merged(read(tmp_path))) == 1


def test_hands_with_no_id_are_never_taken_for_each_other(tmp_path):
    hands = [Hand(Rules(), [800, 800], seed=1)] * 2
    assert write(tmp_path / "two.phhs", hands, merge=True) == 2
    assert rows(read(tmp_path / "two.phhs"))["hand"].tolist() == [0, 0, 1, 1]


def test_reading_gives_every_copy():
    assert len(list(read(io.StringIO(STARS * 2)))) == 4
