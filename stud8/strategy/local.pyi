from typing import Self, final

from stud8.engine.hand import Hand
from stud8.strategy.arena import Arena, Ledger

@final
class Lookahead:
    def __new__(cls, arena: Arena, draws: int, rollouts: int) -> Self: ...
    def play(self, deals: range) -> Ledger: ...
    def choice(self, spot: Hand, usual: int) -> int: ...
