"""What a review finds."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from math import fsum, inf
from typing import NamedTuple

from stud8.estimates import ci95
from stud8.history.money import money_of
from stud8.history.record import MoneyKind, Record
from stud8.review.grading import Grade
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
    """The hands at one stakes that have a known end. Amounts are chips: cents, as a rule."""

    stakes: str
    currency: str | None
    money: MoneyKind
    scale: int
    """How many of its chips make 1 of the currency."""
    hands: int
    net: int
    """After rake."""
    rake: int
    luck: int
    won: Rate
    without_luck: Rate
    lost: Rate
    """By mistakes."""

    @property
    def title(self) -> str:
        """The stakes, and what they were in if that needs saying."""
        is_plain = self.money in ("real money", "chips")
        return self.stakes if is_plain else f"{self.stakes} {self.money}"


@dataclass(frozen=True, slots=True)
class Leak:
    """The mistakes of one kind, and their `loss` in big bets."""

    kind: str
    mistakes: int
    loss: float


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
            groups[hand.record.currency, hand.record.money, stakes_of(hand.record)].append(hand)
    return sorted(groups.values(), key=len, reverse=True)


def in_one_unit(hands: Sequence[Played]) -> tuple[Record, list[int]]:
    """The record that counts in the smallest chips, and each hand's net in those."""
    finest = max((hand.record for hand in hands), key=lambda record: record.scale)
    return finest, [(hand.net or 0) * finest.scale // hand.record.scale for hand in hands]


def result_of(hands: Sequence[Played]) -> Result:
    record, nets = in_one_unit(hands)
    big_bet = record.hand.rules.big_bet
    return Result(
        stakes=stakes_of(record),
        currency=record.currency,
        money=record.money,
        scale=record.scale,
        hands=len(hands),
        net=sum(nets),
        rake=sum(hand.rake * record.scale // hand.record.scale for hand in hands),
        luck=round(big_bet * sum(hand.luck for hand in hands)),
        won=_rate([net / big_bet for net in nets]),
        without_luck=_rate([net / big_bet - h.luck for net, h in zip(nets, hands, strict=True)]),
        lost=_rate([hand.lost for hand in hands]),
    )


def _rate(big_bets: Sequence[float]) -> Rate:
    total, squares, hands = fsum(big_bets), fsum(each * each for each in big_bets), len(big_bets)
    spread = inf if len(set(big_bets)) < 2 else ci95(total, squares, hands)
    return Rate(100 * (total / hands), 100 * spread)
