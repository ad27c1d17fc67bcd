"""A hand as it looks to someone who wasn't dealt in."""

from dataclasses import dataclass

from stud8.engine.hand import Hand
from stud8.engine.internal import recorded_hand, shown_seats
from stud8.table.cash_game import Table


@dataclass(frozen=True, slots=True)
class WatchedHand:
    """Like a `SeenHand`, with only the cards that have been face up."""

    number: int
    names: tuple[str, ...]
    seats: tuple[int, ...]
    view: Hand

    def as_hand(self) -> Hand:
        return self.view


def watched(table: Table) -> WatchedHand:
    """The latest hand."""
    seen = table.seen_by(table.dealt_in[0])
    hand = seen.as_hand()
    shown = shown_seats(hand)
    cards = [
        hand.cards[seat] if seat in shown else (None, None, *board)
        for seat, board in enumerate(hand.boards)
    ]
    public = recorded_hand(
        hand.rules,
        hand.starting_stacks,
        cards,
        community=hand.community,
        actions=hand.actions,
        mucked=[each.seat for each in hand.showdown if not each.shown],
    )
    for seat in set(shown).difference(shown_seats(public)):
        public.show(seat)
    return WatchedHand(seen.number, seen.names, seen.seats, public)
