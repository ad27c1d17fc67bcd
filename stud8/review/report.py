"""A review as one web page."""

from collections.abc import Sequence
from pathlib import Path

from stud8.history.money import money_of
from stud8.history.times import date_of
from stud8.review.graph import graph
from stud8.review.pages import write_page
from stud8.review.replays import replay
from stud8.review.results import Played, Result, by_stakes, signed


def write_report(
    review: object, results: Sequence[Result], played: Sequence[Played], path: Path
) -> None:
    """The template reads the members of the `Review`."""
    mistakes = [
        (number, hand, grade)
        for number, hand in enumerate(played)
        for grade in hand.grades
        if grade.is_mistake
    ]
    write_page(
        path,
        "report.html",
        review=review,
        days=sorted({day for hand in played if (day := date_of(hand.record.details))}),
        results=list(zip(results, map(graph, by_stakes(played)), strict=True)),
        mistakes=sorted(mistakes, key=lambda mistake: -mistake[2].loss),
        replays=list(map(replay, played)),
        money_of=money_of,
        signed=signed,
    )
