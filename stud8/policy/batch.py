"""Bots that answer many tables in one call."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from stud8.arguments import brief, integer
from stud8.engine.probabilities import TOLERANCE, checked_probabilities
from stud8.engine.view import View
from stud8.errors import IllegalActionError, Stud8Error
from stud8.limits import MAX_BATCH
from stud8.policy.calling import name_of
from stud8.policy.encoder import observations_of
from stud8.rules.config import Action

if TYPE_CHECKING:  # NumPy is slow to import, and most bots do without it
    import numpy as np
    from numpy.typing import NDArray

USUAL_BATCH = 4096


class BatchBot:
    """A bot that answers many tables in one call, as a neural network does best.

    `fn(observations, masks)` gets up to `batch_size` rows, as a `VectorEnv` gives them. It returns
    an action for each row, or four probabilities, and must answer a row alike in any batch.
    """

    def __init__(
        self,
        fn: Callable[[NDArray[np.uint8], NDArray[np.bool_]], Any],
        *,
        name: str | None = None,
        batch_size: int = USUAL_BATCH,
    ) -> None:
        if not callable(fn):
            raise TypeError(f"fn must be callable, not {type(fn).__name__}")
        if not isinstance(name, str | None):
            raise TypeError(f"name must be a string, not {type(name).__name__}")
        self.fn, self.name = fn, name_of(fn) if name is None else name
        self.batch_size = integer("batch_size", batch_size, 1, MAX_BATCH)

    def __call__(self, view: View) -> Action | dict[Action, float]:
        """Its action for one view, or its probabilities if it mixes there."""
        import numpy as np

        observation = observations_of([view])
        if not (legal := view.legal_actions):
            raise Stud8Error(f"it is not the turn of seat {view.seat}")
        (mix,) = self._mixes(observation, np.array([[each in legal for each in Action]])).tolist()
        played = [action for action in legal if mix[action]]
        return played[0] if len(played) == 1 else {action: mix[action] for action in legal}

    def _mixes(
        self, observations: NDArray[np.uint8], masks: NDArray[np.bool_]
    ) -> NDArray[np.float64]:
        """One call's answers, checked. An error that lies in one row tells which, as `row`."""
        import numpy as np

        answer, rows = np.asarray(self.fn(observations, masks.copy())), len(masks)
        if answer.shape == (rows,) and answer.dtype.kind in "iu":
            mixes = np.equal.outer(answer, range(len(Action))).astype(float)
        elif answer.shape == masks.shape and answer.dtype.kind in "fiub":
            mixes = answer.astype(float, order="C")
        else:
            found = f"{answer.dtype} of shape {answer.shape}" if answer.ndim else None
            raise Stud8Error(
                f"it returned {found or brief(answer.item())}, and not integer actions of shape "
                f"{(rows,)} or probabilities of shape {masks.shape}"
            )
        is_sound = np.where(masks, mixes >= 0, mixes == 0)
        with np.errstate(invalid="ignore", over="ignore"):
            is_sound &= abs(mixes.sum(axis=1, keepdims=True) - 1) <= TOLERANCE
        for row in () if is_sound.all() else np.flatnonzero(~is_sound.all(axis=1)):
            try:
                _explain(answer[row], tuple(action for action in Action if masks[row, action]))
            except Stud8Error as error:
                vars(error)["row"] = int(row)
                raise
        return np.asarray(mixes)

    def __repr__(self) -> str:
        return f"<BatchBot {self.name}>"


def _explain(answer: Any, legal: tuple[Action, ...]) -> None:
    if answer.ndim:
        checked_probabilities(answer, legal)
    else:
        action = Action(answer).name if 0 <= answer < len(Action) else answer
        names = ", ".join(each.name for each in legal)
        raise IllegalActionError(f"it chose {action}, which is illegal (legal: {names})")
