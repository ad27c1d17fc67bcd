"""What a seat knows of each player's cards, and what it supposes."""

from collections.abc import Mapping

from stud8.arguments import integer
from stud8.engine.internal import dealt_cards
from stud8.engine.view import View
from stud8.errors import Stud8Error
from stud8.odds.matchup import Pile
from stud8.odds.ranges import Range, as_range


def checked_ranges(view: View, ranges: Mapping[int, Range | str]) -> dict[int, Range]:
    if not isinstance(ranges, Mapping):
        raise TypeError(f"ranges must map seats to ranges, not be a {type(ranges).__name__}")
    return {
        integer("a seat", seat, 0, view.players - 1): as_range(given)
        for seat, given in ranges.items()
    }


def piles_of(view: View, ranges: Mapping[int, Range]) -> list[Pile]:
    """Each seat's cards. A range supplies the hole cards that go with the seat's board."""
    piles = [Pile(f"seat {seat}", cards) for seat, cards in enumerate(dealt_cards(view))]
    for seat, supposed in ranges.items():
        name, cards = piles[seat].name, piles[seat].cards
        if cards[0] is not None or cards[1] is not None:
            raise Stud8Error(f"seat {view.seat} knows the hole cards of {name}, so it has no range")
        holes = supposed._holes_under(view.boards[seat], name)
        piles[seat] = Pile(f"the range of {name}", cards, [holes])
    return piles
