"""How the players stood on each street: in hindsight, or else as the hero saw it."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from stud8.cards.text import DECK, Card, known
from stud8.engine.hand import Hand
from stud8.engine.internal import pots_so_far, rewound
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
    for street in range(3, hand.street + 1):
        dealt = rewound(hand, sum(move[0] < street for move in hand.moves))
        live = dealt.live
        cards = [list(own[:street]) for own in hand.cards]
        has_community = street > len(cards[live[0]])
        community = hand.community if has_community else None
        unsure = {seat for seat in live if None in cards[seat]}
        unsure |= set(live) & set(record.unordered if street < 7 else ())
        if (has_community and not community) or (unsure and (hero not in live or hero in unsure)):
            continue
        for seat, own in enumerate(cards if unsure else ()):
            if seat != hero:
                own[:] = [card if 2 <= place < 6 else None for place, card in enumerate(own)]
        equities = partial(equities_among, cards, community, live, bool(unsure))
        shares = {record.names[seat]: share for seat, share in pot_shares(dealt, equities).items()}
        yield Standing(street, shares, record.hero if unsure else None)


def pot_shares(
    hand: Hand, equities: Callable[[tuple[int, ...]], Sequence[float]]
) -> dict[int, float]:
    """Each live seat's share of the chips put in, given how those who can win a pot share it."""
    *pots, (last, seats) = pots_so_far(hand) or [(0, hand.live)]
    total = hand.pot if hand.is_over else last + sum(chips for chips, _ in pots)
    pots.append((total - sum(chips for chips, _ in pots), seats))  # less a bet that goes back
    shares = dict.fromkeys(hand.live, 0.0)
    for chips, seats in pots:
        for seat, share in zip(seats, equities(seats) if seats[1:] else [1.0], strict=True):
            shares[seat] += share * (chips / total if total else 1)
    return shares


def equities_among(
    cards: list[list[Card | None]],
    community: Card | None,
    live: Sequence[int],
    is_sampled: bool,
    seats: Sequence[int],
) -> list[float]:
    """How `seats` share a pot. The rest of the `live` take cards, and may leave the deck short."""
    out = [card for seat, own in enumerate(cards) if seat not in seats for card in own]
    folded = sum(len(own) for seat, own in enumerate(cards) if seat not in live)
    runs_out = len(seats) < len(live) > len(DECK) - folded - 6 * len(live)
    spare = max(len(DECK) - len(out) - 7 * len(seats) + 1, 0) if runs_out else 0
    odds = equity(
        [cards[seat] for seat in seats],
        dead=known(out),
        folded=out.count(None) + spare,
        community=community,
        trials=_TRIALS if is_sampled else None,
        seed=1,
    )
    return [hand.equity for hand in odds]
