import json
import re
import shlex
import subprocess
import sys

import pytest
from support import dealt, play

import stud8
from stud8.cli.advise import command
from stud8.history import Record, write
from stud8.table.questions import read_question

ACTION = "bring in, fold, complete, fold, call, call / bet, call, call / bet, raise"
EXAMPLE = "(A7)3-8-J", "Q", "K-9-9", "T", "6-4-2", "--action", ACTION
CARDS = "As 2s 4d 5c 7h Kd 9d", "Qh Qd Qs Js 9c 9h 2c", "?? ?? Tc"


def report(result):
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)


@pytest.fixture
def history(tmp_path):
    hands = {"1": play(dealt(*CARDS), "crfc cc rrrc"), "2": play(dealt(*CARDS), "cff")}
    names = ["Ann", "[b]B=o", "Cy"]
    records = [Record(hand, names=names, id=id, hero="Ann") for id, hand in hands.items()]
    write(tmp_path / "hands.phhs", records)
    return tmp_path / "hands.phhs"


def test_the_answer_has_the_table_the_values_the_ranges_and_the_reasons(cli):
    found, text = report(cli("advise", *EXAMPLE, "--json")), cli("advise", *EXAMPLE).output
    assert "Fifth street at $2/$4: pot $26, $8 to call" in text
    assert re.search(r"You +\(A. 7.\) 3. 8. J. +bring-in, call +call +\?", text)
    assert re.search(r"Seat 2 +Q. +fold", text)
    assert re.search(rf"Call +{found['values']['call']:+.2f}".replace(" ++", r" +\+"), text)
    words = " ".join(text.split())
    assert all(each in words for each in [*found["reasons"], *found["notes"]])
    assert "make no flush" in words


def test_the_command_and_the_library_give_one_answer(cli):
    options = *EXAMPLE, "--stakes", "5/10", "--stack", "60", "--range", "3=KK*", "--seed", "3"
    question = read_question(shlex.join(options))
    advice = stud8.advise(question.view, question.ranges, seed=3)
    found = report(cli("advise", *options, "--json"))
    assert list(found["values"]) == ["fold", "call", "raise"]
    assert list(found["values"].values()) == pytest.approx(list(advice.values.values()), abs=1e-3)
    assert found["reasons"] == list(advice.reasons)


def test_a_question_takes_every_option_but_those_that_name_a_file_or_a_bot():
    refused = set()
    for option in (name for each in command.params[1:] for name in each.opts + each.secondary_opts):
        try:
            read_question(f"(A2)3 K {option}")
        except stud8.Stud8Error as error:
            refused |= {option} if "can't be used here" in str(error) else set()
    assert refused == {"--style", "--bot", "--id", "--hero", "--street", "--decision", "--encoding"}


def test_what_is_known_of_a_rival_changes_the_answer(cli):
    def call(*options):
        spot = "K-9", "(QQ)J-4", "--action", "bring in, complete, call / bet"
        return report(cli("advise", *spot, *options, "--json"))["values"]["call"]

    assert call("--range", "KKK") < call() - 0.3
    assert call("--bot", "1=tight") < call("--style", "raise") - 0.3


def test_a_history_gives_the_last_decision_and_lists_the_others(cli, history):
    text = " ".join(cli("advise", history, "--id", "#1").output.split())
    assert "Fifth street" in text
    assert "2 [b]B=o" in text
    assert "Qh" not in text
    assert "This is decision 5. Choose with --decision: 1 bring-in on third, 2 call on" in text


@pytest.mark.parametrize(
    ("options", "seat", "street", "played"),
    [
        (["--decision", 1], 1, 3, "bring_in"),
        (["--street", 3, "--range", "[b]B=o=QQ*"], 1, 3, "call"),
        (["--street", 5, "--decision", 1], 1, 5, "raise"),
        (["--hero", "[b]B=o"], 2, 6, None),
    ],
)
def test_another_decision_can_be_chosen(cli, history, options, seat, street, played):
    found = report(cli("advise", history, "--id", 1, *options, "--json"))
    assert (found["seat"], found["street"], found["played"]) == (seat, street, played)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ([], "there are 2 hands: choose one with --id (1, 2)"),
        (["--id", 9], "has the id '9'"),
        (["--id", 1, "--decision", 6], "numbered 1 to 5, not 6"),
        (["--id", 1, "--street", 7], "on seventh street: the last is on fifth"),
        (["--id", 1, "--hero", "Cy"], "doesn't tell what Cy held"),
        (["--id", 1, "--stakes", "5/10"], "--stakes goes with cards"),
    ],
)
def test_a_history_that_has_no_such_decision_says_so(cli, history, options, message):
    result = cli("advise", history, *options)
    assert result.exit_code == 2
    assert message in result.output


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["(A7)3", "Q", "--action", "bring in, check"], "Seat 2 (Q) may fold, call or complete"),
        ([*EXAMPLE, "--street", 4], "--street goes with a history"),
        ([*EXAMPLE, "--range", "3=KK*", "--bot", "3=tight"], "seat 3 is given a range and a style"),
        ([*EXAMPLE, "--range", "3=QQQ"], "seat 3"),
        ([*EXAMPLE, "--bot", "nobody"], "unknown bot 'nobody'"),
        (["missing.txt"], "missing.txt"),
    ],
)
def test_bad_input_is_named(cli, arguments, message):
    result = cli("advise", *arguments)
    assert result.exit_code == 2
    assert message in result.output


def test_typed_cards_load_no_review():
    code = "import sys, stud8.cli.advise; sys.exit('stud8.review' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


def test_the_big_bet_on_an_open_pair_has_a_value_of_its_own(cli):
    spot = "(A2)3-4", "K-K", "--action", "bring in, call / bet", "--rules", "open-pair"
    values = report(cli("advise", *spot, "--json"))["values"]
    assert [*values] == ["fold", "call", "raise", "raise_big"]


def test_ranges_that_clash_are_named_by_seats_from_one(cli):
    result = cli("advise", "(Ac2c)3c", "Kd", "Qd", "--range", "2=AsAd", "--range", "3=AsAh")
    assert "of seat 2 and the range of seat 3" in result.output
