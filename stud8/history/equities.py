"""How the players stood on each street, in hindsight."""

from stud8.cards.text import known
from stud8.history.record import Record
from stud8.odds.calculator import equity


def equities(record: Record) -> dict[int, dict[str, float]]:
    """Each live player's share of the pot as each street was dealt, if all stayed to the end.

    A street is left out unless every live player's cards are known. Cards of folded players that
    the history knows are dead.
    """
    hand, found = record.hand, {}
    cards = hand.cards
    folded_on = {event.seat: event.street for event in hand.events if event.kind == "fold"}
    for street in range(3, hand.street + 1):
        live = [seat for seat in range(hand.players) if folded_on.get(seat, 7) >= street]
        hands = [cards[seat][:street] for seat in live]
        shared = [hand.community] * (street - len(hands[0]))
        if any(None in held for held in (*hands, shared)):
            continue
        if street < 7 and any(seat in record.unordered for seat in live):
            continue
        out = [card for seat, own in enumerate(cards) if seat not in live for card in own]
        odds = equity(
            hands,
            dead=known(out),
            folded=out.count(None),
            community=shared[0] if shared else None,
            seed=1,
        )
        found[street] = {record.names[seat]: odds[n].equity for n, seat in enumerate(live)}
    return found
