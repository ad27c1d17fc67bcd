from collections.abc import Iterable, Mapping

from stud8.engine.view import View
from stud8.policy.native_bot import NativeBot
from stud8.ranges.seats import RangeLike
from stud8.search.values import ActionValues

def action_values(
    view: View,
    *,
    policy: str | NativeBot | Iterable[str | NativeBot] = "tight",
    rollouts: int = 1000,
    seed: int | None = None,
    ranges: Mapping[int, RangeLike] | None = None,
    infer: bool = False,
    stderr: float | None = None,
    threads: int | None = None,
) -> ActionValues: ...
