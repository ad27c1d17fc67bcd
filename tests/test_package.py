import ast
import inspect
import re
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import pytest
from support import PUBLIC_MODULES

import stud8

SOURCE = Path(__file__).parents[1] / "stud8"
LAYERS = [
    {"cli"},
    {"web"},
    {"play"},
    {"review"},
    {"strategy"},
    {"simulation", "history", "rl"},
    {"bots"},
    {"advice"},
    {"solver", "search"},
    {"policy"},
    {"network"},
    {"odds", "table"},
    {"ranges"},
    {"engine"},
    {"rules"},
    {"cards"},
]


def test_imports_point_only_down_the_layers():
    folders = {path.parent.name for path in SOURCE.glob("*/__init__.py")}
    assert folders == set().union(*LAYERS)
    allowed, upward = set(), []
    for layer in reversed([*LAYERS, {""}]):
        for folder in layer:
            for path in (SOURCE / folder).glob("**/*.p[yx]*" if folder else "*.p[yx]*"):
                if path.suffix == ".pyc":
                    continue
                if path.parent == SOURCE and path.stem in ("__init__", "__main__"):
                    continue
                text = path.read_text("utf-8")
                used = re.findall(r"^ *(?:from|c?import) stud8(?:\.| import )(\w+)", text, re.M)
                upward += [(path.name, name) for name in folders & {*used} - allowed - {folder}]
        allowed |= layer
    assert upward == []


def test_playing_a_hand_and_asking_its_odds_loads_no_dependency():
    code = (
        "import sys, stud8\n"
        "stud8.simulate(['tight', 'call'], 10), stud8.evaluate('As')\n"
        "stud8.equity(stud8.Hand(stud8.Rules(), [900, 900]).view(0), trials=100)\n"
        "print(*sys.modules)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"numpy", "click", "rich", "tomli_w", "chardet"} & set(loaded)


def is_code(member):
    """A field of a dataclass is described in the source, where Python can't see it."""
    kinds = inspect.isroutine, inspect.isgetsetdescriptor
    return isinstance(member, property) or any(is_kind(member) for is_kind in kinds)


@pytest.mark.parametrize("name", PUBLIC_MODULES)
def test_every_public_name_has_a_docstring(name):
    module, bare = import_module(name), []
    for name in module.__all__:
        item = getattr(module, name)
        members = inspect.getmembers(item) if isinstance(item, type) else []
        described = [(name, item)] + [
            (f"{name}.{key}", member)
            for key, member in members
            if key[0] != "_" and not hasattr(Exception, key) and is_code(member)
        ]
        bare += [key for key, value in described if not value.__doc__]
    assert bare == []


def test_a_type_checker_is_shown_each_public_name_where_it_is_found():
    shown = {"get_include": stud8.get_include}
    for node in ast.walk(ast.parse((SOURCE / "__init__.py").read_text("utf-8"))):
        if isinstance(node, ast.ImportFrom):
            home = import_module(node.module)
            shown |= {alias.asname: getattr(home, alias.name) for alias in node.names}
    assert shown == {name: getattr(stud8, name) for name in stud8.__all__}


def test_an_unknown_name_is_an_attribute_error():
    assert not hasattr(stud8, "shuffle")
    assert set(stud8.__all__) <= set(dir(stud8))


@pytest.mark.parametrize("kind", [stud8.Hand, stud8.View, stud8.bots.NativeBot])
def test_a_compiled_class_shows_its_arguments(kind):
    assert next(iter(inspect.signature(kind).parameters)) in ("rules", "function")
