"""What a review finds."""

import os
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from math import fsum, inf
from pathlib import Path
from typing import NamedTuple

from stud8.estimates import ci95
from stud8.history.money import money_of
from stud8.history.record import Record
from stud8.review.grading import Grade
from stud8.review.statistics import Style
from stud8.table.narration import Money


class Played(NamedTuple):
    """One of the hero's hands. Luck is in big bets, and `net` is None if its end is not known."""

    record: Record
    seat: int
    net: int | None
    rake: int
    luck: float
    grades: list[Grade]

    @property
    def lost(self) -> float:
        return sum(grade.loss for grade in self.grades if grade.is_mistake)


@dataclass(frozen=True, slots=True)
class Rate:
    """Big bets per 100 hands."""

    mean: float
    ci95: float
    """Half the width of the 95% interval. Infinite until two hands differ."""

    def __str__(self) -> str:
        return f"{self.mean:+z,.1f}" + (f" ± {self.ci95:,.1f}" if self.ci95 < inf else "")


@dataclass(frozen=True, slots=True)
class Result:
    """The hands at one stakes that have a known end. Amounts are chips, or cents of a currency."""

    stakes: str
    currency: str | None
    hands: int
    net: int
    """After rake."""
    rake: int
    luck: int
    won: Rate
    without_luck: Rate
    lost: Rate
    """By mistakes."""


@dataclass(frozen=True, slots=True)
class Leak:
    """The mistakes of one kind, and their `loss` in big bets."""

    kind: str
    mistakes: int
    loss: float


class Review:
    """The result of `review`."""

    def __init__(self, played: Sequence[Played], styles: Sequence[Style], skipped: int) -> None:
        self._played = played
        self.hero: str = styles[0].name
        self.hands: int = len(played)
        self.skipped: int = skipped
        """The hands left out: without the hero, outside the filters, or seen before."""
        self.players: tuple[Style, ...] = tuple(styles)
        """The hero, and then his opponents, those with the most hands first."""
        self.results: tuple[Result, ...] = tuple(map(_result, by_stakes(played)))
        """One for each stakes, the most played first."""
        self.grades: tuple[Grade, ...] = tuple(each for hand in played for each in hand.grades)
        """Every decision at which his cards are known, in order."""

    @property
    def mistakes(self) -> list[Grade]:
        """The costliest first."""
        return sorted((each for each in self.grades if each.is_mistake), key=lambda g: -g.loss)

    @property
    def leaks(self) -> list[Leak]:
        """The mistakes summed by kind, the costliest first."""
        losses = defaultdict(list)
        for mistake in self.mistakes:
            losses[mistake.kind].append(mistake.loss)
        leaks = (Leak(kind, len(each), sum(each)) for kind, each in losses.items())
        return sorted(leaks, key=lambda leak: -leak.loss)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes the report as one web page that needs no other file, whole or not at all."""
        from stud8.review.report import write_report  # only a page needs Jinja

        write_report(self, self._played, Path(path))

    def __repr__(self) -> str:
        return f"<Review of {self.hero!r}: {self.hands:,} hands, {len(self.mistakes):,} mistakes>"


def stakes_of(record: Record) -> str:
    money, rules = money_of(record.currency), record.hand.rules
    return f"{money(rules.small_bet)}/{money(rules.big_bet)}"


def signed(money: Money, chips: int) -> str:
    return "+" * (chips > 0) + money(chips)


def by_stakes(played: Sequence[Played]) -> list[list[Played]]:
    """The hands with a known end, for each stakes, the most played first."""
    groups = defaultdict(list)
    for hand in played:
        if hand.net is not None:
            groups[hand.record.currency, stakes_of(hand.record)].append(hand)
    return sorted(groups.values(), key=len, reverse=True)


def _result(hands: Sequence[Played]) -> Result:
    record = hands[0].record
    big_bet, nets = record.hand.rules.big_bet, [hand.net or 0 for hand in hands]
    return Result(
        stakes=stakes_of(record),
        currency=record.currency,
        hands=len(hands),
        net=sum(nets),
        rake=sum(hand.rake for hand in hands),
        luck=round(big_bet * sum(hand.luck for hand in hands)),
        won=_rate([net / big_bet for net in nets]),
        without_luck=_rate([(hand.net or 0) / big_bet - hand.luck for hand in hands]),
        lost=_rate([hand.lost for hand in hands]),
    )


def _rate(big_bets: Sequence[float]) -> Rate:
    total, squares, hands = fsum(big_bets), fsum(each * each for each in big_bets), len(big_bets)
    spread = inf if len(set(big_bets)) < 2 else ci95(total, squares, hands)
    return Rate(100 * (total / hands), 100 * spread)
