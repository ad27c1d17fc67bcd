import json

import pytest

from stud8 import Action, Hand, Rules
from stud8.strategy import load

DOORS = ("2c", "Kd", "9h", "5s")


def charted(cli, *options):
    return json.loads(cli("chart", *DOORS, *options, "--json").stdout)


def test_a_square_is_what_pro_does_with_those_cards(cli):
    hand = Hand(
        Rules(), [20_000] * 4, cards=["?? ?? 2c", "?? ?? Kd", "?? ?? 9h", "As 7s 5s"], seed=1
    )
    for action in Action.CALL, Action.RAISE, Action.FOLD:
        hand.act(action)
    found = charted(cli, "--action", "complete, fold")
    mix = [found["hands"]["A7s"][word] for word in ("fold", "call", "raise")]
    assert found["seat"] == 4
    assert mix == pytest.approx(list(load().probabilities(hand.view(3)).values()))


def test_the_squares_share_out_the_cards_that_are_left(cli):
    found = charted(cli, "--seat", 4)
    hands, holes = found["hands"], 48 * 47 / 2
    assert [hands[name]["share"] * holes for name in ("AA", "KK", "A3", "A3s")] == pytest.approx(
        [6, 3, 15, 1]
    )
    assert "A5s" not in hands
    assert sum(hand["share"] for hand in hands.values()) == pytest.approx(1)
    assert sum(hand["share"] * hand["fold"] for hand in hands.values()) == pytest.approx(
        found["overall"]["fold"]
    )


def test_a_seat_alone_is_folded_to(cli):
    spelled_out = charted(cli, "--action", "Brings in, folds, folds")
    assert charted(cli, "--seat", 4) == charted(cli, "--action", "f f") == spelled_out


def test_the_bring_in_has_two_decisions(cli):
    assert list(charted(cli, "--seat", 1)["overall"]) == ["bring_in", "complete"]
    again = charted(cli, "--seat", 1, "--action", "complete")
    assert list(again["overall"]) == ["fold", "call", "raise"]


def test_the_stacks_shape_the_choices(cli):
    assert list(charted(cli, "--action", "complete", "--stack", 2.4)["overall"]) == ["fold", "call"]


def test_the_terminal_tells_the_action_and_fits_80_columns(cli):
    text = cli("chart", *DOORS, "--action", "open, call").output
    assert "2c completes to $2. Kd calls $2. 9h is to act" in text
    assert max(map(len, text.splitlines())) <= 80
    assert "…" not in text


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("2c", "2 to 8 players"),
        ("2c 2c", "appears twice"),
        ("2c Kd --seat 3", "from 1 to 2"),
        ("2c Kd 5s --stack 9 --stack 9", "3 players but 2 stacks"),
        ("2c Kd --action call", "third street is over"),
        ("2c Kd 5s --action fold --seat 2", "seat 2 has folded"),
        ("2c Kd 5s --action check", "a bet to call"),
        ("2c Kd 5s --action r,r,r,r,r", "capped"),
    ],
)
def test_a_spot_that_cannot_be_is_refused(cli, arguments, message):
    done = cli("chart", *arguments.split())
    assert done.exit_code == 2
    assert message in done.stderr
