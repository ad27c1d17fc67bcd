from stud8.bots.native_bot import NativeBot
from stud8.engine.view import View
from stud8.rules.config import Action

def action_values(
    view: View, *, policy: str | NativeBot = "tight", rollouts: int = 1000, seed: int | None = None
) -> dict[Action, float]: ...
