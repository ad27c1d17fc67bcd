"""Each player's results over many hands."""

from collections.abc import Iterable
from dataclasses import dataclass

from stud8.history.copies import Copies
from stud8.history.money import scale_of
from stud8.history.record import MoneyKind, Record, settled_pots
from stud8.history.sites.bovada import person


@dataclass(slots=True)
class Total:
    player: str
    currency: str | None
    money: MoneyKind
    hands: int = 0
    net: int = 0
    showdowns: int = 0
    scoops: int = 0  # showdowns where he had the main pot to himself, and so every pot he was in

    def add(self, chips: int, currency: str | None) -> None:
        """Counts in the smallest part of the currency that any hand does."""
        finer = max(self.currency, currency, key=scale_of)
        self.net *= scale_of(finer) // scale_of(self.currency)
        self.net += chips * scale_of(finer) // scale_of(currency)
        self.currency = finer
        self.hands += 1


def totals(records: Iterable[Record]) -> list[Total]:
    """The biggest winner first, in each currency and kind of money. A finished hand counts once."""
    found: dict[tuple[str, str | None, MoneyKind], Total] = {}
    copies, hands = Copies(), 0
    for record in records:
        hand, currency, money = record.hand, record.currency, record.money
        if not (pots := settled_pots(hand)) or copies.add(record)[0] < hands:
            continue
        hands += 1
        at_showdown = hand.live if len(hand.live) > 1 else ()
        winners = pots[0].high.keys() | pots[0].low.keys()
        for seat, net in enumerate(hand.payoffs):
            key = person(record, record.names[seat]), currency, money
            total = found.get(key) or found.setdefault(key, Total(*key))
            total.add(net, currency)
            total.showdowns += seat in at_showdown
            total.scoops += seat in at_showdown and winners == {seat}
    return sorted(found.values(), key=_rank)


def _rank(total: Total) -> tuple[bool, str, str, float, str]:
    unit = total.money != "real money", total.money, repr(total.currency)
    return *unit, -total.net / scale_of(total.currency), total.player
