from collections.abc import Iterable
from typing import Self, final

from stud8.policy.native_bot import NativeBot
from stud8.policy.policy import Policy
from stud8.rules.config import Rules

@final
class Duel:
    def __new__(
        cls, challenger: NativeBot, policy: Policy, rules: Rules, stacks: Iterable[int], seed: int
    ) -> Self: ...
    def play(
        self, deals: range
    ) -> dict[tuple[int, int, int, int] | None, tuple[float, float, int, int]]: ...
