"""What the two halves of the site, Play and Study, are given."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import AsyncExitStack
from dataclasses import dataclass, field

from stud8.history import Record
from stud8.policy.loading import BUILT_IN
from stud8.rules.config import Rules


@dataclass
class House:
    histories: Sequence[str] = ()
    """The files and folders that the command line named."""
    bots: Mapping[str, str] = field(default_factory=lambda: {name: name for name in BUILT_IN})
    """What to load for each label. A browser can choose a label, and never name a bot."""
    rules: Rules = field(default_factory=Rules)
    name: str = "Hero"
    save: str | None = None
    seed: int | None = None
    saved_hands: Callable[[], list[Record]] = list
    """The host's finished hands at the table, as he saw them."""
    closing: AsyncExitStack = field(default_factory=AsyncExitStack)
    """Unwinds when the server stops."""
