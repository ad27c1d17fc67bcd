"""What the two halves of the site, Play and Study, are given."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import AsyncExitStack
from dataclasses import dataclass, field
from itertools import count
from pathlib import PurePath

from stud8.history import Record
from stud8.play.room import Pace
from stud8.policy.loading import BUILT_IN
from stud8.rules.config import Rules


@dataclass
class House:
    histories: Sequence[str] = ()
    """The files and folders that the command line named."""
    bots: Mapping[str, str] = field(default_factory=lambda: {name: name for name in BUILT_IN})
    """What to load for each label. A browser can choose a label, and never name a bot."""
    opponents: Sequence[str] = ("pro",) * 5
    """The labels that the host's form starts with."""
    pace: Pace = field(default_factory=Pace)
    rules: Rules = field(default_factory=Rules)
    name: str = "Hero"
    save: str | None = None
    seed: int | None = None
    saved_hands: Callable[[], list[Record]] = list
    """The host's finished hands at the table, as he saw them."""
    closing: AsyncExitStack = field(default_factory=AsyncExitStack)
    """Unwinds when the server stops."""

    def offer(self, bots: Sequence[str]) -> None:
        """Makes these the opponents. Their labels tell guests nothing of the host's folders."""
        labels = {bot: label for label, bot in self.bots.items()}
        for bot in bots:
            stem = label = _stem(bot)
            numbers = count(2)
            while bot not in labels and label in labels.values():
                label = f"{stem} {next(numbers)}"
            labels.setdefault(bot, label)
        self.bots = {label: bot for bot, label in labels.items()}
        self.opponents = [labels[bot] for bot in bots]


def _stem(bot: str) -> str:
    """A command is left unnamed, since any word of it may be a secret."""
    return "program" if bot.startswith("exec:") else PurePath(bot.rpartition(":")[2]).stem
