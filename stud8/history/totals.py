"""Each player's results over many hands."""

from collections.abc import Iterable
from dataclasses import dataclass

from stud8.history.record import Record, settled_pots


@dataclass(slots=True)
class Total:
    player: str
    currency: str | None
    hands: int = 0
    net: int = 0
    showdowns: int = 0
    scoops: int = 0  # showdowns where he had the main pot to himself, and so every pot he was in


def totals(records: Iterable[Record]) -> list[Total]:
    """The biggest winner first. Currencies are kept apart, and an unfinished hand is left out."""
    found: dict[tuple[str, str | None], Total] = {}
    for record in records:
        hand = record.hand
        if not (pots := settled_pots(hand)):
            continue
        at_showdown = hand.live if len(hand.live) > 1 else ()
        winners = pots[0].high.keys() | pots[0].low.keys()
        for seat, (name, net) in enumerate(zip(record.names, hand.payoffs, strict=True)):
            total = found.setdefault((name, record.currency), Total(name, record.currency))
            total.hands += 1
            total.net += net
            total.showdowns += seat in at_showdown
            total.scoops += seat in at_showdown and winners == {seat}
    return sorted(found.values(), key=lambda t: (t.currency is None, t.currency, -t.net, t.player))
