"""A fast, exact engine for fixed-limit Seven Card Stud Hi/Lo, eight or better.

>>> import stud8
>>> print(stud8.evaluate("Kh 8h 5c 4h 3h 2s Ah"))
an ace-high flush; 5-4-3-2-A
"""

import importlib as _importlib
import os as _os

TYPE_CHECKING = False  # importing typing would take longer than all the rest
if TYPE_CHECKING:  # `as` tells a type checker that a name is public
    from stud8 import (
        bots as bots,
        history as history,
        review as review,
        rl as rl,
        strategy as strategy,
    )
    from stud8.advice.advising import advise as advise
    from stud8.advice.answer import Advice as Advice
    from stud8.cards.batch import evaluate_many as evaluate_many
    from stud8.cards.evaluator import high_value as high_value, low_value as low_value
    from stud8.cards.ranking import (
        Evaluation as Evaluation,
        High as High,
        Low as Low,
        evaluate as evaluate,
    )
    from stud8.cards.text import Card as Card, card_mask as card_mask
    from stud8.engine.hand import Hand as Hand
    from stud8.engine.results import Event as Event, Pot as Pot, ShowdownHand as ShowdownHand
    from stud8.engine.view import View as View
    from stud8.errors import (
        BotError as BotError,
        IllegalActionError as IllegalActionError,
        Stud8Error as Stud8Error,
    )
    from stud8.odds.batch import equity_many as equity_many
    from stud8.odds.calculator import equity as equity
    from stud8.odds.results import (
        EquityResult as EquityResult,
        HandEquity as HandEquity,
        MadeHands as MadeHands,
    )
    from stud8.policy.inference import infer as infer
    from stud8.ranges.holdings import Holdings as Holdings
    from stud8.ranges.range import Range as Range
    from stud8.ranges.starting_hands import (
        StartingHand as StartingHand,
        starting_hands as starting_hands,
    )
    from stud8.rules.config import Action as Action, Rake as Rake, Rules as Rules
    from stud8.simulation.comparing import compare as compare
    from stud8.simulation.comparison import Comparison as Comparison
    from stud8.simulation.results import (
        BotResult as BotResult,
        SimulationResult as SimulationResult,
    )
    from stud8.simulation.run import play_hand as play_hand, simulate as simulate
    from stud8.solver.solution import Solution as Solution
    from stud8.solver.solving import solve as solve
    from stud8.table.cash_game import Player as Player, SeenHand as SeenHand, Table as Table
    from stud8.table.tracker import Tracker as Tracker

__version__ = "0.2.0"

# Each name is imported on first use, so that a bot pays only for what it calls.
_PACKAGES = ["bots", "history", "review", "rl", "strategy"]
_NAMES = {
    "advice.advising": ["advise"],
    "advice.answer": ["Advice"],
    "cards.batch": ["evaluate_many"],
    "cards.evaluator": ["high_value", "low_value"],
    "cards.ranking": ["Evaluation", "High", "Low", "evaluate"],
    "cards.text": ["Card", "card_mask"],
    "engine.hand": ["Hand"],
    "engine.results": ["Event", "Pot", "ShowdownHand"],
    "engine.view": ["View"],
    "errors": ["BotError", "IllegalActionError", "Stud8Error"],
    "odds.batch": ["equity_many"],
    "odds.calculator": ["equity"],
    "odds.results": ["EquityResult", "HandEquity", "MadeHands"],
    "policy.inference": ["infer"],
    "ranges.holdings": ["Holdings"],
    "ranges.range": ["Range"],
    "ranges.starting_hands": ["StartingHand", "starting_hands"],
    "rules.config": ["Action", "Rake", "Rules"],
    "simulation.comparing": ["compare"],
    "simulation.comparison": ["Comparison"],
    "simulation.results": ["BotResult", "SimulationResult"],
    "simulation.run": ["play_hand", "simulate"],
    "solver.solution": ["Solution"],
    "solver.solving": ["solve"],
    "table.cash_game": ["Player", "SeenHand", "Table"],
    "table.tracker": ["Tracker"],
}
_HOMES = {name: f"stud8.{module}" for module, names in _NAMES.items() for name in names}


def get_include() -> str:
    """The folder of stud8.h and libstud8.pxd, for building a native bot."""
    package = _os.path.dirname(_os.path.abspath(__file__))
    installed = _os.path.join(package, "include")
    in_checkout = _os.path.join(_os.path.dirname(package), "csrc", "include")
    return installed if _os.path.isdir(installed) else in_checkout


def _restore(kind: str, *stored: object) -> object:
    """Every pickle names this function and no other, so that the modules are free to move."""
    module = _importlib.import_module(_HOMES[kind])
    return getattr(module, f"restore_{kind.lower()}")(*stored)


if not TYPE_CHECKING:  # a type checker that saw __getattr__ would accept any name
    __all__ = sorted([*_PACKAGES, *_HOMES, "get_include"])

    def __getattr__(name):
        if name in _PACKAGES:
            return _importlib.import_module(f"stud8.{name}")
        if name not in _HOMES:
            raise AttributeError(f"module 'stud8' has no attribute {name!r}")
        globals()[name] = getattr(_importlib.import_module(_HOMES[name]), name)
        return globals()[name]

    def __dir__():
        return [*__all__, "__version__"]

    del TYPE_CHECKING
