"""Strategies learned by self-play, and best responses that measure how far a bot can be beaten."""

from stud8.network.strategy_file import TrainingRun
from stud8.policy.strategy import Strategy, load
from stud8.strategy.exploiting import exploit
from stud8.strategy.results import ExploitResult, Leak
from stud8.strategy.training import train

__all__ = ["ExploitResult", "Leak", "Strategy", "TrainingRun", "exploit", "load", "train"]
