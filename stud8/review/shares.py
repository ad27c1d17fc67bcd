"""Quick equities of a hand's players, from its cards as an array."""

from collections.abc import Sequence
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from stud8.engine.hand import Hand
from stud8.odds.batch import equity_many

Cards: TypeAlias = NDArray[np.uint8]

UNKNOWN = np.uint8(255)
_TRIALS = 2048
_PLACES = np.arange(7)


def cards_seen(hand: Hand, open_seats: Sequence[int]) -> Cards:
    """Seven for each seat: the up cards, any community card, and the down cards of some seats."""
    cards = np.full((hand.players, 7), UNKNOWN)
    for seat, own in enumerate(hand.cards):
        for place, card in enumerate(own):
            if card is not None and (seat in open_seats or 2 <= place < 6):
                cards[seat, place] = card
    if hand.community is not None:
        cards[dealt_in(hand, 7), 6] = hand.community
    return cards


def dealt_in(hand: Hand, street: int) -> list[int]:
    """The seats that had not folded before a street."""
    folded = {e.seat for e in hand.events if e.kind == "fold" and e.street < street}
    return [seat for seat in range(hand.players) if seat not in folded]


def up_to(cards: Cards, street: int) -> Cards:
    return np.where(street > _PLACES, cards, UNKNOWN)


def shares(deals: Cards, live: Sequence[int], seed: int) -> NDArray[np.float64]:
    """For each of several deals, each live seat's share of the pot if all stay to the end."""
    hands = deals[:, live]
    out = np.delete(deals, live, axis=1).reshape(len(deals), -1)
    is_community = np.isin(out, hands[:, :, 6])  # of a player who folded after it came
    dead = np.where(is_community, UNKNOWN, out)
    return equity_many(hands, dead, trials=_TRIALS, seed=seed, threads=1)
