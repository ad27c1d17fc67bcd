from typing_extensions import Buffer, disjoint_base

from stud8.bots.native_bot import NativeBot
from stud8.engine.view import View
from stud8.rules.config import Action

WEIGHT_COUNT: int

@disjoint_base
class Network(NativeBot):
    def __init__(self, packed: bytes, name: str) -> None: ...
    def probabilities(self, view: View) -> dict[Action, float]: ...

def pack(weights: Buffer) -> bytes: ...
def weights_of(network: Network) -> bytes: ...
