"""How far the cards that were dealt moved a player's expectation.

Each deal is held against others that were as likely. So luck averages zero even though hands are
only roughly valued: a better valuation would only take more noise out of the results. No rival's
down card is read, since whether a history shows it depends on how the hand went.
"""

from functools import cache
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from stud8.cards.text import DECK
from stud8.engine.hand import Hand
from stud8.review.shares import UNKNOWN, Cards, cards_seen, dealt_in, shares, up_to
from stud8.review.starts import KINDS, kinds_of
from stud8.review.statistics import Rows

_BETS_TO_COME = {4: 2.0, 5: 1.75, 6: 1.25, 7: 0.6}  # about what a player has yet to put in


def starting_luck(played: Rows) -> NDArray[np.float64]:
    """For each of `KINDS`, in big bets: what it won in these rows, less the mean over all deals."""
    kinds = kinds_of(np.column_stack([played[f"card{n}"] for n in (1, 2, 3)]))
    won = np.bincount(kinds, played["net"] / played["big_bet"], len(KINDS))
    worth = won / np.bincount(kinds, minlength=len(KINDS)).clip(1)
    return np.asarray(worth - worth @ _chances())


@cache
def _chances() -> NDArray[np.float64]:
    kinds = kinds_of(np.array(list(combinations(range(len(DECK)), 3)), np.uint8))
    return np.bincount(kinds) / len(kinds)


def luck_of(hand: Hand, seat: int, starts: NDArray[np.float64] | None, seed: int) -> float:
    """In big bets. With no `starts`, the seat's own down cards aren't read either."""
    cards, luck = cards_seen(hand, [] if starts is None else [seat]), 0.0
    if starts is not None and UNKNOWN not in cards[seat, :3]:
        luck += starts[kinds_of(cards[[seat], :3])[0]]
    for street in range(4, hand.street + 1):
        live, seen = dealt_in(hand, street), up_to(cards, street)
        if seat not in live:
            break
        if street < 7:
            deals = _passed_round(seen, live, street - 1)
        else:
            deals = _last_cards(seen, [seat] if hand.community is None else live)
        if len(deals):
            own = shares(deals, live, seed)[:, live.index(seat)]
            luck += (own[0] - own.mean()) * _at_stake(hand, seat, live, street)
    return float(luck)


def _passed_round(seen: Cards, live: list[int], place: int) -> Cards:
    """The deal, and then the same new up cards moved on by one seat, by two, and so on.

    These are exactly as likely, whatever the hidden cards are and however anyone plays.
    """
    dealt = seen[live, place]
    deals = np.repeat(seen[None], len(live), axis=0)
    deals[:, live, place] = [np.roll(dealt, seats) for seats in range(len(live))]
    return deals[:0] if UNKNOWN in dealt else deals


def _last_cards(seen: Cards, takers: list[int]) -> Cards:
    """The deal, and then each unseen card as the last.

    These are only nearly as likely, as the play says something of which of them the rivals hold.
    """
    lasts = np.append(seen[takers[0], 6], np.setdiff1d(DECK, seen))
    deals = np.repeat(seen[None], len(lasts), axis=0)
    deals[:, takers, 6] = lasts[:, None]
    return deals[:0] if lasts[0] == UNKNOWN else deals


def _at_stake(hand: Hand, seat: int, live: list[int], street: int) -> float:
    """The pot that the seat may expect to play for. It reads nothing from this street on."""
    paid = [0] * hand.players
    for event in hand.events:
        if event.street < street and (event.kind == "ante" or event.action is not None):
            paid[event.seat or 0] += event.amount
    stacks, big_bet = hand.starting_stacks, hand.rules.big_bet
    most = min(paid[seat] + _BETS_TO_COME[street] * big_bet, stacks[seat])
    limits = (stacks[each] if each in live else paid[each] for each in range(hand.players))
    return sum(min(limit, most) for limit in limits) / big_bet
