import subprocess
import sys

import pytest

from stud8 import Action, Rules, Stud8Error, history
from stud8.bots import load
from stud8.play.saving import HandLog
from stud8.play.sitting import Sitting, seat_players


def sitting_with(*bots, stacks=None):
    table, names = seat_players(Rules(), "Ann", 0, bots, stacks, seed=1)
    return Sitting(table, "Ann", dict(zip(names, map(load, bots), strict=True)), HandLog())


def call_down(sitting):
    sitting.deal()
    news = sitting.news()
    while name := sitting.to_act:
        if name in sitting.bots:
            sitting.let_bot_act(name)
        else:
            sitting.act(name, Action.CALL)
        news += sitting.news()
    return news


def test_bots_are_spread_round_the_table_under_names_of_their_own():
    table, names = seat_players(Rules(), "pro", 6, ["pro", "a.py:bot", "b.py:bot"], None, None)
    assert {name: table.players[name].seat for name in names} == {"pro1": 0, "bot3": 2, "bot5": 4}


def test_each_hand_is_told_once_and_saved_once(tmp_path):
    sitting = sitting_with("call", "raise")
    sitting.log.save_to(str(tmp_path / "a.phhs"))
    for _ in range(3):
        news = call_down(sitting)
        assert [event.kind for event in news] == [event.kind for event in sitting.seen.view.events]
        sitting.save()
        sitting.save()
    assert len(list(history.read(tmp_path / "a.phhs"))) == 3
    assert sitting.log.net == sitting.stack - sitting.buy_ins["Ann"] != 0


def test_nobody_acts_out_of_turn():
    sitting = sitting_with("call")
    sitting.deal()
    (waiting,) = {"Ann", "call"} - {sitting.to_act}
    with pytest.raises(Stud8Error, match="not the turn"):
        sitting.act(waiting, Action.CALL)
    assert sitting.seen.view.actions == ()


def test_a_broke_bot_rebuys_for_its_first_stack():
    sitting, rebuys = sitting_with("raise", stacks=[10**6, 70]), {}
    while not rebuys:
        call_down(sitting)
        rebuys = sitting.end_hand()
    assert (rebuys, sitting.table.players["raise"].stack) == ({"raise": 70}, 70)


def test_a_sitting_needs_nothing_of_the_terminal():
    code = "import sys, stud8.play.sitting, stud8.play.hints; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"click", "rich", "stud8.cli"} & set(loaded)
