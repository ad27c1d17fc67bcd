"""Sessions of bots, as the histories that one of them would have."""

from datetime import date, timedelta

from stud8 import Rules, simulate
from stud8.engine.internal import dealt_cards, recorded_hand
from stud8.history import Record


def seen_from(hand, seat):
    """Without the down cards that were never shown to a seat."""
    cards = dealt_cards(hand.view(seat))
    return recorded_hand(
        hand.rules, hand.starting_stacks, cards, community=hand.community, actions=hand.actions
    )


def session(bots, hands, *, seed=1, names=None, rules=None, a_day=100):
    """The first bot is the hero."""
    players, played = len(bots), []
    names = names or ["hero", *(f"rival {n}" for n in range(1, players))]
    simulate(bots, hands, seed=seed, rules=rules or Rules(), on_hand=played.append)
    records = []
    for number, hand in enumerate(played):
        day = date(2026, 3, 1) + timedelta(number // a_day)
        records.append(
            Record(
                seen_from(hand, number % players),
                names=[names[(seat - number) % players] for seat in range(players)],
                id=seed * 100_000 + number,
                currency="USD",
                details={"year": day.year, "month": day.month, "day": day.day},
                hero=names[0],
            )
        )
    return records
