import os
import re
import subprocess
import sys
import tomllib
from pathlib import Path

import click
import pytest
from rich.cells import cell_len
from sessions import session
from support import call_down
from terminal import Terminal

import stud8
from stud8 import Hand, Rules, history
from stud8.review.grading import grade_hand

CARD = re.compile(r"\b[2-9TJQKA][cdhs]\b")
SAVED = Path("stud8-hands.phhs")
HOSTILE = '[bold]"Zoë" \\ :smile: \x1b[2J\x1b]0;x\x07\n[9]\n' + "漢" * 40


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "80")
    monkeypatch.delenv("NO_COLOR", raising=False)
    monkeypatch.delenv("FORCE_COLOR", raising=False)


@pytest.fixture
def sit(cli, monkeypatch):
    """Plays in seat 1, and returns the screen.

    An answer given as (cue, answer) waits for the cue to appear, while the player calls, mucks and
    goes on to the next hand. A function is called in passing. None, or no more, ends the input.
    """

    def run(*answers, bots="call", options=(), exit_code=0, is_scored=False):
        if not is_scored:  # which would take most of the time
            monkeypatch.setattr("stud8.cli._terminal.game.graded", lambda *_: [])
        waiting, read = list(answers), [0]

        def answer(_prompt):
            sys.stdout.flush()
            screen = sys.stdout.buffer.getvalue()
            question, read[0] = screen[read[0] :].decode(), len(screen)
            while waiting and callable(waiting[0]):
                waiting.pop(0)()
            if not waiting:
                raise click.Abort
            cue, text = waiting[0] if isinstance(waiting[0], tuple) else ("", waiting[0])
            if cue not in question:
                assert len(screen) < 2_000_000, f"never saw {cue!r}"
                return "c" if "[c] " in question else ""
            waiting.pop(0)
            if text is None:
                raise click.Abort
            return text

        monkeypatch.setattr("stud8.cli._terminal.menu._read", answer)
        result = cli("play", *bots.split(), "--seat", 1, "--seed", 1, *options)
        assert result.exit_code == exit_code, result.output
        assert exit_code or not waiting
        return result.output

    return run


def after(hands, answer=None):
    """The cues to play so many hands, and then to give an answer or to end the input."""
    return [*[("next hand", "")] * (hands - 1), ("next hand", answer)]


def called_down(players, number=1):
    return call_down(Hand(Rules(), [20_000] * players, seed=1, number=number))


def last_table(screen):
    return screen[screen.rindex("╭") : screen.rindex("╯")]


def cards_in(text):
    return set(CARD.findall(text))


def names(cards):
    return {str(card) for card in cards}


# A signal that lands between Python's prompt and its read is only heard once the read returns.
# No person types in that microsecond, but this test can, so Enter follows its Ctrl-C.
@pytest.mark.parametrize("leave", ["\x03\n", "\x04"], ids=["ctrl-c", "end of input"])
def test_in_a_terminal_a_hand_goes_to_the_showdown_the_look_back_and_the_file(leave):
    hand = called_down(8)
    mucked = next(shown for shown in hand.showdown if not shown.shown and shown.seat != 2)
    hole = " ".join(str(c)[0] + "♣♦♥♠"[c.suit] for c in mucked.cards[:2])
    with Terminal(*["call"] * 7, "--seed", 1, "--fast") as terminal:
        assert "Pick a seat" in terminal.send("")
        assert "the seats are 1 to 8" in terminal.send("9\n")
        assert "[Enter] post $0.40" in terminal.send("3\n")
        screen = played = terminal.send("\n")
        assert "3 Hero" in screen
        assert "not one of the choices" in terminal.send("cal me\n")
        while "next hand" not in screen:
            screen = terminal.send("c\n" if "YOUR TURN" in screen else "\n")
            played += screen
        assert "Showdown" in played
        assert f"call{mucked.seat + 1} mucks" in played
        assert hole not in played

        assert "Which hand?" in terminal.send("l\n")
        assert f"[{hole}]" in last_table(terminal.send("1\n"))
        assert "Hand 2" in terminal.send("\n")
        assert "You played 1 hand" in terminal.send(leave)
        assert terminal.process.wait(60) == 0
    assert b"Traceback" not in terminal.raw
    assert len(set(re.findall(r"(\x1b\[[\d;]+m)\w([♣♦♥♠])", terminal.raw.decode()))) == 4
    assert max(map(cell_len, played.splitlines())) == 80
    (record,) = history.read(SAVED)
    assert record.hand.showdown == hand.showdown


