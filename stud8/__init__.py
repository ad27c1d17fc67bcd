"""A fast, exact engine for fixed-limit Seven Card Stud Hi/Lo, eight or better."""

from stud8.cards.batch import evaluate_many
from stud8.cards.evaluator import high_value, low_value
from stud8.cards.ranking import Evaluation, High, Low, evaluate
from stud8.cards.text import Card, card_mask
from stud8.errors import BotError, IllegalActionError, Stud8Error

__version__ = "0.1.0"
