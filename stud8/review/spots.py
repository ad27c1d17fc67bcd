"""Finds the spot in a history that the solver can take."""

from collections.abc import Sequence

from stud8.engine.hand import Hand
from stud8.engine.results import STREET_NAMES
from stud8.errors import Stud8Error
from stud8.history import Record
from stud8.solver.spots import obstacle, unsolvable
from stud8.table.narration import plain
from stud8.table.spots import Spot

_IDS_LISTED = 5


def solvable_spot(records: Sequence[Record], street: int | None = None) -> Spot:
    """The first decision that can be solved, on a street if one is given. One hand must have it."""
    spots = [spot for record in records if (spot := _first_spot(record, street))]
    if not spots and len({record.id for record in records}) == 1:
        raise unsolvable(_why_not(records[0], street))
    if not spots:
        raise unsolvable(f"none of these {len(records):,} hands leaves just two players so late")
    if len({(spot.id, spot.hand.boards, spot.hand.actions) for spot in spots}) == 1:
        return spots[0]
    ids = [*dict.fromkeys(plain(spot.id or "?") for spot in spots)]
    if len(ids) == 1:
        raise Stud8Error(f"different hands have the id {ids[0]}: give a file with just one of them")
    listed = ", ".join(ids[:_IDS_LISTED] + ["..."] * (len(ids) > _IDS_LISTED))
    raise Stud8Error(f"{len(spots):,} hands can be solved: choose one with --id ({listed})")


def _first_spot(record: Record, street: int | None) -> Spot | None:
    for hand in _decisions(record):
        if street in (None, hand.street) and not obstacle(hand):
            return Spot(
                hand, record.names, record.currency, record.id, record.hand, record.unordered
            )
    return None


def _decisions(record: Record) -> list[Hand]:
    """A history may stop with someone still to act."""
    return [hand for hand, _ in record.steps()] + [record.hand] * (record.hand.actor is not None)


def _why_not(record: Record, street: int | None) -> str:
    hands = [hand for hand in _decisions(record) if hand.street in ([street] if street else (6, 7))]
    name = STREET_NAMES[street] if street else "sixth or seventh"
    return (hands and obstacle(hands[-1])) or f"the hand has no decision on {name} street"
