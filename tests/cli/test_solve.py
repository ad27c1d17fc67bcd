import json

import pytest
from support import dealt, play

import stud8
from stud8.history import Record, write

BOARDS = "4d 5c 7h Kd", "Qs Js 9c 9h"
RANGES = "A2*, A3*, 23*, AT*", "QQ*, AA*, KT*"
TYPED = "solve", *BOARDS, "--pot", "24", "--range", RANGES[0], "--range", RANGES[1]
CARDS = "As 2s 4d 5c 7h Kd 9d", "Qh Qd Qs Js 9c 9h 2c", "?? ?? Tc"
PLAYED = "--range", f"Ann={RANGES[0]}", "--range", f"2={RANGES[1]}", "--gap", "1%"


def report(result):
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)


@pytest.fixture
def history(tmp_path):
    hands = {
        "1": play(dealt(*CARDS), "ccf cc cc rc crc"),
        "2": play(dealt(*CARDS), "cff"),
        "3": play(dealt(*CARDS), "ccf cc cc cc cc"),
    }
    records = [Record(hand, names=["Ann", "[b]Bo", "Cy"], id=id) for id, hand in hands.items()]
    write(tmp_path / "hands.phhs", records)
    return tmp_path / "hands.phhs"


def test_json_gives_every_decision_as_the_library_solves_it(cli):
    found = report(cli(*TYPED, "--json", "--cards", "As 2s 9d"))
    hand = stud8.Hand(stud8.Rules(ante=1150), [10**6] * 2, cards=[f"?? ?? {b}" for b in BOARDS])
    solution = stud8.solve(play(hand, "cc" * 4), dict(enumerate(RANGES)))
    assert [player["value"] for player in found["players"]] == [*solution.values]
    assert (found["street"], found["pot"], found["gap"]) == (7, 2400, solution.gap)
    assert len(found["decisions"]) == 10
    (facing,) = (each for each in found["decisions"] if each["line"] == ["bet"])
    values = solution.action_values("As 2s 9d", [stud8.Action.RAISE]).values()
    assert facing["hands"][0]["action_values"] == dict(
        zip(["fold", "call", "raise"], values, strict=True)
    )
    assert sum(kind["share"] for kind in facing["kinds"]) == pytest.approx(1)


def test_tables_name_the_kinds_and_draw_their_mixes(cli):
    lines = cli(*TYPED, "--line", "bet").stdout.splitlines()
    assert lines[0].startswith("Seventh street, pot $24, solved to 0.")
    assert sum(" to act" in line for line in lines) == 1
    (missed,) = (line for line in lines if line.startswith("a missed draw"))
    assert "░" * 12 in missed
    assert any(line.startswith("a seven low with a pair") for line in lines)


def test_a_history_is_solved_from_sixth_street_and_shows_what_was_played(cli, history):
    text = cli("solve", history, "--id", "1", *PLAYED).stdout
    assert text.startswith("Sixth street, pot 6")
    assert "[b]Bo to act. Played: bet" in text
    assert "Ann to act on seventh street after bet, call, check" in text
    assert "As 2s 9d" in text


def test_the_street_and_further_actions_choose_the_spot(cli, history):
    options = "--id", "1", "--street", "7", "--after", "check, bet", "--json"
    found = report(cli("solve", history, *options, *PLAYED))
    assert (found["id"], found["street"], found["pot"]) == ("1", 7, 66)
    assert [*found["decisions"][0]["probabilities"]] == ["fold", "call", "raise"]


@pytest.mark.parametrize("lock", ["1=call", "Seat 1=call", "bet=call", "b=c"])
def test_a_lock_names_a_player_or_a_line(cli, lock):
    (facing,) = report(cli(*TYPED, "--lock", lock, "--line", "bet", "--json"))["decisions"]
    assert facing["probabilities"] == pytest.approx({"fold": 0, "call": 1, "raise": 0})


def test_a_lock_and_a_line_take_a_3bet(cli):
    options = "--lock", "bet, raise=3bet", "--line", "bet reraise", "--json"
    (facing,) = report(cli(*TYPED, *options))["decisions"]
    assert (facing["line"], facing["probabilities"]["raise"]) == (
        ["bet", "raise"],
        pytest.approx(1),
    )


def test_amounts_may_be_typed_in_thousands(cli):
    options = "--pot", "2.125M", "--stakes", "250k/$500K", "--stack", "500k", "--json"
    found = report(cli(*TYPED, *options))
    assert (found["pot"], len(found["decisions"])) == (212_500_000, 4)


def test_different_hands_with_one_id_are_not_taken_for_one(cli, tmp_path):
    hands = (play(dealt(*CARDS), f"ccf cc {fifth} cc cc") for fifth in ("cc", "rc"))
    write(tmp_path / "a.phhs", [Record(hand, id="1") for hand in hands])
    assert "different hands have the id 1" in cli("solve", tmp_path / "a.phhs", "--id", 1).stderr


def test_a_message_about_a_range_counts_seats_from_one(cli):
    result = cli("solve", *BOARDS, "--pot", "24", "--range", "2=AAK")
    assert "seat 2 shows Qs Js 9c 9h" in result.stderr


def test_stacks_and_rules_shape_the_betting(cli):
    assert len(report(cli(*TYPED, "--cap", "1", "--json"))["decisions"]) == 4
    assert len(report(cli(*TYPED, "--stack", "5", "--json"))["decisions"]) == 6


@pytest.mark.parametrize(
    ("options", "words"),
    [
        (["--line", "bet check"], "there is a bet to call"),
        (["--line", "check reraise"], "that would be a bet"),
        (["--line", "check-raise"], "'check-raise' is no action"),
        (["--line", "shove"], "'shove' is no action"),
        (["--after", "bet call"], "the hand is over"),
        (["--range", "AA*"], "given two ranges"),
        (["--range", "3=AA*"], "'3' is no live player"),
        (["--lock", "tight"], "a lock is such as"),
        (["--lock", "Zed=tight"], "no line and no live player"),
        (["--cards", "As 2s"], "needs 3 down cards"),
        (["--cards", "As 2s Kd"], "Kd can't be down"),
        (["--gap", "small"], "not a share"),
        (["--id", "1"], "goes with a history"),
    ],
)
def test_a_slip_in_a_typed_spot_is_named(cli, options, words):
    result = cli(*TYPED, *options)
    assert (result.exit_code, result.stdout) == (2, "")
    assert words in result.stderr


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ([], "2 hands can be solved: choose one with --id (1, 3)"),
        (["--id", "9"], "no hand with the id '9'"),
        (["--id", "2"], "no decision on sixth or seventh street. stud8.bots.action_values"),
        (["--id", "1", "--stakes", "5/10"], "--stakes goes with boards"),
    ],
)
def test_a_history_that_gives_no_one_spot_says_why(cli, history, options, words):
    result = cli("solve", history, *options)
    assert result.exit_code == 2
    assert words in result.stderr
