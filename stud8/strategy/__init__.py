"""Strategies learned by self-play."""

from stud8.bots.learned import Strategy, load
from stud8.bots.strategy_file import TrainingRun

__all__ = ["Strategy", "TrainingRun", "load"]
