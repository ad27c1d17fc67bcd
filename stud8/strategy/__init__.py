"""Strategies learned by self-play, best responses to a bot, and styles fitted to a player."""

from stud8.network.strategy_file import TrainingRun
from stud8.policy.strategy import Strategy, load
from stud8.policy.style import FittedStyle
from stud8.strategy.exploiting import exploit
from stud8.strategy.fitting import fit
from stud8.strategy.results import Attack, ExploitResult, Leak
from stud8.strategy.training import train

__all__ = [
    "Attack",
    "ExploitResult",
    "FittedStyle",
    "Leak",
    "Strategy",
    "TrainingRun",
    "exploit",
    "fit",
    "load",
    "train",
]
