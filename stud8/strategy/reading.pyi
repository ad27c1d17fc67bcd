from typing import Self, final

from stud8.strategy.arena import Arena

@final
class Reader:
    def __new__(cls, arena: Arena, draws: int) -> Self: ...
