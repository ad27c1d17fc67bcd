"""The built-in bots, and tools for writing others.

A bot is a callable that takes a `View` and returns an `Action`, or probabilities for the actions.
If it has a method `on_hand_end(view)`, that is called with its seat's view of each finished hand.
"""

from stud8.policy.batch import BatchBot
from stud8.policy.loading import Bot, load
from stud8.policy.native_bot import NativeBot
from stud8.search.sampling import sample
from stud8.search.values import action_values

__all__ = ["BatchBot", "Bot", "NativeBot", "action_values", "load", "sample"]
