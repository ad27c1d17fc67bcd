"""Reads the hands that `equity` is asked about, from a list or from a view."""

from collections.abc import Iterable, Mapping, Sequence, Set
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import islice

from stud8.cards.text import ALL_CARDS, Card, CardsLike, cards_in, format_cards, reads_as_cards
from stud8.engine.view import View
from stud8.errors import Stud8Error
from stud8.limits import MAX_PLAYERS
from stud8.odds.kernels import Sampler
from stud8.odds.matchup import Matchup, Pile, match_up
from stud8.odds.ranges import Range, as_range, plain_hand
from stud8.odds.views import SeatRange, piles_of


@dataclass(frozen=True, slots=True)
class Hands:
    """As they were given, and so not yet checked against each other."""

    names: Sequence[str]
    live: Sequence[Pile]
    dead: Sequence[Pile]
    community: Card | None

    def matchup(self) -> Matchup:
        return match_up(self.live, self.dead, self.community)

    def after_each_card(self) -> dict[Card, "Hands"]:
        """For each card that the first hand can get next, from the aces down."""
        (name, *names), (first, *others), now = self.names, self.live, self.matchup()
        if not others:
            raise Stud8Error("a hand alone has no equity for its next card to change: add a rival")
        if len(first.cards) + (self.community is not None) == 7:
            raise Stud8Error(f"{first.name} has all its cards, so none comes next")
        after = {}
        for card in sorted(cards_in(ALL_CARDS & ~now.gone), reverse=True):
            if now.deal_community and len(first.cards) == 6:
                hands = replace(self, community=card)
            else:
                longer = replace(first, cards=[*first.cards, card])
                hands = replace(self, names=[f"{name} {card}", *names], live=[longer, *others])
            with suppress(Stud8Error):  # the ranges can't do without this card
                Sampler(hands.matchup())
                after[card] = hands
        return after


def listed_hands(
    hands: Iterable[CardsLike | Range], dead: Sequence[Card | None], community: Card | None
) -> Hands:
    if isinstance(hands, str | bytes | Set | Mapping) or not isinstance(hands, Iterable):
        raise TypeError(f"hands must be a list of hands or a View, not {type(hands).__name__}")
    hands = list(islice(hands, MAX_PLAYERS + 1))
    if not 1 <= len(hands) <= MAX_PLAYERS:
        raise Stud8Error(f"equity takes 1 to {MAX_PLAYERS} hands, not {'more' if hands else 0}")
    names, piles = zip(*(_read_hand(hand, community) for hand in hands), strict=True)
    return Hands(names, piles, [Pile("the dead cards", dead)], community)


def _read_hand(hand: CardsLike | Range, community: Card | None) -> tuple[str, Pile]:
    if isinstance(hand, Range) or (isinstance(hand, str) and not reads_as_cards(hand)):
        hand = as_range(hand)
        return str(hand), hand._pile()
    cards = plain_hand(hand)
    if community is not None and cards[6:] == (community,):  # as `View.cards` lists it
        cards = cards[:6]
    name = format_cards(cards or [None] * 3)
    return name, Pile(repr(name), cards)


def hands_in_view(view: View, ranges: Mapping[int, SeatRange]) -> Hands:
    if view.seat not in view.live:
        raise Stud8Error(f"seat {view.seat} has folded, so it has no equity")
    if len(view.live) == 1:
        raise Stud8Error(f"everyone else has folded, so seat {view.seat} has won the pot")
    piles = piles_of(view, ranges)
    seats = sorted(view.live, key=lambda seat: (seat - view.seat) % view.players)
    live = [piles[seat] for seat in seats]
    dead = [pile for seat, pile in enumerate(piles) if seat not in seats]
    return Hands([format_cards(hand.cards) for hand in live], live, dead, view.community)
