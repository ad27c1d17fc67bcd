import os

import pytest

from stud8 import Stud8Error, simulate
from stud8.bots import load

SOURCE = """
LIMIT = 3
def caller(view): return 1
class Caller:
    def __call__(self, view): return 1
class Fussy:
    def __init__(self, needed): pass
class Quitter:
    def __init__(self): raise SystemExit
"""


@pytest.fixture
def file(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(tmp_path)
    (tmp_path / "my_bots.py").write_text(SOURCE)
    (tmp_path / "broken.py").write_text("def oops(:")
    (tmp_path / "quits.py").write_text("raise SystemExit(0)")
    (tmp_path / "notes.txt").write_text("raise more")
    monkeypatch.chdir(tmp_path)


@pytest.mark.usefixtures("file")
@pytest.mark.parametrize("name", ["my_bots.py:caller", "my_bots:caller", "my_bots.py:Caller"])
def test_a_bot_is_loaded_from_a_file_or_a_module(name):
    assert load(name)(None) == 1


@pytest.mark.usefixtures("file")
@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("loose", "unknown bot 'loose': choose from call, raise, random, tight"),
        ("my_bots.py", "file.py:name"),
        ("missing.py:bot", "FileNotFoundError"),
        ("missing.strategy", "can't load the bot 'missing.strategy': FileNotFoundError"),
        ("notes.txt", "notes.txt is not a strategy file"),
        ("missing:bot", "No module named 'missing'"),
        ("broken.py:bot", "SyntaxError"),
        ("my_bots.py:other", "has no 'other'"),
        ("my_bots.py:LIMIT", "not a callable"),
        ("my_bots.py:Fussy", "needed"),
        ("quits.py:bot", r"it called sys.exit\(0\)"),
        ("quits:bot", r"it called sys.exit\(0\)"),
        ("my_bots.py:Quitter", r"it called sys.exit\(\)"),
    ],
)
def test_a_bot_that_cannot_be_loaded_says_why(name, cause):
    with pytest.raises(Stud8Error, match=cause):
        load(name)


@pytest.mark.parametrize(
    "name", ["mine.strategy", "no suffix", *["a:b.strategy"] * (os.name != "nt")]
)
def test_a_strategy_file_is_a_bot_and_is_read_again_each_time(tmp_path, name):
    path = tmp_path / name
    load("pro").save(path)
    mine, as_path, pro = (
        simulate([bot, "call"], 50, seed=1)[0] for bot in (str(path), path, "pro")
    )
    assert (mine.name, mine.net) == (as_path.name, as_path.net) == (str(path), pro.net)
    path.write_bytes(path.read_bytes()[:-1])
    with pytest.raises(Stud8Error, match="damaged"):
        load(str(path))
