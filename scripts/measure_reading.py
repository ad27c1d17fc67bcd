"""Measures by how many bits `stud8.infer` names a rival's hole cards better than a blind guess.

    python scripts/measure_reading.py [--seed 1] [--cases 2000] [--players 6] [HISTORY...]

A case is a hand in which the viewer, who is `pro` like the rest of the table, has a turn on sixth
street with the rival still in. It is read at the first such turn. A style is fitted to 300 other
hands, without any of the rival's down cards. Intervals are 95%, and the fitted figure's is over ten
separate fits.

With histories, the rivals are those, other than the hero, whose
hole cards are known. Each is fitted to his other hands.
"""

import argparse
from collections.abc import Iterator, Sequence
from itertools import count, islice
from math import log2
from statistics import mean, stdev

from stud8 import Hand, View, infer, simulate
from stud8.bots import Bot
from stud8.cards.text import mask_of
from stud8.engine.internal import recorded_hand, rewound
from stud8.history import Record, read
from stud8.history.copies import Copies
from stud8.strategy import fit

RIVALS = "tight", "shark", "pro", "call", "random"
FITS, T_OF_FITS, FITTED_HANDS = 10, 2.26, 300

Case = tuple[View, int, Hand]


def bits(case: Case, bot: Bot | str | None) -> float:
    view, seat, hand = case
    held = infer(view, seat, bot)
    (truth,) = held.weights[held.masks == mask_of(hand.cards[seat][:2])]
    return log2(truth * len(held))


def played(rival: str, players: int, seed: int) -> Iterator[tuple[Hand, int]]:
    """Hands without end, each with the rival's seat."""
    for batch in count():
        hands: list[Hand] = []
        bots = [rival] + ["pro"] * (players - 1)
        rows = simulate(
            bots, 1000, seed=seed * 10**6 + batch, threads=1, on_hand=hands.append, rows=True
        ).rows
        assert rows is not None
        yield from zip(hands, rows["seat"][rows["bot"] == 0].tolist(), strict=True)


def case_of(hand: Hand, seat: int) -> Case | None:
    for move, (street, viewer, _) in enumerate(hand.moves if hand.street >= 6 else ()):
        if street == 6 and viewer != seat:
            view = rewound(hand, move).view(viewer)
            return (view, seat, hand) if seat in view.live else None
    return None


def unshown(hand: Hand, seat: int) -> Record:
    cards = [[None, None, *own[2:6], None][: len(own)] for own in hand.cards]
    public = recorded_hand(
        hand.rules, hand.starting_stacks, cards, community=hand.community, actions=hand.actions
    )
    return Record(public, names=["rival" if each == seat else "" for each in range(hand.players)])


def figure(values: Sequence[float], errors: float = 1.96) -> str:
    return f"{mean(values):+.2f} +/- {errors * stdev(values) / len(values) ** 0.5:.2f}"


def measure_bot(rival: str, players: int, size: int, seed: int) -> list[str]:
    hands = played(rival, players, seed)
    styles = [
        fit([unshown(*each) for each in islice(hands, FITTED_HANDS)], "rival") for _ in range(FITS)
    ]
    cases = islice(filter(None, (case_of(*each) for each in hands)), size)
    as_pro, default, fitted = zip(
        *(
            [bits(case, bot) for bot in ("pro", None, styles[i % FITS])]
            for i, case in enumerate(cases)
        ),
        strict=True,
    )
    by_fit = [mean(fitted[i::FITS]) for i in range(FITS)]
    return [figure(as_pro), figure(default), figure(by_fit, T_OF_FITS)]


def measure_people(paths: Sequence[str]) -> list[str]:
    every = (record for path in paths for record in read(path, on_error=lambda error: None))
    records, found = [*dict(Copies().news(every)).values()], []
    for record in records:
        for seat, name in enumerate(record.names):
            is_known = None not in record.hand.cards[seat][:2] and seat not in record.unordered
            if is_known and name != record.hero and (case := case_of(record.hand, seat)):
                site = record.details.get("venue")
                others = [
                    each
                    for each in records
                    if each is not record
                    and name in each.names
                    and each.details.get("venue") == site
                ]
                found.append([bits(case, bot) for bot in ("pro", None, fit(others, name))])
    return [f"{len(found)} shown", *map(figure, zip(*found, strict=True))]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("histories", nargs="*")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--cases", type=int, default=2000)
    parser.add_argument("--players", type=int, default=6)
    given = parser.parse_args()
    print("| Rival | Read as `pro` | As a stranger | With a fitted style |")
    if given.histories:
        print("|", " | ".join(measure_people(given.histories)), "|")
    for rival in () if given.histories else RIVALS:
        row = measure_bot(rival, given.players, given.cases, given.seed)
        print(f"| `{rival}` |", " | ".join(row), "|", flush=True)


if __name__ == "__main__":
    main()
