from collections.abc import Callable
from typing import Any

from typing_extensions import disjoint_base

from stud8.engine.hand import Hand
from stud8.engine.view import View
from stud8.errors import BotError
from stud8.rules.config import Action

@disjoint_base
class NativeBot:
    def __init__(self, function: object, *, context: Any = None, name: str = "native") -> None: ...
    @property
    def name(self) -> str: ...
    def __call__(self, view: View, *, seed: int | None = None) -> Action: ...

def decide(bot: Callable[[View], object], hand: Hand) -> Action: ...
def name_of(bot: object) -> str: ...
def failure(name: str, seed: int, number: int, error: Exception) -> BotError: ...
