"""Fuzzes the tracker with events, right and wrong: python fuzz/tracker.py -max_total_time=60"""

import pickle
import sys
from contextlib import suppress

import atheris

with atheris.instrument_imports(include=["stud8"]):
    from stud8 import Rake, Rules, Stud8Error, Tracker, equity, rl, strategy

VERBS = [0, 1, 1, 1, 2, 3, 4, "checks", "calls", "bets", "raises", "brings in", "folds"]
RULES = [
    Rules(ante=1, bring_in=3, small_bet=10, big_bet=20, **switches)
    for switches in ({}, {"open_pair_big_bet": True, "rake": Rake(5)}, {"open_fold": True})
]


def tell(tracker: Tracker, data: atheris.FuzzedDataProvider, deck: list[int]) -> None:
    """Most events are of the kind that is due, so that hands get to their end."""
    pick, seat = data.ConsumeIntInRange, data.ConsumeIntInRange(0, tracker.players - 1)
    cards = [None if pick(0, 3) == 3 else deck[pick(0, 51)] for _ in range(pick(1, 3))]
    kind = pick(0, 15)
    if kind == 15 or (kind < 13 and tracker.actor is not None):
        seat = tracker.actor if kind < 10 else seat
        tracker.act(seat, data.PickValueInList(VERBS), to=pick(0, 40) if kind == 9 else None)
    elif kind == 14 or (kind < 13 and tracker.is_over):
        (tracker.muck if kind % 3 == 1 else tracker.show)(seat, cards * (kind != 1))
    else:
        tracker.deal(None if kind == 12 else seat, cards)


def use(tracker: Tracker) -> None:
    view = tracker.view()
    assert pickle.loads(pickle.dumps(view)) == view
    assert pickle.loads(pickle.dumps(tracker)).view() == view
    _ = view.key(), view.events, str(tracker), repr(tracker), rl.encode(view)
    for ask in (lambda: equity(view, trials=1), lambda: strategy.load().probabilities(view)):
        with suppress(Stud8Error):
            ask()
    if tracker.waiting_for is None:
        assert sum(tracker.hand().payoffs) + sum(pot.rake for pot in tracker.pots) == 0


def check(raw: bytes) -> None:
    data = atheris.FuzzedDataProvider(raw)
    stacks = [data.PickValueInList([500, 1, 9, 30]) for _ in range(data.ConsumeIntInRange(2, 8))]
    tracker = Tracker(data.PickValueInList(RULES), stacks, seat=data.PickValueInList([None, 0]))
    deck = list(range(52))
    while data.remaining_bytes():
        before = tracker.__reduce__()
        deck.append(deck.pop(0))
        try:
            tell(tracker, data, deck)
        except Stud8Error:
            assert tracker.__reduce__() == before
    use(tracker)


if __name__ == "__main__":
    atheris.Setup(sys.argv, check)
    atheris.Fuzz()