def test_ctrl_c_is_heard_while_a_bot_thinks():
    Path("mine.py").write_text("import time\ndef slow(view): time.sleep(600)")
    with Terminal("mine.py:slow", "--seed", 1, "--seat", 1) as terminal:
        terminal.send("\nc\n", until=b"slow to act")
        assert "Hand 1 is unfinished" in terminal.send("\x03", until=b"The seed")
        terminal.send("")
        assert terminal.process.wait(60) == 0
    show_cursor, hide_cursor = b"\x1b[?25h", b"\x1b[?25l"
    assert terminal.raw.rindex(show_cursor) > terminal.raw.rindex(hide_cursor)


def test_a_terminal_without_colour_gets_the_suits_as_letters(monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    with Terminal("call", "--seed", 1, "--seat", 1, "--fast") as terminal:
        terminal.send("")
        assert "[{} {}] {}".format(*called_down(2).cards[0]) in last_table(terminal.send("\n"))
    codes = b";".join(re.findall(rb"\x1b\[([\d;]*)m", terminal.raw)).split(b";")
    assert max(map(int, codes)) < 30  # bold, dim and the like, but no colour


@pytest.mark.parametrize("answer", ["reraise", "3bet", "Re-raise"])
def test_a_reraise_is_a_raise(sit, answer):
    assert "Hero raises to $4" in sit(("[r] raise to $4", answer), bots="raise")


@pytest.mark.parametrize("answer", ["r", " R ", "bet", "Bet  $2", "b"])
def test_a_choice_is_named_by_its_key_or_by_the_start_of_its_words(sit, answer):
    assert "Hero bets $2" in sit(("[r] bet $2", answer))


@pytest.mark.parametrize("answer", ["f", "", "call", "bet $4", "\x1b[A", "[bold]"])
def test_a_mistyped_or_illegal_choice_asks_again(sit, answer):
    screen = sit(("[c] check", answer))
    assert screen.count("[c] check") == 2
    assert "\x1b" not in screen


def test_real_input_may_hold_stray_bytes_and_end_anywhere(cli):
    result = cli("play", "call", "--seat", 1, "--seed", 1, input=b"\xff\xfe\r\nc\r\nc")
    assert (result.exit_code, result.stdout.count("not one of the choices")) == (0, 1)
    assert "Hand 1 is unfinished" in result.stdout
    assert cli("play", "call", input="").exit_code == 0
    assert os.listdir() == []


def test_no_card_is_shown_or_saved_that_the_rules_hide(sit):
    look_backs = [answer for number in range(1, 13) for answer in ("l", str(number))]
    screen = sit(*after(12, "d"), *look_backs, bots="tight random random call tight")
    played, *looked = screen.split("Looking back at hand")
    live = re.split(r"^Hand \d+, ante", played.split("Dead cards")[0], flags=re.M)[1:]
    texts = re.split(r"^\[\d+\]$", SAVED.read_text(), flags=re.M)[1:]
    hidden_so_far = mucked_so_far = 0
    for number, record in enumerate(history.read(SAVED), 1):
        hand = Hand(Rules(), record.hand.starting_stacks, seed=1, number=number)
        for action in record.hand.actions:
            hand.act(action)
        public = names(hand.cards[0]).union(*map(names, hand.boards))
        shown = public.union(*(names(h.cards) for h in hand.showdown if h.shown))
        inspected = public.union(*(names(h.cards) for h in hand.showdown))
        assert cards_in(live[number - 1]) == shown
        assert cards_in(looked[number - 1].split("next hand")[0]) == inspected
        deals = "".join(re.findall(r"d dh p\d (\S+)", texts[number - 1]))
        assert set(re.findall("[2-9TJQKA][cdhs]", deals)) == inspected
        hidden_so_far += sum(map(len, hand.cards)) - len(inspected)
        mucked_so_far += len(inspected - shown)
    assert (number, hidden_so_far > 0, mucked_so_far > 0) == (12, True, True)
    assert "seed" not in SAVED.read_text()


def test_folded_cards_leave_the_table_and_are_listed_on_request(sit):
    Path("mine.py").write_text("def folder(view): return view.legal_actions[0]")
    for screen in (
        sit(("fourth street", "d"), bots="mine.py:folder mine.py:folder raise"),
        sit(
            ("fourth street", None),
            bots="mine.py:folder mine.py:folder raise",
            options=["--dead-cards"],
        ),
    ):
        dead = {str(board[0]) for board in called_down(4).boards[1:3]}
        assert cards_in(screen.rpartition("Dead cards:")[2]) == dead
        assert not cards_in(last_table(screen)) & dead
        assert last_table(screen).count("folded") == 2
    assert "Dead cards" not in sit(*after(1), bots="mine.py:folder raise")


def test_the_showdown_runs_in_order_and_says_who_took_which_half_of_which_pot(sit):
    stacks = [f"--stack={dollars}" for dollars in (900, 3, 9, 900)]
    screen = sit(*after(10), bots="call call raise", options=stacks)
    said = set()
    for record, text in zip(history.read(SAVED), screen.split("\nShowdown\n")[1:], strict=True):
        text, hand = " ".join(text.split("next hand")[0].split()), record.hand
        order = re.findall(r"(\w+) (?:shows \w\w \w\w|mucks)", text.split("╭")[0])
        assert order == [record.names[shown.seat] for shown in hand.showdown]
        for shown in hand.showdown:
            assert not shown.shown or f"{shown.high}; {shown.low or 'no low'}" in text
        wins = re.findall(r"wins \$([\d.]+) from (the (?:high|low) half of )?(the main|\w+ )", text)
        assert round(100 * sum(float(win[0]) for win in wins)) == hand.pot
        assert ("no qualifying low" in text) == any(not pot.low for pot in hand.pots)
        said |= set(re.findall("low half|high half|main pot|side pot|no qualifying|rebuys", text))
    assert len(said) == 6


@pytest.mark.parametrize(("answer", "shown"), [("s", True), ("", False)])
def test_a_loser_chooses_to_show_or_to_muck(sit, answer, shown):
    screen = sit(("You are beaten", answer), bots="raise")
    *_, record = history.read(SAVED)
    assert [hand.shown for hand in record.hand.showdown] == [True, shown]
    assert ("Hero shows" in screen.partition("You are beaten")[2]) == shown


def test_a_hand_is_saved_even_if_the_player_leaves_in_its_showdown(sit):
    screen = sit(("You are beaten", None), bots="raise")
    assert len(list(history.read(SAVED))) == screen.count("\nShowdown\n") > 0


def test_equity_is_that_of_the_players_own_view(sit):
    hand = Hand(Rules(), [20_000] * 2, seed=1, number=1)
    while (hand.street, hand.actor) != (5, 0):
        hand.act(stud8.Action.CALL)
    (percent,) = re.findall(r"Your equity is (?:about )?([\d.]+)%", sit(("fifth street", "e")))
    expected = stud8.equity(hand.view(0), seed=2, trials=400_000)[0].equity
    assert float(percent) / 100 == pytest.approx(expected, abs=0.005)


def test_equity_is_there_on_every_street_of_a_deal_that_runs_out_of_cards(sit):
    streets = ("third", "fourth", "fifth", "sixth", "seventh")
    screen = sit(*((f"{street} street", "e") for street in streets), bots="call " * 7)
    assert (screen.count("Your equity is"), "Community card" in screen) == (5, True)


def test_the_look_back_reaches_50_hands_and_the_file_keeps_them_all(sit):
    Path("mine.py").write_text("def folder(view): return view.legal_actions[0]")
    screen = sit(*after(52, "l"), "2", "3", bots="mine.py:folder", options=["--open-fold"])
    assert re.findall(r"^ +(\d+)  \[", screen, re.M) == [str(n) for n in range(3, 53)]
    assert "'2' is not a number on the list" in screen
    assert "Hand 3," in last_table(screen)
    assert len(list(history.read(SAVED))) == 52


def test_looking_back_in_mid_hand_returns_to_the_same_decision(sit):
    screen = sit("l", *after(1, ""), "l", "", "")
    assert "No hand is finished yet" in screen
    assert last_table(screen) == last_table(screen.partition("Looking back")[0])


def test_the_usual_opponent_is_pro_and_a_hint_is_the_advice(sit):
    screen = sit("h", bots="")
    assert len(set(re.findall(r"pro\d", last_table(screen)))) == 5
    view = Hand(Rules(), [20_000] * 2, seed=1, number=1).view(0)
    assert stud8.advise(view, seed=0).reasons[0] in " ".join(sit("h").split())


def test_the_score_adds_up_the_mistakes_of_every_hand(sit):
    screen = sit(*after(3), bots="raise", is_scored=True)
    grades = [
        grade
        for record in history.read(SAVED)
        for grade in grade_hand(record.hand, record.names.index("Hero"))
    ]
    losses = [grade.loss for grade in grades if grade.is_mistake]
    scores = re.findall(r"Score: ([\d.]+) BB lost, by (\d+) mistakes? in (\d+) decisions", screen)
    assert losses
    assert scores[2:] == [(f"{sum(losses):.2f}", str(len(losses)), str(len(grades)))] * 2


def test_the_opponents_met_most_in_a_history_are_seated_and_play_as_they_did(sit):
    usual = session(["tight", "call", "raise"], 60, names=["me", "Ann", "Bob"])
    rare = session(["tight", "call"], 5, names=["me", "Cy"], seed=2)
    history.write("mine.phhs", [*rare, *usual])
    screen = sit(*after(3), bots="", options=["--against", "mine.phhs"])
    assert {record.names for record in history.read(SAVED)} == {("Hero", "Ann", "Bob")}
    raises = [
        len(re.findall(f"{name} (?:bets|raises|completes)", screen)) for name in ("Ann", "Bob")
    ]
    assert raises[0] <= 2 < 8 <= raises[1]


def test_a_history_that_names_only_seats_seats_nobody(sit):
    history.write("mine.phhs", session(["tight", "call"], 3, names=["me", "p1"])[1:2])
    assert "name no opponent" in sit(bots="", options=["--against", "mine.phhs"], exit_code=2)


def test_the_last_hand_is_graded_on_request(sit):
    graded = sit(*after(1, "g")).partition("from what you knew at each decision")[2]
    streets = re.findall(r"(\w+) street, .*: (?:check|call|bring-in)\.", graded)
    assert streets == ["Third", "Fourth", "Fifth", "Sixth", "Seventh"]


def test_the_table_turns_to_put_the_players_seat_where_he_likes(sit):
    def seats(*answers):
        return "".join(re.findall(r" (\d) (?:Hero|call|empty|\(B\))", last_table(sit(*answers))))

    assert seats("d") == "12384765"
    assert seats("t", "") == "45637218"
    assert seats("t", "", "t", "9", "6") == "78162543"


def test_one_of_the_last_hands_is_picked_out_and_saved_over_no_other_file(sit):
    screen = sit(*after(3, "p"), "2", "", "p", "3", "stud8-hand-2.phh", "p", "3", "no/3.phh")
    (record,) = history.read("stud8-hand-2.phh")
    assert record.hand.events == list(history.read(SAVED))[1].hand.events
    assert "such a file already" in screen
    assert "No such file or directory" in " ".join(screen.split())


def test_side_pots_are_shown_as_they_form(sit):
    stacks = [f"--stack={dollars}" for dollars in (900, 1, 900)]
    screen = sit(("fourth street", None), bots="call raise", options=stacks)
    assert "Main pot: $3 (seats 1, 4, 6)   Side pot 1: $" in screen.rpartition("╯")[2]
    assert "Main pot" not in sit(("fourth street", None), bots="call raise")


def test_a_broke_player_must_rebuy_to_play_on(sit):
    answers = ("out of chips", "r"), "lots", "0", "r", "$7.50", "a", "", "", None
    screen = sit(*answers, bots="raise", options=["--stack", "0.40", "--stack", 99])
    assert screen.count("out of chips") == 2
    assert "'lots' is not an amount" in screen
    assert re.search(r"1 Hero  \$7.50 ", last_table(screen))  # 7.50 and 0.40, less the ante
    assert "net -$0.40" in screen


@pytest.mark.parametrize("columns", [80, 200, 40])
def test_eight_players_fit_the_screen_and_names_stay_text(sit, monkeypatch, columns):
    monkeypatch.setenv("COLUMNS", str(columns))
    options = ["--name", HOSTILE, "--stack", "1,000,000,000,000", "--stakes", "1000000/2000000"]
    screen = sit(*after(1, "l"), "", bots="call " * 6 + "raise", options=[*options, "--dead-cards"])
    assert max(map(cell_len, screen.splitlines())) == min(columns, 80)
    assert {cell_len(line) for line in screen.splitlines() if "│" in line} == {min(columns, 80)}
    assert '[bold]"Zoë" \\ :smile:' in screen
    assert screen.replace("\n", "").isprintable()
    assert f"Community card {called_down(8).community}" in last_table(screen)
    assert tomllib.loads(SAVED.read_text("utf-8"))["1"]["players"][0] == HOSTILE


def test_the_button_stays_at_seat_8_even_if_it_is_empty(sit):
    screen = sit(*after(3))
    assert screen.count("(B)") == screen.count("8 (B) empty") == screen.count("╭")


def test_saving_adds_to_what_a_file_holds(sit):
    before = b"\xef\xbb\xbf# mine\r\n[7]\r\nvariant = 'NT' # not even stud"
    SAVED.write_bytes(before)
    sit(*after(2))
    sit(*after(1, "s"), "")
    assert SAVED.read_bytes().startswith(before)
    assert list(tomllib.loads(SAVED.read_text("utf-8-sig"))) == ["7", "8", "9", "10"]


def test_hands_can_be_saved_later_and_elsewhere(sit):
    answers = [*after(2, "s"), "no/such.phhs", "s", "mine.phhs", *after(2)]
    assert "can't save to 'no/such.phhs'" in sit(*answers, options=["--no-save"])
    assert os.listdir() == ["mine.phhs"]
    assert [record.id[-2:] for record in history.read("mine.phhs")] == ["-1", "-2", "-3"]


def test_a_file_that_fails_during_play_is_reported_and_loses_no_hand(sit):
    screen = sit(SAVED.mkdir, *after(1, "d"), SAVED.rmdir, None)
    assert "not a regular file" in screen
    assert len(list(history.read(SAVED))) == 1
    SAVED.unlink()
    assert "Error: can't save" in sit(SAVED.mkdir, *after(1), exit_code=2)


def test_a_write_that_fails_halfway_leaves_the_file_as_it_was(sit):
    resource = pytest.importorskip("resource")
    sit(*after(2))
    before, limits = SAVED.read_bytes(), resource.getrlimit(resource.RLIMIT_FSIZE)
    command = [sys.executable, "-m", "stud8", "play", "call", "--seat=1", "--seed=1"]
    result = subprocess.run(
        command,
        input=b"c\n" * 5,
        capture_output=True,
        env=os.environ | {"PYTHONPATH": str(Path(stud8.__file__).parents[1])},
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (len(before) + 99, limits[1])),
    )
    assert (result.returncode, SAVED.read_bytes()) == (2, before)
    assert b"can't save" in result.stderr


