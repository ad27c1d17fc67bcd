import tomllib
from concurrent.futures import ThreadPoolExecutor

import pytest
from support import call_down

from stud8 import Hand, Rules
from stud8.history import read
from stud8.play import saving
from stud8.table.cash_game import SeenHand

VIEW = call_down(Hand(Rules(), [800, 800], seed=1)).view(1)


@pytest.fixture
def path(tmp_path):
    return tmp_path / "hands.phhs"


def sit(path, hands, log=None):
    log = log or saving.HandLog()
    log.save_to(str(path))
    for _ in range(hands):
        log.add(SeenHand(len(log.records) + 1, ("Ann", "Bo"), (0, 3), VIEW))
        log.save()
    return log


def test_the_player_is_saved_as_the_hero(path):
    sit(path, 1)
    assert [record.hero for record in read(path)] == ["Bo"]


def test_sittings_that_save_at_once_leave_the_file_valid(path):
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(sit, [path] * 4, [25] * 4))
    assert list(tomllib.loads(path.read_text())) == [str(number) for number in range(1, 101)]
    assert len({record.id for record in read(path, on_error=pytest.fail)}) == 100


def test_only_what_was_added_is_read_again(path):
    log = sit(path, 5)
    with path.open("r+b") as file:
        file.write(b"\xff")  # which a second reading would refuse
    sit(path, 1, log)
    assert path.read_bytes().count(b"variant") == 6


@pytest.mark.parametrize("replacement", ["", "[40]\n" + "# notes\n" * 999])
def test_a_file_that_was_replaced_gets_every_hand_again(path, replacement):
    log = sit(path, 2)
    path.write_text(replacement)
    sit(path, 1, log)
    assert list(tomllib.loads(path.read_text()))[-1] == ("43" if replacement else "3")


def test_saving_a_hand_does_not_go_through_the_earlier_ones(path):
    log = sit(path, 5)
    log.records[:3] = [None] * 3
    sit(path, 1, log)
    assert path.read_bytes().count(b"variant") == 6
