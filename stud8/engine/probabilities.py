"""A bot's answer when it is not one action, but the probability of each."""

from collections.abc import Mapping, Sequence
from math import isclose
from typing import Any

from stud8.arguments import brief
from stud8.errors import IllegalActionError, Stud8Error
from stud8.rules.config import Action

_ACTIONS = tuple(Action)
TOLERANCE = 1e-3  # wide enough for half-precision floats


def is_mix(answer: Any) -> bool:
    """Whether it is meant as probabilities, sound or not."""
    return isinstance(answer, Mapping | list | tuple) or getattr(answer, "ndim", 0) > 0


def checked_probabilities(answer: Any, legal: tuple[Action, ...]) -> list[float]:
    """Four weights by action, which add up to about 1."""
    weights = _probabilities(answer)
    for action, weight in zip(_ACTIONS, weights, strict=True):
        if not weight >= 0:
            raise Stud8Error(f"the probability of {action.name} is {weight}")
        if weight and action not in legal:
            names = ", ".join(choice.name for choice in legal)
            raise IllegalActionError(
                f"{action.name} has probability {weight:g} but is illegal (legal: {names})"
            )
    total = sum(weights)
    if not isclose(total, 1, abs_tol=TOLERANCE):
        raise Stud8Error(f"the probabilities add up to {total:g}, not to 1")
    return weights


def _probabilities(answer: Any) -> list[float]:
    weights = answer.tolist() if hasattr(answer, "tolist") else answer
    if isinstance(weights, Mapping) and all(key in _ACTIONS for key in weights):
        weights = [weights.get(action, 0) for action in _ACTIONS]
    if (
        isinstance(weights, Sequence)
        and len(weights) == len(_ACTIONS)
        and all(hasattr(weight, "__float__") for weight in weights)
    ):
        return [float(weight) for weight in weights]
    raise Stud8Error(
        f"{brief(answer)} is not an Action, nor a dict from Action to probability, "
        "nor four probabilities in the order FOLD, CALL, RAISE, RAISE_BIG"
    )
