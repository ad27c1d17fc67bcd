"""Finds a bot by its name."""

import os
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pkgutil import resolve_name
from types import FunctionType
from typing import Any, Protocol, TypeAlias, cast

from stud8.arguments import brief
from stud8.engine.view import View
from stud8.errors import Stud8Error
from stud8.policy.batch import BatchBot
from stud8.policy.calling import FAILURES, cause_of, name_of
from stud8.policy.memory import copy_of
from stud8.policy.native_bot import NativeBot
from stud8.policy.policy import Policy, policy_of

BUILT_IN = {
    **{
        name: f"stud8.bots.builtin:{name.upper()}"
        for name in ("call", "raise", "random", "tight", "shark")
    },
    "pro": "stud8.bots.pro:PRO",
    "expert": "stud8.bots.expert:expert",
}
OWN_POLICIES: dict[object, type[Policy]] = {}
"""For built-in functions that answer for many holdings at once. Each enters itself."""
_PROGRAM = "stud8.bots.remote.program:ProgramBot"


class Bot(Protocol):
    """The type of a bot: it takes a `View` and returns an `Action`, or their probabilities."""

    def __call__(self, view: View, /) -> Any: ...


BotLike: TypeAlias = str | os.PathLike[str] | Bot


def load(bot: BotLike) -> Bot:
    """The bot for a name: `"tight"`, `"file.py:name"`, `"module:name"` or a strategy file's path.

    Loading a file or a module runs its code, the first time and after each edit. A class is called,
    with no arguments, to make the bot. Anything that is already a bot is returned as it is.
    `"exec:COMMAND"` starts a program, which lasts until the bot is dropped or its `close()` called.
    """
    if isinstance(bot, os.PathLike):
        return _read_strategy(os.fspath(bot))
    return _made(bot, _find(bot) if isinstance(bot, str) else bot)


def _made(bot: BotLike, found: object) -> Bot:
    if isinstance(found, type):
        try:
            found = found()
        except FAILURES as error:
            raise _unloadable(bot, error) from error
    if callable(found):
        return cast(Bot, found)
    if isinstance(bot, str):
        raise Stud8Error(f"{bot!r} is no bot: it names a {type(found).__name__}, not a callable")
    raise TypeError(f"a bot is a name or a callable, not {type(found).__name__}")


@contextmanager
def loaded(bots: Sequence[BotLike]) -> Iterator[tuple[Bot, ...]]:
    """Loads the bots of a run, and on leaving ends whatever that started."""
    with ExitStack() as started:
        found = []
        for given in bots:
            bot: Any = load(given)
            found.append(started.enter_context(bot) if _is_command(given) else bot)
        yield tuple(found)
        for given in bots:  # a program that the caller started lives on, and must be in step
            if check := getattr(type(given), "_check_in_step", None):
                check(given)


@contextmanager
def policies(
    bots: Sequence[BotLike], teams: int = 1, names: Sequence[str] | None = None
) -> Iterator[tuple[Policy, ...]]:
    """The same as policies, under the names given. No later team shares a memory with the first."""
    with loaded(bots) as first, ExitStack() as started:
        pairs = [*zip(bots, first, strict=True)]
        others = [_another(given, bot, started) for _ in range(teams - 1) for given, bot in pairs]
        names = names or [given if isinstance(given, str) else name_of(bot) for given, bot in pairs]
        yield tuple(map(_policy, [*first, *others], [*names] * teams))


def _policy(bot: Bot, name: str) -> Policy:
    own = OWN_POLICIES.get(bot) if isinstance(bot, FunctionType) else None
    return own(bot, name) if own else policy_of(bot, name)


def _another(given: BotLike, bot: Bot, started: ExitStack) -> Bot:
    """Code that is named runs again, since even a function may remember by its module."""
    if _is_command(given):
        return started.enter_context(loaded([given]))[0]
    if isinstance(given, str) and not (given in BUILT_IN or isinstance(bot, NativeBot | BatchBot)):
        again = _made(given, _from_source(given, anew=True))
        if again is not bot:
            return again
    return started.enter_context(loaded([copy_of(bot)]))[0]


def _is_command(bot: BotLike) -> bool:
    return isinstance(bot, str) and bot.startswith("exec:")


def _find(name: str) -> Any:
    """Each kind of name imports what it needs, so that the built-in ones start quickly."""
    if name in BUILT_IN:
        return resolve_name(BUILT_IN[name])
    if _is_command(name):
        return resolve_name(_PROGRAM)(name)
    if name.endswith((".strategy", ".style")) or (
        os.path.isfile(name) and not name.endswith(".py")
    ):
        return _read_strategy(name)
    return _from_source(name)


def _from_source(name: str, *, anew: bool = False) -> Any:
    source, _, attribute = name.rpartition(":")
    if not source or not attribute:
        raise Stud8Error(
            f"unknown bot {brief(name)}: choose from {', '.join(BUILT_IN)}, "
            "or name your own as file.py:name, module:name, exec:COMMAND or a strategy file"
        )
    from stud8.policy.sources import import_file, import_module, run_again

    try:
        module = import_file(source) if source.endswith(".py") else import_module(source)
        module = run_again(module) if anew else module
    except FAILURES as error:
        raise _unloadable(name, error) from error
    if not hasattr(module, attribute):
        raise Stud8Error(f"can't load the bot {name!r}: {source} has no {attribute!r}")
    return getattr(module, attribute)


def _read_strategy(path: str) -> Bot:
    from stud8.policy import strategy

    try:
        return strategy.load(path)
    except OSError as error:
        raise _unloadable(path, error) from error


def _unloadable(bot: object, error: BaseException) -> Stud8Error:
    return Stud8Error(f"can't load the bot {bot!r}: {cause_of(error)}")
