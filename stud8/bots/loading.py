"""Finds a bot by its name."""

import importlib
import importlib.util
import os
import sys
import zlib
from types import ModuleType
from typing import Any, Protocol

from stud8.arguments import brief
from stud8.bots.builtin import BUILTIN_BOTS
from stud8.engine.view import View
from stud8.errors import Stud8Error


class Bot(Protocol):
    """The type of a bot: it takes a `View` and returns an `Action`, or their probabilities."""

    def __call__(self, view: View, /) -> Any: ...


def load(bot: str | Bot) -> Bot:
    """The bot for a built-in name such as `"tight"`, for `"file.py:name"` or for `"module:name"`.

    Loading a file or a module runs its code. A class is called, with no arguments, to make the bot.
    Anything that is already a bot is returned as it is.
    """
    found = _find(bot) if isinstance(bot, str) else bot
    if isinstance(found, type):
        try:
            found = found()
        except Exception as error:
            raise _unloadable(bot, error) from error
    if callable(found):
        return found
    if isinstance(bot, str):
        raise Stud8Error(f"{bot!r} is no bot: it names a {type(found).__name__}, not a callable")
    raise TypeError(f"a bot is a name or a callable, not {type(found).__name__}")


def _find(name: str) -> Any:
    if name in BUILTIN_BOTS:
        return BUILTIN_BOTS[name]
    source, _, attribute = name.rpartition(":")
    if not source or not attribute:
        raise Stud8Error(
            f"unknown bot {brief(name)}: choose from {', '.join(BUILTIN_BOTS)}, "
            "or name your own as file.py:name or module:name"
        )
    try:
        module = _run_file(source) if source.endswith(".py") else importlib.import_module(source)
    except Exception as error:
        raise _unloadable(name, error) from error
    if not hasattr(module, attribute):
        raise Stud8Error(f"can't load the bot {name!r}: {source} has no {attribute!r}")
    return getattr(module, attribute)


def _run_file(path: str) -> ModuleType:
    """Imports a file once, with its folder on the path as `python file.py` would have it."""
    path = os.path.abspath(path)
    name = f"_stud8_bot_{zlib.crc32(os.fsencode(path)):08x}"
    if name in sys.modules:
        return sys.modules[name]
    spec = importlib.util.spec_from_file_location(name, path)
    assert spec is not None
    assert spec.loader is not None
    if os.path.dirname(path) not in sys.path:
        sys.path.append(os.path.dirname(path))
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    try:
        spec.loader.exec_module(module)
    except BaseException:
        del sys.modules[name]
        raise
    return module


def _unloadable(bot: object, error: Exception) -> Stud8Error:
    return Stud8Error(f"can't load the bot {bot!r}: {type(error).__name__}: {error}")
