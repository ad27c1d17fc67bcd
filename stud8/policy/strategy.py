"""Strategies: bots that play by a learned network. The one that is shipped is `pro`."""

import os
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Any, overload

from stud8.cards.text import mask_of
from stud8.engine.view import View
from stud8.errors import Stud8Error
from stud8.files import replacing
from stud8.network import strategy_file
from stud8.network.network import Network, pack
from stud8.network.strategy_file import TrainingRun
from stud8.policy import style_file
from stud8.policy.native_bot import NativeBot
from stud8.policy.policy import Policy, policy_of
from stud8.policy.shipped import shipped
from stud8.ranges.holdings import Holdings
from stud8.rules.config import Action


class Strategy(NativeBot):
    """A `NativeBot` that plays by a learned network. `load`, `train` and `exploit` make them."""

    def __init__(
        self, packed: bytes | Network, name: str, runs: Iterable[TrainingRun] = ()
    ) -> None:
        super().__init__(packed if isinstance(packed, Network) else Network(packed), name=name)
        self._runs = tuple(runs)

    @property
    def runs(self) -> tuple[TrainingRun, ...]:
        """Each `TrainingRun` that made it, the earliest first."""
        return self._runs

    def probabilities(self, view: View) -> dict[Action, float]:
        """How likely it is to take each legal action, as {Action: probability}."""
        import numpy as np

        if not isinstance(view, View):
            raise TypeError(f"view must be a View, not {type(view).__name__}")
        if not (legal := view.legal_actions):
            raise Stud8Error(f"it is not the turn of seat {view.seat}")
        down = view.mask & ~mask_of([*view.boards[view.seat], view.community])
        mix = self._policy().mixes(view, np.array([down], np.uint64)).ravel().tolist()
        return {action: mix[action] / sum(mix) for action in legal}

    def range(self, view: View, seat: int) -> Holdings:
        """What a seat's play says of its down cards, as `stud8.infer(view, seat, self)`."""
        from stud8.policy.posterior import posterior  # here, since it imports NumPy

        return posterior(view, seat, self._policy())

    def _policy(self) -> Policy:
        if self._network is None:
            raise Stud8Error("this strategy has no weights: stud8.strategy.load makes one that has")
        return policy_of(self)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes it to a strategy file, whole or not at all."""
        with replacing(Path(path)) as file:
            file.write(self._encoded())

    def _encoded(self) -> bytes:
        return strategy_file.encode(pack(memoryview(self._network.weights()).cast("h")), self.runs)

    def __repr__(self) -> str:
        return f"<Strategy {self.name}, from {sum(run.hands for run in self.runs):,} hands>"

    def __reduce__(self) -> tuple[Any, ...]:
        if self.name == "pro" and self is load():
            return load, ()
        return from_bytes, (self._encoded(), self.name)


@overload
def load(path: None = None) -> Strategy: ...
@overload
def load(path: str | os.PathLike[str]) -> Strategy | Any: ...
def load(path: str | os.PathLike[str] | None = None) -> NativeBot:
    """The `Strategy` or `FittedStyle` in a file, or with no path the strategy that is `"pro"`."""
    if path is None:
        return _pro()
    with Path(path).open("rb") as file:
        data = file.read(strategy_file.LARGEST_FILE)
    is_named_so = Path(path).suffix == style_file.SUFFIX
    if not data.startswith(strategy_file.MAGIC) and (is_named_so or style_file.is_style(data)):
        from stud8.policy.style import style_from

        return style_from(data, os.fspath(path))
    return from_bytes(data, os.fspath(path))


@cache
def _pro() -> Strategy:
    network, runs = shipped()
    return Strategy(network, "pro", runs)


def from_bytes(data: bytes, name: str) -> Strategy:
    packed, runs = strategy_file.decode(data, name)
    return Strategy(packed, name, runs)
