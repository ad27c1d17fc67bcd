"""How the players stood on each street: in hindsight, or else as the hero saw it."""

from collections.abc import Iterator
from typing import NamedTuple

from stud8.cards.text import known
from stud8.history.record import Record
from stud8.odds.calculator import equity

_TRIALS = 200_000  # against unknown cards, for an error of about a tenth of a percent


class Standing(NamedTuple):
    street: int
    shares: dict[str, float]
    seen_by: str | None  # the hero, or None where every live card is known


def standings(record: Record) -> Iterator[Standing]:
    """Each live player's share of the pot as each street was dealt, if all stayed to the end.

    Where every live card is known, so are the dead ones that the history gives. Elsewhere the hero,
    while he is in the hand, knows his own cards and the boards. Any other street is left out.
    """
    hand = record.hand
    hero = None if record.hero is None else record.names.index(record.hero)
    folded_on = {event.seat: event.street for event in hand.events if event.kind == "fold"}
    for street in range(3, hand.street + 1):
        live = [seat for seat in range(hand.players) if folded_on.get(seat, 7) >= street]
        cards = [list(own[:street]) for own in hand.cards]
        shared = [hand.community] * (street - len(cards[live[0]]))
        unsure = {seat for seat in live if None in cards[seat]}
        unsure |= set(live) & set(record.unordered if street < 7 else ())
        if None in shared or (unsure and (hero not in live or hero in unsure)):
            continue
        for seat, own in enumerate(cards if unsure else ()):
            if seat != hero:
                own[:] = [card if 2 <= place < 6 else None for place, card in enumerate(own)]
        out = [card for seat, own in enumerate(cards) if seat not in live for card in own]
        odds = equity(
            [cards[seat] for seat in live],
            dead=known(out),
            folded=out.count(None),
            community=shared[0] if shared else None,
            trials=_TRIALS if unsure else None,
            seed=1,
        )
        shares = {record.names[seat]: odds[n].equity for n, seat in enumerate(live)}
        yield Standing(street, shares, record.hero if unsure else None)
