"""A player's session: results, luck, statistics, and a grade for each decision."""

from stud8.review.grading import Grade
from stud8.review.session import Review, review

__all__ = ["Grade", "Review", "review"]
