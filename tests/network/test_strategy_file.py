import hashlib
import pickle
import zlib
from pathlib import Path

import pytest

import stud8.bots
from stud8 import Stud8Error, simulate
from stud8.network.network import WEIGHT_COUNT
from stud8.strategy import load

SHIPPED = Path(stud8.__file__).parent / "network/pro.strategy"


def sealed(body, version=1):
    content = b"stud8net" + version.to_bytes(4, "little") + body
    return content + hashlib.sha256(content).digest()


def with_notes(notes, byte=b"\0"):
    return sealed(zlib.compress(byte * (2 * WEIGHT_COUNT) + notes, 1))


def test_the_shipped_file_is_small_and_says_what_made_it():
    assert SHIPPED.stat().st_size <= 4_000_000
    assert load().runs
    for run in load().runs:
        assert f"seed={run.seed})" in run.command
        assert run.decisions > run.hands > 10**6


def test_a_strategy_comes_whole_through_a_file_and_a_pickle(tmp_path):
    load().save(tmp_path / "copy.strategy")
    copy = pickle.loads(pickle.dumps(load(tmp_path / "copy.strategy")))
    assert (copy.name, copy.runs) == (str(tmp_path / "copy.strategy"), load().runs)
    nets = [simulate([bot, "tight", "pro"], 2000, seed=1)[0].net for bot in (copy, "pro")]
    assert nets[0] == nets[1]


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda data: b"", "is not a strategy file"),
        (lambda data: pickle.dumps({}), "is not a strategy file"),
        (lambda data: data[:10], "is damaged or cut short"),
        (lambda data: data[:-1], "is damaged or cut short"),
        (lambda data: data + b"\n", "is damaged or cut short"),
        (lambda data: data[:999] + bytes([data[999] ^ 1]) + data[1000:], "is damaged or cut short"),
        (lambda data: sealed(data[12:-32], version=2), "is a strategy of format 2.*a later stud8"),
        (lambda data: sealed(b"no zlib"), "is damaged: it holds no network"),
        (lambda data: sealed(zlib.compress(b"[]")), "is damaged: it holds no network"),
        (lambda data: with_notes(b'[{"seed": 1}]'), "is damaged: it holds no network"),
    ],
)
def test_a_damaged_or_newer_file_is_refused_by_name(tmp_path, spoil, cause):
    (tmp_path / "bad.strategy").write_bytes(spoil(SHIPPED.read_bytes()))
    with pytest.raises(Stud8Error, match=f"bad.strategy {cause}"):
        load(tmp_path / "bad.strategy")


@pytest.mark.parametrize("byte", [b"\xfe", b"\xff"])
def test_any_weights_play_legally(tmp_path, byte):
    (tmp_path / "extreme.strategy").write_bytes(with_notes(b"[]", byte))
    result = simulate([load(tmp_path / "extreme.strategy")] * 3, 200, seed=1)
    assert sum(bot.net for bot in result) == 0
