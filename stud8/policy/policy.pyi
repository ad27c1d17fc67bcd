from collections.abc import Callable
from typing import Any, Self, final

import numpy as np
from numpy.typing import NDArray
from typing_extensions import disjoint_base

from stud8.engine.base import HandBase
from stud8.engine.view import View

@disjoint_base
class Policy:
    def __new__(cls, bot: Callable[[View], Any], name: str | None) -> Self: ...
    @property
    def bot(self) -> Callable[[View], Any]: ...
    @property
    def listener(self) -> Callable[[View], object] | None: ...
    @property
    def name(self) -> str: ...
    @property
    def is_native(self) -> bool: ...
    def mixes(
        self, spot: HandBase, masks: NDArray[np.uint64], *, may_pass: bool = False
    ) -> NDArray[np.float32]: ...

@final
class NetworkPolicy(Policy): ...

@final
class TiltedPolicy(Policy): ...

@final
class BatchPolicy(Policy): ...

@final
class SampledPolicy(Policy): ...

def policy_of(bot: Callable[[View], Any], name: str | None = None) -> Policy: ...
