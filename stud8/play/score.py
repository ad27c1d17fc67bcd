"""A running score of the value that a player's mistakes have cost him."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from stud8.advice.rivals import Opponents
from stud8.review.grading import Grade, grade_hand
from stud8.table.cash_game import SeenHand


def graded(seen: SeenHand, opponents: Opponents) -> list[Grade]:
    return grade_hand(seen.as_hand(), seen.view.seat, opponents=opponents)


def lost_in(grades: Sequence[Grade]) -> float:
    """In big bets. A loss that is too small to be sure of doesn't count."""
    return sum(grade.loss for grade in grades if grade.is_mistake)


@dataclass
class Score:
    grades: dict[int, list[Grade]] = field(default_factory=dict)
    """By the number of the hand."""
    decisions: int = 0
    mistakes: int = 0
    lost: float = 0.0

    def add(self, number: int, grades: list[Grade]) -> None:
        self.grades[number] = grades
        self.decisions += len(grades)
        self.mistakes += sum(grade.is_mistake for grade in grades)
        self.lost += lost_in(grades)

    def __str__(self) -> str:
        mistakes = f"{self.mistakes:,} mistake{'s' * (self.mistakes != 1)}"
        decisions = f"{self.decisions:,} decision{'s' * (self.decisions != 1)}"
        return f"{self.lost:.2f} BB lost, by {mistakes} in {decisions}"
