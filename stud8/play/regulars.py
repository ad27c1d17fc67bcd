"""The opponents of a player's own game, as bots to practise against."""

from collections import Counter
from collections.abc import Iterable
from itertools import islice
from statistics import mode

from stud8.errors import Stud8Error
from stud8.history import Record
from stud8.policy.loading import Bot
from stud8.review.selection import select
from stud8.strategy.fitting import fit_each


def regulars(records: Iterable[Record], name: str, taken: int = 0) -> dict[str, Bot]:
    """Those whom he met most, each fitted to his hands, to fill a table of the usual size.

    He is `name` if the hands have it, and otherwise whose they are. Others have `taken` seats.
    """
    if not (records := list(records)):
        raise Stud8Error("there are no hands of Stud Hi/Lo to find opponents in")
    hero = name if any(name in record.names for record in records) else None
    chosen = select(records, hero, None, None, None)[0]
    own = {record.names[seat] for record, seat in chosen}
    hands = [record for record, _ in chosen]
    met = Counter(each for record in hands for each in record.names)
    waiting = (each for each, _ in met.most_common() if each not in own)
    seats = max(mode(len(record.names) for record in hands) - 1 - taken, 1)
    found: dict[str, Bot] = {}
    while names := set(islice(waiting, seats - len(found))):
        found |= fit_each(hands, without=met.keys() - names)
    if not found:
        raise Stud8Error("these hands name no opponent, but only seats")
    return found
