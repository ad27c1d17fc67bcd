"""A review as one web page."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from stud8.history.money import money_of
from stud8.history.times import date_of
from stud8.review.graph import graph
from stud8.review.pages import write_page
from stud8.review.replays import replay
from stud8.review.results import Played, Result, by_stakes, signed
from stud8.table.narration import plain


def write_report(
    review: object, results: Sequence[Result], played: Sequence[Played], path: Path
) -> None:
    """The template reads the members of the `Review`."""
    keys = keys_of(played)
    mistakes = [
        (key, grade)
        for key, hand in zip(keys, played, strict=True)
        for grade in hand.grades
        if grade.is_mistake
    ]
    mistakes.sort(key=lambda mistake: -mistake[1].loss)
    write_page(
        path,
        "report.html",
        review=review,
        days=sorted({day for hand in played if (day := date_of(hand.record.details))}),
        results=list(zip(results, map(graph, by_stakes(played)), strict=True)),
        mistakes=mistakes,
        replays=[{"key": key} | replay(hand) for key, hand in zip(keys, played, strict=True)],
        money_of=money_of,
        signed=signed,
    )


def keys_of(played: Sequence[Played]) -> list[str]:
    """What each hand is called, in its title and its address: its id, or else its place from 1.

    Where two would be called alike, the later, or the one with no id, is such as "150 (2)".
    """
    keys = [plain(hand.record.id or str(number)) for number, hand in enumerate(played, 1)]
    taken, met = set(keys), Counter[str]()
    for at in sorted(range(len(keys)), key=lambda at: not played[at].record.id):
        name = keys[at]
        met[name] += 1
        if met[name] > 1:
            while (key := f"{name} ({met[name]})") in taken:
                met[name] += 1
            keys[at] = key
    return keys
