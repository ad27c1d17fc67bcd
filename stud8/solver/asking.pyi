from collections.abc import Callable, Iterator

from stud8.engine.base import HandBase
from stud8.engine.view import View
from stud8.network.network import Network
from stud8.policy.native_bot import NativeBot
from stud8.solver.hands import Floats, Masks

def answers(bot: Callable[[View], object], node: HandBase, masks: Masks) -> Iterator[object]: ...
def network_mixes(network: Network, node: HandBase, masks: Masks) -> Floats: ...
def sampled_mixes(bot: NativeBot, node: HandBase, masks: Masks, draws: int) -> Floats: ...
