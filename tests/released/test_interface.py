"""Every released name, argument and option remains. Run this file to print a release's list."""

import inspect
import json
from importlib import import_module
from pathlib import Path

import click

from stud8.cli import main

RELEASED = Path(__file__).parents[1] / "data/released-interface.json"
MODULES = ["stud8", "stud8.bots", "stud8.bots.native", "stud8.history", "stud8.rl"]
NO_CONSTRUCTOR = ("Result", "Equity", "Reader", "Event", "Pot", "ShowdownHand", "Evaluation")
NO_CONSTRUCTOR += ("High", "Low", "Player", "SeenHand", "Step", "Bot")


def arguments(function):
    """Each as its name, its kind and its default."""
    try:
        parameters = inspect.signature(function).parameters.values()
    except (TypeError, ValueError):
        return []
    return [
        f"{p.name} {p.kind.name}" + ("" if p.default is p.empty else f" = {p.default!r}")
        for p in parameters
    ]


def interface():
    found = {}
    for module in map(import_module, MODULES):
        for name in module.__all__:
            item, path = getattr(module, name), f"{module.__name__}.{name}"
            is_result = isinstance(item, type) and name.endswith(NO_CONSTRUCTOR)
            found[path] = [] if is_result and name != "NativeBot" else arguments(item)
            for key in dir(item) if isinstance(item, type) else ():
                if key[0] != "_" and not any(hasattr(base, key) for base in (int, tuple, OSError)):
                    found[f"{path}.{key}"] = arguments(getattr(item, key))
    context = click.Context(main)
    for name in main.list_commands(context):
        for option in main.get_command(context, name).params:
            for word in (*option.opts, *option.secondary_opts):
                found[f"stud8 {name} {word}"] = []
    return found


def test_every_released_name_and_option_remains():
    assert sorted(json.loads(RELEASED.read_text()).keys() - interface().keys()) == []


def test_every_released_call_still_means_the_same():
    now = interface()
    for name, old in json.loads(RELEASED.read_text()).items():
        positional = [argument for argument in old if "POSITIONAL" in argument]
        assert [a.split(" =")[0] for a in now[name][: len(positional)]] == [
            a.split(" =")[0] for a in positional
        ], name
        for argument in old:
            assert any(new == argument or new.startswith(f"{argument} =") for new in now[name]), (
                name
            )
        names = {argument.split()[0] for argument in old}
        added = [new for new in now[name] if old and new.split()[0] not in names]
        assert all("=" in new or "VAR_" in new for new in added), name


if __name__ == "__main__":
    lines = (f"{json.dumps(name)}: {json.dumps(value)}" for name, value in interface().items())
    print("{", ",\n".join(lines), "}", sep="\n")