def test_a_bot_hears_how_each_hand_ended_and_its_failure_loses_no_hand(sit):
    Path("mine.py").write_text(
        "class Learner:\n"
        "    hands = 0\n"
        "    def __call__(self, view): return {1: 1.0}\n"
        "    def on_hand_end(self, view):\n"
        "        self.hands += view.is_over and view.seat == 1\n"
        "        assert self.hands < 3\n"
    )
    screen = sit(*after(2, ""), ("never", None), bots="mine.py:Learner", exit_code=2)
    assert "bot 'Learner' failed in hand 3 of seed 1: AssertionError" in screen
    assert len(list(history.read(SAVED))) == 3


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("call " * 8, "seats for 7 bots"),
        ("loose", "unknown bot 'loose'"),
        ("--seat 9", "not in the range"),
        ("call --stack 1 --stack 2 --stack 3", "2 players but 3 stacks"),
        ("--stack 0", "stack must be"),
        ("--name=", "a name has"),
        ("--save a.phhs --no-save", "not both"),
        ("--save one.phh", "must end in .phhs"),
        ("--save no/such.phhs", "folder is missing"),
        ("--save notes.phhs", "something other than"),
        ("--save wide.phhs", "not UTF-8"),
    ],
)
def test_bad_input_exits_2_with_the_cause_before_any_question(cli, arguments, cause):
    Path("notes.phhs").write_text("# a single hand\nvariant = 'F7S/8'\n")
    Path("wide.phhs").write_text("[1]\n", "utf-16")
    result = cli("play", *arguments.split())
    assert (result.exit_code, result.stdout) == (2, "")
    assert cause in result.stderr
