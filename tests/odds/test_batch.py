from statistics import fmean, stdev

import numpy as np
import pytest

from stud8 import Card, Stud8Error, equity, equity_many
from stud8.odds import batch

HANDS = ["As 2s 3s 4d 9h", "?? ?? Qc 7c 7d"]


def spot(*hands):
    rows = [[255 if name == "??" else Card(name) for name in hand.split()] for hand in hands]
    return [row + [255] * (7 - len(row)) for row in rows]


def equities(hands, **options):
    return [row.equity for row in equity(hands, **options)]


@pytest.mark.parametrize("trials", [1, 256, 1000])
@pytest.mark.parametrize("players", [2, 5, 8])
def test_the_first_spot_gets_what_equity_gives_for_the_seed(players, trials):
    hands = [f"{Card(seat)} ?? {Card(seat + 20)}" for seat in range(players)]
    found = equity_many([spot(*hands)], [[50, 255, 51]], trials=trials, seed=3)
    assert found.tolist() == [equities(hands, dead="Ah As", trials=trials, seed=3)]


def test_each_spot_has_its_own_cards_and_dead_cards():
    tables = [(HANDS, "5c 5d 5h"), (HANDS, ""), (["Kd Kh Qc 7c 7d 8d 7h", "As 2s 3s 4d"], "6c")]
    dead = [spot(out)[0] for _, out in tables]
    found = equity_many([spot(*hands) for hands, _ in tables], dead, trials=100_000, seed=1)
    exact = [equities(hands, dead=out) for hands, out in tables]
    np.testing.assert_allclose(found, exact, atol=0.006)


def test_the_spots_have_independent_trials():
    truth, one = equity(HANDS)[0].equity, equity(HANDS, trials=10**5, seed=1)[0]
    found = equity_many([spot(*HANDS)] * 2000, seed=1)[:, 0].tolist()
    error = one.stderr * (10**5 / 256) ** 0.5
    assert stdev(found) == pytest.approx(error, rel=0.07)
    assert abs(fmean(found) - truth) < 4 * error / 2000**0.5


def test_a_card_that_is_every_hands_seventh_is_the_community_card():
    hands = ["As 2s 3s 4d 9h ??", "Kd Kh Qc 7c 7d ??"]
    found = equity_many([spot(*(f"{hand} 5c" for hand in hands))], seed=1)
    assert found.tolist() == [equities(hands, community="5c", trials=256, seed=1)]


def test_a_seed_gives_one_answer_on_any_threads_jobs_layout_and_cpu_path(cpu_path, monkeypatch):
    cards = np.array([spot(*HANDS), spot(*reversed(HANDS))] * 10, np.uint8)
    expected = equity_many(cards, "5c 5d", trials=700, seed=1, threads=1)
    monkeypatch.setattr(batch, "_JOB_TRIALS", 256)
    for same in (cards.astype(">i8"), np.asfortranarray(cards), cards.tolist()):
        found = equity_many(same, [Card("5c"), Card("5d")], trials=700, seed=1, threads=3)
        assert found.tolist() == expected.tolist()
    assert equity_many(cards[:0]).shape == (0, 2)


@pytest.mark.parametrize(
    ("card", "dead", "message"),
    [
        (52, [], "a card is from 0 to 51, or 255 if unknown, not 52"),
        (-1, [], "a card is .* not -1"),
        (256, [], "a card is .* not 256"),
        (Card("Qc"), [], "the card Qc appears twice"),
        (Card("As"), [], "the card As is in both 'As 2s .*' and '.* Qc 7c 7d .*'"),
        (255, [Card("7d")], "the card 7d is in both '.* Qc 7c 7d .*' and the dead cards"),
        (255, [300], "a card is .* not 300"),
    ],
)
def test_a_bad_row_is_named_at_once(card, dead, message):
    cards, out = np.array([spot(*HANDS)] * 5), np.full((5, len(dead)), 255)
    cards[3, 1, 0], out[3] = card, dead
    with pytest.raises(Stud8Error, match=f"row 3: {message}"):
        equity_many(cards, out, trials=10**12)


def test_a_deck_that_cannot_finish_the_hands_is_refused():
    with pytest.raises(Stud8Error, match="row 0: too few cards left"):
        equity_many([spot(*[""] * 8)], range(4))


@pytest.mark.parametrize(
    ("cards", "dead", "error", "message"),
    [
        (spot(*HANDS), None, Stud8Error, r"shape \(n, 2 to 8 players, 7\), not \(2, 7\)"),
        ([[[1, 2, 3], [4, 5]]], None, Stud8Error, "don't form an array"),
        (np.zeros((1, 2, 7)), None, TypeError, "integers, not of float64"),
        ([spot(*HANDS)], [[1], [2]], Stud8Error, r"dead must have shape \(1, k\)"),
    ],
)
def test_an_array_of_the_wrong_kind_is_refused(cards, dead, error, message):
    with pytest.raises(error, match=message):
        equity_many(cards, dead)
