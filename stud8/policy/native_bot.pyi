from typing import Any

from typing_extensions import disjoint_base

from stud8.engine.view import View
from stud8.network.network import Network
from stud8.rules.config import Action

@disjoint_base
class NativeBot:
    def __init__(
        self,
        function: object,
        *,
        context: Any = None,
        name: str = "native",
        hand_end: object = None,
    ) -> None: ...
    @property
    def name(self) -> str: ...
    @property
    def capsule(self) -> object: ...
    @property
    def _network(self) -> Network: ...
    @property
    def _has_writable_context(self) -> bool: ...
    def __deepcopy__(self, memo: dict[int, Any]) -> NativeBot: ...
    def __call__(self, view: View, *, seed: int | None = None) -> Action: ...

def equity_address() -> int: ...
