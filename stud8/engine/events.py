"""The event log. A hand stores only its actions; the rest is found by playing them again."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from stud8.engine.results import Event
from stud8.errors import Stud8Error

if TYPE_CHECKING:
    from stud8.engine.base import HandBase


def retrace(finished: HandBase) -> tuple[Event, ...]:
    spot = finished._rewound()
    events = [
        Event("ante", 3, seat, before - after, all_in=not after)
        for seat, (before, after) in enumerate(
            zip(spot.starting_stacks, spot._stacks_behind(), strict=True)
        )
        if before > after
    ]
    events += _deals(spot, since=2)
    for action in finished.actions:
        seat, street, amount = spot.actor, spot.street, spot.cost(action)
        assert seat is not None
        total, all_in = spot.bets[seat] + amount, amount == spot.stacks[seat]
        events.append(Event(spot._decision(action), street, seat, amount, total, action, all_in))
        spot._step(action)
        events += _deals(spot, since=street)
    if spot.is_over:
        events += _ending(spot)
    return tuple(events)


def _deals(spot: HandBase, since: int) -> Iterator[Event]:
    for street in range(since + 1, spot.street + 1):
        hands = spot._cards()
        if street == 7 and len(hands[spot.live[0]]) < 7:
            yield Event("community", street, cards=(spot.community,))
            return
        for seat in spot.live:
            yield Event(
                "deal", street, seat, cards=hands[seat][street - 1 if street > 3 else 0 : street]
            )


def _ending(spot: HandBase) -> Iterator[Event]:
    street, hands, shown = spot.street, spot._cards(), spot._shown()
    try:
        pots, returned = spot.pots, spot._returned()
    except Stud8Error:  # a showdown between unknown hands has no known end
        return
    for seat, chips in enumerate(returned):
        if chips:
            yield Event("return", street, seat, chips)
    order = [hand.seat for hand in spot.showdown]
    order += [seat for seat in range(spot.players) if shown >> seat & 1 and seat not in order]
    for seat in order:
        if shown >> seat & 1:
            yield Event("show", street, seat, cards=hands[seat])
        else:
            yield Event("muck", street, seat)
    for number, pot in enumerate(pots):
        if pot.rake:
            yield Event("rake", street, amount=pot.rake, pot=number)
        for seat, chips in pot.high.items():
            yield Event("win", street, seat, chips, pot=number, half="high" if pot.low else None)
        for seat, chips in pot.low.items():
            yield Event("win", street, seat, chips, pot=number, half="low")
