from importlib import import_module

import numpy as np
import pytest
from support import DATA, play

from stud8 import Rake, Rules, Stud8Error, simulate
from stud8.engine.internal import recorded_hand
from stud8.history import Record, read, write
from stud8.history.rows import rows

RULES = Rules(ante=1, bring_in=3, small_bet=10, big_bet=20)


def test_saved_hands_give_the_rows_of_their_run(tmp_path):
    hands, rules = [], Rules(rake=Rake(5, 300))
    bots = ["tight", "random", "call"]
    run = simulate(bots, 200, rules=rules, stacks=900, seed=1, rows=True, on_hand=hands.append)
    records = (
        Record(hand, names=[bots[(seat - n) % 3] for seat in range(3)], id=n, currency="USD")
        for n, hand in enumerate(hands)
    )
    write(tmp_path / "run.phhs", records)
    real = rows(read(tmp_path / "run.phhs"))
    assert list(real) == [*run.rows, "name", "id", "currency", "money", "scale"]
    for name, column in run.rows.items():
        np.testing.assert_array_equal(real[name], column, name, strict=True)
    assert list(real["name"]) == [bots[bot] for bot in real["bot"]]
    assert (real["id"][-1], real["currency"][-1]) == ("199", "USD")


def assert_rows_agree(records):
    table = rows(records)
    ends = np.cumsum([len(record.names) for record in records])
    for record, end in zip(records, ends, strict=True):
        own = {name: column[end - len(record.names) : end] for name, column in table.items()}
        assert tuple(own["name"]) == record.names
        assert set(own["big_bet"]) == {record.hand.rules.big_bet}
        assert own["rake"].sum() == record.rake == -own["net"].sum()
        assert list(own["won"]) == [record.won.get(name, 0) for name in record.names]
        assert own["settled"].all() == bool(record.won)


def test_hands_of_differing_stakes_with_unknown_cards_agree_with_their_records():
    records = [
        r for name in ("fulltilt", "pokerstars") for r in read(DATA / f"histories/{name}.txt")
    ]
    assert_rows_agree(records)
    assert 255 in rows(records)["card1"]


def test_real_hands_agree_with_their_records(histories):
    records = []
    for path in sorted(histories.rglob("*.txt")):
        try:
            records += read(path)
        except Stud8Error:
            continue  # another game, or a damaged sample
    assert len(records) > 10
    assert_rows_agree(records)


@pytest.mark.parametrize(
    ("letters", "street", "showdown"), [("", 3, False), ("cc r", 4, False), ("cc" * 5, 7, True)]
)
def test_a_hand_with_no_known_result_keeps_its_play_and_moves_no_chips(letters, street, showdown):
    cards = ["?? ?? Kd Kc 9h 9d ??", "?? ?? 2c 3c 4d 5h ??"]
    table = rows([play(recorded_hand(RULES, [500, 500], cards), letters)])
    assert list(table["position"]) == [1, 0]
    assert list(table["entered"]) == [bool(letters), False]
    assert (set(table["street"]), set(table["showdown"])) == ({street}, {showdown})
    for name in ("settled", "paid", "won", "net", "rake", "high", "low", "scoop"):
        assert not table[name].any()
    assert (list(table["name"]), set(table["id"]), set(table["currency"])) == (
        ["p1", "p2"],
        {""},
        {""},
    )


def test_no_records_give_empty_columns():
    assert {len(column) for column in rows([]).values()} == {0}


@pytest.mark.parametrize("records", ["hands.phhs", None, ["hands.phhs"]])
def test_anything_but_records_is_a_type_error(records):
    with pytest.raises(TypeError, match="Record"):
        rows(records)


def test_the_rows_are_limited(monkeypatch):
    monkeypatch.setattr(import_module("stud8.history.rows"), "MAX_ROWS", 3)
    with pytest.raises(Stud8Error, match="at most 3 rows"):
        rows([recorded_hand(RULES, [9, 9], ["As Ks Qs", "2c 3c 4c"])] * 2)
