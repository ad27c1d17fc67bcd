import os
import sys
from importlib.machinery import EXTENSION_SUFFIXES
from types import ModuleType

import pytest

from stud8 import Stud8Error
from stud8.bots import load
from stud8.policy import sources

PLAIN = "def bot(view): return {}"
HELPED = "from {} import ANSWER\ndef bot(view): return ANSWER"
COUNTER = "import itertools\ncalls = itertools.count()\ndef bot(view): return next(calls)"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "dont_write_bytecode", False)
    monkeypatch.setattr(sources, "_imported", {})
    yield tmp_path
    forget(tmp_path)


def forget(folder):
    for name, module in list(sys.modules.items()):
        if folder.name in repr(module):
            del sys.modules[name]


def write(name, text):
    """Every version of a file has the same time, as after edits within a tick of the clock."""
    os.makedirs(os.path.dirname(name) or ".", exist_ok=True)
    with open(name, "w") as file:
        file.write(text)
    os.utime(name, (1e9, 1e9))


@pytest.mark.parametrize(
    ("name", "edited", "text", "others"),
    [
        ("mine.py:bot", "mine.py", PLAIN, {}),
        ("mine:bot", "mine.py", PLAIN, {}),
        ("pack.mine:bot", "pack/mine.py", PLAIN, {"pack/__init__.py": ""}),
        ("bare.mine:bot", "bare/mine.py", PLAIN, {}),
        ("far/mine.py:bot", "far/aid.py", "ANSWER = {}", {"far/mine.py": HELPED.format("aid")}),
        (
            "mine:bot",
            "deep.py",
            "ANSWER = {}",
            {"mine.py": HELPED.format("aid"), "aid.py": "from deep import *\nimport mine"},
        ),
        (
            "mine.py:bot",
            "aid.py",
            "ANSWER = {}",
            {"mine.py": "def bot(view):\n import aid\n return aid.ANSWER"},
        ),
        (
            "pack.mine:bot",
            "pack/aid.py",
            "ANSWER = {}",
            {
                "pack/__init__.py": "",
                "pack/mine.py": "from . import aid\nbot = lambda _: aid.ANSWER",
            },
        ),
        (
            "pack:bot",
            "pack/aid.py",
            "ANSWER = {}",
            {"pack/__init__.py": HELPED.format(".aid")},
        ),
    ],
)
def test_an_edit_to_any_source_is_played_at_the_next_load(name, edited, text, others):
    for other, content in others.items():
        write(other, content)
    for answer in (1, 2, 1):
        write(edited, text.format(answer))
        assert load(name)(None) == answer


@pytest.mark.parametrize("name", ["mine.py:bot", "mine:bot"])
def test_a_bot_keeps_its_state_until_it_is_edited(name):
    write("mine.py", COUNTER)
    write("unrelated.py", "")
    assert load(name)(None) == 0
    __import__("unrelated")
    write("unrelated.py", "# edited")
    os.utime("mine.py")
    assert load(name)(None) == 1
    write("mine.py", COUNTER + "\n")
    assert load(name)(None) == 0


def test_a_module_that_the_program_imported_itself_is_the_one_that_plays():
    write("mine.py", COUNTER)
    assert __import__("mine").bot is load("mine:bot")


@pytest.mark.parametrize(
    ("edited", "text", "has_bytecode"),
    [
        ("mine", PLAIN, True),
        ("mine", PLAIN, False),
        ("mine", "class bot:\n def __call__(self, view): return {}", False),
        ("aid", "ANSWER = {}", True),
    ],
)
def test_a_module_that_was_edited_between_its_import_and_its_first_load_plays_the_new_code(
    monkeypatch, edited, text, has_bytecode
):
    monkeypatch.setattr(sys, "dont_write_bytecode", not has_bytecode)
    write("mine.py", HELPED.format("aid"))
    write(f"{edited}.py", text.format(1))
    __import__("mine")
    write(f"{edited}.py", text.format(2))
    assert load("mine:bot")(None) == 2


def test_bytecode_left_by_another_process_is_not_trusted(folder):
    write("mine.py", PLAIN.format(1))
    __import__("mine")
    forget(folder)
    write("mine.py", PLAIN.format(2))
    assert load("mine.py:bot")(None) == 2


def test_an_edited_helper_reaches_every_bot_that_shares_it():
    for name in ("one.py", "two.py"):
        write(name, HELPED.format("aid"))
    for answer in (1, 2):
        write("aid.py", f"ANSWER = {answer}")
        assert [load(name)(None) for name in ("one.py:bot", "two:bot")] == [answer] * 2


def test_two_versions_in_two_folders_each_get_their_own_helper():
    for version in (1, 2):
        write(f"v{version}/mine.py", HELPED.format("aid"))
        write(f"v{version}/aid.py", f"ANSWER = {version}")
    assert [load(f"v{version}/mine.py:bot")(None) for version in (1, 2, 1)] == [1, 2, 1]


def test_an_edit_that_breaks_a_bot_is_an_error_and_not_the_old_bot():
    write("mine.py", PLAIN.format(1))
    load("mine.py:bot")
    write("mine.py", "def bot(:")
    with pytest.raises(Stud8Error, match="SyntaxError"):
        load("mine.py:bot")
    os.remove("mine.py")
    with pytest.raises(Stud8Error, match="FileNotFoundError"):
        load("mine.py:bot")
    write("mine.py", PLAIN.format(2))
    assert load("mine.py:bot")(None) == 2


def test_a_rebuilt_extension_is_refused_since_python_cannot_load_it_again(folder, monkeypatch):
    built = ModuleType("built")
    built.__file__, built.ANSWER = str(folder / f"built{EXTENSION_SUFFIXES[0]}"), 1
    monkeypatch.setitem(sys.modules, "built", built)
    write(built.__file__, "one")
    write("mine.py", HELPED.format("built"))
    assert load("mine.py:bot")(None) == 1
    write(built.__file__, "two")
    with pytest.raises(Stud8Error, match="only a new process can load it"):
        load("mine.py:bot")
