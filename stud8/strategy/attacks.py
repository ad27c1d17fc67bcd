"""Runs the attacks on numbered deals, and puts each one's figure together from its parts.

A figure is a sum of parts that have deals of their own, so that each part's sample can suit its
cost: whole hands are cheap and noisy, and an endgame that is solved is dear and steady.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from itertools import groupby
from math import hypot
from typing import Any, NamedTuple, TypeVar

from stud8 import estimates
from stud8.engine.hand import Hand
from stud8.history.record import Record
from stud8.parallel import map_on_threads
from stud8.rules.config import Action
from stud8.strategy.arena import Arena, Ledger
from stud8.strategy.duel import Duel
from stud8.strategy.exact import Response, endgames
from stud8.strategy.local import Lookahead
from stud8.strategy.results import Attack, Leak

Result = TypeVar("Result")

_HANDS_IN_JOB, _SEARCHES_IN_JOB = 4096, 16
_DEALS_FOR_ENDGAME = 30  # are played to see how often one comes up
_STRETCHES = 25  # of a match with a bot that remembers


class Change(NamedTuple):
    """A part's share of a leak, per 100 hands."""

    kind: tuple[int, int, int, int]
    won: float
    ci95: float
    often: float
    uncontested: float
    hand: Hand
    move: int


@dataclass(frozen=True)
class Part:
    """Big bets per 100 hands, with their interval, and the changes that they come from."""

    won: float
    ci95: float
    changes: Sequence[Change] = ()


@dataclass(frozen=True)
class Scorer:
    """Plays in an arena, from the deal numbered `first`. `advance` hears the share of each job."""

    arena: Arena
    first: int
    threads: int = 1
    advance: Callable[[float], object] = lambda share: None

    def duel(self, deals: int) -> list[Part]:
        """What the exploiter wins; what it does if the bot plays its endgames; and the bot."""
        ledgers = Ledger(), Ledger(), Ledger()
        size = _HANDS_IN_JOB // len(self.arena.seating.policies)
        for played in self._map(lambda job: Duel(self.arena).play(job), self._deals(deals), size):
            for ledger, more in zip(ledgers, played, strict=True):
                ledger.absorb(more)
        return [self._part(ledger, deals) for ledger in ledgers]

    def match(self, hands: int) -> Part:
        """What it wins in real hands, one after another. If a bot adapts they aren't independent,
        but long stretches of them nearly are."""
        duel, size = Duel(self.arena), -(-hands // _STRETCHES)
        won = []
        for stretch in self._cut(self._deals(size * _STRETCHES), size):
            won.append(sum(map(duel.play_in_order, self._cut(stretch, _HANDS_IN_JOB))) / size)
            self.advance(1 / _STRETCHES)
        error = estimates.ci95(sum(won), sum(each * each for each in won), _STRETCHES)
        return Part(100 * sum(won) / _STRETCHES, 100 * error)

    def exact(self, spots: int, draws: int, street: int = 6) -> Part:
        """The gain in an endgame, times how often there is one."""
        deals, count = spots * _DEALS_FOR_ENDGAME, 0
        found: list[Hand] = []
        for job in self._cut(self._deals(deals), _HANDS_IN_JOB):
            more = endgames(self.arena, street, job)
            found += more[: spots - len(found)]
            count += len(more)
        ledger = self._search(lambda job: Response(self.arena, draws).play(job), found)
        if count == len(found):
            return self._part(ledger, deals)
        return self._part(ledger, spots, count / deals, estimates.ci95(count, count, deals))

    def local(self, deals: int, draws: int, rollouts: int) -> Part:
        def play(job: range) -> Ledger:
            return Lookahead(self.arena, draws, rollouts).play(job)

        return self._part(self._search(play, self._deals(deals)), deals)

    def _deals(self, count: int) -> range:
        return range(self.first, self.first + count)

    def _search(self, play: Callable[[Any], Ledger], items: Sequence[Any]) -> Ledger:
        ledger = Ledger()
        for more in self._map(play, items, _SEARCHES_IN_JOB):
            ledger.absorb(more)
        return ledger

    def _map(
        self, play: Callable[[Any], Result], items: Sequence[Any], size: int
    ) -> Iterator[Result]:
        with closing(map_on_threads(play, self._cut(items, size), self.threads)) as results:
            for first, result in zip(range(0, len(items), size), results, strict=True):
                self.advance(min(size, len(items) - first) / len(items))
                yield result

    @staticmethod
    def _cut(items: Sequence[Any], size: int) -> Iterator[Any]:
        return (items[first : first + size] for first in range(0, len(items), size))

    def _part(self, ledger: Ledger, deals: int, chance: float = 1, doubt: float = 0) -> Part:
        """For deals that come up with a `chance`, which is known to within `doubt`."""
        scale = 100 * chance / deals

        def figures(net: float, squares: float) -> tuple[float, float]:
            error = hypot(chance * estimates.ci95(net, squares, deals), doubt * net / deals)
            return scale * net, 100 * error

        changes = [
            Change(kind, *figures(net, squares), scale * count, scale * uncontested, hand, move)
            for kind, (net, squares, count, uncontested, hand, move) in ledger.changes(
                self.arena
            ).items()
        ]
        return Part(*figures(*ledger.total()), changes)


def attack_of(parts: Sequence[Part], arena: Arena, method: str) -> Attack:
    """The sum of independent parts."""
    changes = sorted((each for part in parts for each in part.changes), key=lambda each: each[:2])
    alike = [[*same] for _, same in groupby(changes, lambda each: each.kind)]
    alike.sort(key=lambda same: -sum(each.won for each in same))
    leaks = tuple(_leak(same, arena, rank) for rank, same in enumerate(alike, 1))
    won, ci95 = sum(part.won for part in parts), hypot(*(part.ci95 for part in parts))
    return Attack(won, ci95, leaks, method)


def _leak(changes: list[Change], arena: Arena, rank: int) -> Leak:
    (street, wagers, usual, action), *_, hand, move = changes[-1]
    seat, often = hand.moves[move][1], sum(each.often for each in changes)
    roles = ["exploiter", "bot", *(f"rival{number}" for number in range(2, hand.players))]
    names = [roles[(other - seat) % hand.players] for other in range(hand.players)]
    return Leak(
        street, wagers, Action(usual), Action(action), often,
        sum(each.won for each in changes), hypot(*(each.ci95 for each in changes)),
        sum(each.uncontested for each in changes) / often,
        Record(arena.played_out(hand, move), names=names, id=rank), move,
    )  # fmt: skip
