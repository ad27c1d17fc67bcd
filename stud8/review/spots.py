"""Finds the spot in a history that someone asks about: for the solver, or for advice."""

from collections.abc import Sequence

from stud8.engine.hand import Hand
from stud8.engine.results import STREET_NAMES
from stud8.errors import Stud8Error
from stud8.history import Record
from stud8.review.selection import select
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
        raise _shared_id(ids[0])
    raise Stud8Error(f"{len(spots):,} hands can be solved: choose one with --id ({_some(ids)})")


def own_spots(records: Sequence[Record], hero: str | None = None) -> list[Spot]:
    """The hero's decisions in one hand, in order, wherever the history tells what he held."""
    seated, *_ = select(records, hero, None, None, None)
    ids = [*dict.fromkeys(plain(record.id or "?") for record, _ in seated)]
    if len(ids) > 1:
        raise Stud8Error(f"there are {len(seated):,} hands: choose one with --id ({_some(ids)})")
    if len(seated) > 1:
        raise _shared_id(ids[0])
    ((record, seat),) = seated
    spots = [_spot(record, hand) for hand in _decisions(record) if hand.actor == seat]
    if not spots:
        raise Stud8Error(f"{plain(record.names[seat])} has no decision in this hand")
    if told := [spot for spot in spots if _is_told(spot, seat)]:
        return told
    raise Stud8Error(f"the history doesn't tell what {plain(record.names[seat])} held")


def chosen_spot(spots: Sequence[Spot], street: int | None, number: int | None) -> Spot:
    """The last decision, or the one of that number from 1. A `street` counts only its own."""
    among = [spot for spot in spots if street in (None, spot.hand.street)]
    where = f"on {STREET_NAMES[street]} street" if street else "in this hand"
    if not among:
        last = STREET_NAMES[spots[-1].hand.street]
        raise Stud8Error(f"there is no decision to ask about {where}: the last is on {last}")
    if number is not None and not 1 <= number <= len(among):
        raise Stud8Error(f"the decisions {where} are numbered 1 to {len(among)}, not {number}")
    return among[-1 if number is None else number - 1]


def _is_told(spot: Spot, seat: int) -> bool:
    held = spot.held(seat, spot.hand.street)[: 2 + (spot.hand.street == 7)]
    return bool(held) and None not in held


def _some(ids: list[str]) -> str:
    return ", ".join(ids[:_IDS_LISTED] + ["..."] * (len(ids) > _IDS_LISTED))


def _shared_id(id: str) -> Stud8Error:
    return Stud8Error(f"different hands have the id {id}: give a file with just one of them")


def _spot(record: Record, hand: Hand) -> Spot:
    return Spot(hand, record.names, record.currency, record.id, record.hand, record.unordered)


def _first_spot(record: Record, street: int | None) -> Spot | None:
    for hand in _decisions(record):
        if street in (None, hand.street) and not obstacle(hand):
            return _spot(record, hand)
    return None


def _decisions(record: Record) -> list[Hand]:
    """A history may stop with someone still to act."""
    return [hand for hand, _ in record.steps()] + [record.hand] * (record.hand.actor is not None)


def _why_not(record: Record, street: int | None) -> str:
    hands = [hand for hand in _decisions(record) if hand.street in ([street] if street else (6, 7))]
    name = STREET_NAMES[street] if street else "sixth or seventh"
    return (hands and obstacle(hands[-1])) or f"the hand has no decision on {name} street"
