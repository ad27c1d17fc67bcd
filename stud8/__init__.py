"""A fast, exact engine for fixed-limit Seven Card Stud Hi/Lo, eight or better.

>>> import stud8
>>> print(stud8.evaluate("Kh 8h 5c 4h 3h 2s Ah"))
an ace-high flush; 5-4-3-2-A
"""

import importlib as _importlib
import os as _os

from stud8.cards.evaluator import high_value, low_value
from stud8.errors import BotError, IllegalActionError, Stud8Error

TYPE_CHECKING = False  # importing typing would take longer than all the rest
if TYPE_CHECKING:
    from stud8 import bots, history, review, rl, strategy
    from stud8.cards.batch import evaluate_many
    from stud8.cards.ranking import Evaluation, High, Low, evaluate
    from stud8.cards.text import Card, card_mask
    from stud8.engine.hand import Hand
    from stud8.engine.results import Event, Pot, ShowdownHand
    from stud8.engine.view import View
    from stud8.odds.batch import equity_many
    from stud8.odds.calculator import equity
    from stud8.odds.ranges import Range
    from stud8.odds.results import EquityResult, HandEquity, MadeHands
    from stud8.odds.starting_hands import StartingHand, starting_hands
    from stud8.rules.config import Action, Rake, Rules
    from stud8.simulation.results import BotResult, SimulationResult
    from stud8.simulation.run import play_hand, simulate
    from stud8.solver.solution import Solution
    from stud8.solver.solving import solve
    from stud8.table.cash_game import Player, SeenHand, Table
    from stud8.table.tracker import Tracker

__version__ = "0.1.0"

__all__ = [
    "Action",
    "BotError",
    "BotResult",
    "Card",
    "EquityResult",
    "Evaluation",
    "Event",
    "Hand",
    "HandEquity",
    "High",
    "IllegalActionError",
    "Low",
    "MadeHands",
    "Player",
    "Pot",
    "Rake",
    "Range",
    "Rules",
    "SeenHand",
    "ShowdownHand",
    "SimulationResult",
    "Solution",
    "StartingHand",
    "Stud8Error",
    "Table",
    "Tracker",
    "View",
    "bots",
    "card_mask",
    "equity",
    "equity_many",
    "evaluate",
    "evaluate_many",
    "get_include",
    "high_value",
    "history",
    "low_value",
    "play_hand",
    "review",
    "rl",
    "simulate",
    "solve",
    "starting_hands",
    "strategy",
]

# These are imported on first use, so that a bot pays only for what it calls.
_LAZY_MODULES = ("bots", "history", "review", "rl", "strategy")
_LAZY_NAMES = {
    "Action": "rules.config",
    "BotResult": "simulation.results",
    "Card": "cards.text",
    "EquityResult": "odds.results",
    "Evaluation": "cards.ranking",
    "Event": "engine.results",
    "Hand": "engine.hand",
    "HandEquity": "odds.results",
    "High": "cards.ranking",
    "Low": "cards.ranking",
    "MadeHands": "odds.results",
    "Pot": "engine.results",
    "Rake": "rules.config",
    "Range": "odds.ranges",
    "Rules": "rules.config",
    "ShowdownHand": "engine.results",
    "Player": "table.cash_game",
    "SeenHand": "table.cash_game",
    "SimulationResult": "simulation.results",
    "Solution": "solver.solution",
    "StartingHand": "odds.starting_hands",
    "Tracker": "table.tracker",
    "Table": "table.cash_game",
    "View": "engine.view",
    "card_mask": "cards.text",
    "equity": "odds.calculator",
    "equity_many": "odds.batch",
    "evaluate": "cards.ranking",
    "evaluate_many": "cards.batch",
    "play_hand": "simulation.run",
    "simulate": "simulation.run",
    "solve": "solver.solving",
    "starting_hands": "odds.starting_hands",
}


def get_include() -> str:
    """The folder of stud8.h and libstud8.pxd, for building a native bot."""
    package = _os.path.dirname(_os.path.abspath(__file__))
    installed = _os.path.join(package, "include")
    in_checkout = _os.path.join(_os.path.dirname(package), "csrc", "include")
    return installed if _os.path.isdir(installed) else in_checkout


def _restore(kind: str, *stored: object) -> object:
    """Every pickle names this function and no other, so that the modules are free to move."""
    module = _importlib.import_module(f"stud8.{_LAZY_NAMES[kind]}")
    return getattr(module, f"restore_{kind.lower()}")(*stored)


if not TYPE_CHECKING:  # a type checker that saw __getattr__ would accept any name

    def __getattr__(name):
        if name in _LAZY_MODULES:
            return _importlib.import_module(f"stud8.{name}")
        if name not in _LAZY_NAMES:
            raise AttributeError(f"module 'stud8' has no attribute {name!r}")
        globals()[name] = getattr(_importlib.import_module(f"stud8.{_LAZY_NAMES[name]}"), name)
        return globals()[name]

    def __dir__():
        return [*__all__, "__version__"]

    del TYPE_CHECKING
