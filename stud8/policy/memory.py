"""Bots that may remember earlier hands. None may see a deal twice, or its hands out of order."""

from copy import deepcopy
from types import BuiltinFunctionType, FunctionType
from typing import TypeVar

from stud8.errors import Stud8Error
from stud8.policy.batch import BatchBot
from stud8.policy.calling import FAILURES, cause_of, listens, name_of
from stud8.policy.native_bot import NativeBot

AnyBot = TypeVar("AnyBot")

_FUNCTIONS = FunctionType, BuiltinFunctionType


def may_remember(bot: object) -> bool:
    """Any object or program may. A function or a batch bot does only if it listens."""
    if isinstance(bot, NativeBot):
        return listens(bot) or bot._has_writable_context
    return listens(bot) or not isinstance(bot, (BatchBot, *_FUNCTIONS))


def copy_of(bot: AnyBot) -> AnyBot:
    """The same bot as it is now, with a memory of its own from here on."""
    if not may_remember(bot):
        return bot
    try:
        if isinstance(bot, _FUNCTIONS):
            raise TypeError("it is a function with an on_hand_end")
        return deepcopy(bot)
    except FAILURES as error:
        raise Stud8Error(
            f"bot {name_of(bot)!r} would see each deal again, and can't be copied to prevent that "
            f"({cause_of(error)}). Give it as 'file.py:name', or as a plain function if it "
            "remembers nothing"
        ) from error
