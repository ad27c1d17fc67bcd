"""The network in floats while it learns, and how the pace changes from first hand to last."""

import math
from collections.abc import Generator, Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from stud8.limits import MAX_HANDS
from stud8.network.network import pack
from stud8.network.strategy_file import TrainingRun
from stud8.parallel import map_on_threads
from stud8.policy.strategy import Strategy
from stud8.strategy.learner import HANDS_IN_JOB, SHAPE, Game, Learner

MOST_HANDS = MAX_HANDS // 2  # the deals past these are kept for scoring
_ONE, _MOST = SHAPE["one"], SHAPE["most"]
_RECENCY = 9  # the average leans on about the last ninth of the hands so far


@dataclass(frozen=True)
class Schedule:
    """A pair is the first value and the last. The temperature falls fastest at the start.
    csrc/training/policy_gradient.h has the units."""

    temperature: tuple[float, float]
    rate: tuple[float, float]
    exploration: float
    walks: float = 0  # the share of the late spots with two players that are walked with ranges
    adapting: float = 0  # of the rival in a walk

    def at(self, fraction: float) -> dict[str, float]:
        """The pace after that fraction of the hands."""
        return {
            "temperature": _between(*self.temperature, fraction**0.5),
            "rate": _between(*self.rate, fraction),
            "exploration": self.exploration,
            "walks": self.walks,
            "adapting": self.adapting,
        }


def _between(first: float, last: float, fraction: float) -> float:
    return first * math.pow(last / first, fraction)


class Layers(NamedTuple):
    """Views of an array with a row of weights for each part, as csrc/network/network.h has them.
    The dense layers are by part and then by stack."""

    first: NDArray[Any]
    first_bias: NDArray[Any]
    second: NDArray[Any]
    second_bias: NDArray[Any]
    third: NDArray[Any]
    third_bias: NDArray[Any]

    @classmethod
    def of(cls, weights: NDArray[Any]) -> "Layers":
        features, wide, narrow, outputs, stacks = (
            SHAPE[size] for size in ("features", "wide", "narrow", "outputs", "stacks")
        )
        first, bias, dense = np.split(weights, [features * wide, (features + 1) * wide], axis=1)
        ends = np.cumsum([narrow * wide, narrow, outputs * narrow])
        second, second_bias, third, third_bias = np.split(
            dense.reshape(len(weights), stacks, -1), ends, axis=2
        )
        return cls(
            first.reshape(-1, features, wide), bias,
            second.reshape(-1, stacks, narrow, wide), second_bias,
            third.reshape(-1, stacks, outputs, narrow), third_bias,
        )  # fmt: skip


class Trainer:
    """Learns at some games for so many hands. Its result is a running average of the weights."""

    def __init__(self, games: Iterable[Game], hands: int, schedule: Schedule, seed: int) -> None:
        self.hands, self.schedule, self.seed = hands, schedule, seed
        weights, average, moments = (
            _aligned_zeros(SHAPE[size], np.float32) for size in ("weights", "weights", "moments")
        )
        self.arrays = {"weights": weights, "average": average, "moments": moments}
        self.played = _aligned_zeros(SHAPE["weights"], np.int16)
        self.learner = Learner(weights, average, moments, self.played, games, seed)

    def begin(self, start: Strategy | None) -> None:
        weights, average = self.arrays["weights"], self.arrays["average"]
        if start is None:
            _randomise(weights, self.seed)
            average[:] = weights
            Layers.of(average).first[:] = 0  # rows that are never used then take no room in a file
        else:
            integers = np.frombuffer(start._network.weights(), np.int16).reshape(weights.shape)
            average[:] = weights[:] = integers / np.float32(_ONE)

    def run(self, threads: int) -> Generator[None, None, None]:
        """Plays the hands that are left, and yields after each job."""
        self.played[:] = _rounded(self.arrays["weights"])
        firsts = range(self.learner.hands, self.hands, HANDS_IN_JOB)
        return map_on_threads(self._play, firsts, threads)

    def _play(self, first: int) -> None:
        hands, pace = min(HANDS_IN_JOB, self.hands - first), self.schedule.at(first / self.hands)
        self.learner.play(hands, pace, _RECENCY / (_RECENCY + first // HANDS_IN_JOB))

    def result(self, name: str, earlier: Iterable[TrainingRun], command: str) -> Strategy:
        run = TrainingRun(command, self.seed, self.learner.hands, self.learner.decisions)
        return Strategy(pack(_rounded(self.arrays["average"]).ravel().data), name, [*earlier, run])


def _aligned_zeros(size: int, kind: type[np.generic]) -> NDArray[Any]:
    """A row for each part, starting on a cache line."""
    count = SHAPE["parts"] * size
    room = np.zeros(count + 64, kind)
    skip = -room.ctypes.data % 64 // room.itemsize
    return room[skip : skip + count].reshape(-1, size)


def _rounded(weights: NDArray[np.float32]) -> NDArray[np.int16]:
    """Halves go up, in the very arithmetic of the kernel, so that a resumed run is the same."""
    return (np.floor(weights * np.float32(_ONE) + np.float32(_MOST + 0.5)) - _MOST).astype(np.int16)


def _randomise(weights: NDArray[np.float32], seed: int) -> None:
    np.random.default_rng(seed).random(dtype=np.float32, out=weights)
    weights -= 0.5
    for layer, width in zip(Layers.of(weights), (0.175, 0.3, 0.43, 0.1, 0.1, 0), strict=True):
        layer *= width
    for layer in Layers.of(weights)[2:]:
        layer[:] = layer[:, :1]  # stacks that start alike ask the same of the first layer
