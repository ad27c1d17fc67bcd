"""What a best response found."""

from dataclasses import dataclass

from stud8.engine.results import STREET_NAMES
from stud8.policy.strategy import Strategy
from stud8.rules.config import Action, Rules
from stud8.table.narration import plain

_SITUATIONS = ("no bet yet", "facing a bet", "facing a raise")


@dataclass(frozen=True, slots=True)
class Leak:
    """One kind of decision where the exploiter plays otherwise than the bot, and what that wins."""

    street: int
    wagers: int
    """Those made so far on the street: 0, 1, or 2 for more. The bring-in is none."""
    instead_of: Action
    """What the bot does in the exploiter's seat, with its cards. A big raise counts as RAISE."""
    action: Action
    """What the exploiter does."""
    per_100: float
    """How often that happens in 100 hands."""
    big_bets_per_100: float
    ci95: float
    uncontested: float
    """The share of those hands that the exploiter then wins with no showdown."""

    @property
    def situation(self) -> str:
        """In words, such as "fifth street, facing a bet"."""
        return f"{STREET_NAMES[self.street]} street, {_SITUATIONS[self.wagers]}"

    @property
    def change(self) -> str:
        """In words, such as "raises where the bot calls"."""
        opening = ("calls", "completes") if self.street == 3 else ("checks", "bets")
        verbs = ("folds", *(("calls", "raises") if self.wagers else opening))
        if self.action == self.instead_of:
            return f"{verbs[self.action]} the other size"
        return f"{verbs[self.action]} where the bot {verbs[self.instead_of]}"


@dataclass(frozen=True, slots=True)
class ExploitResult:
    """The result of `exploit`: a lower bound on what can be won from a bot."""

    name: str
    """Of the bot that was exploited."""
    big_bets_per_100: float
    """What the exploiter won on fresh deals, in one seat with the bot in all the others."""
    ci95: float
    """Half the width of the 95% interval around that."""
    bot: Strategy
    """The exploiter."""
    leaks: tuple[Leak, ...]
    """Where the money comes from, most first. They add up to its gain over the bot in its seat."""
    hands: int
    """The effort: the hands that it learned from."""
    decisions: int
    """Its own, in those hands."""
    scored_hands: int
    players: int
    rules: Rules
    seed: int

    @property
    def by_street(self) -> dict[int, float]:
        """The leaks of each street added up, in big bets per 100."""
        return {
            street: sum(leak.big_bets_per_100 for leak in self.leaks if leak.street == street)
            for street in STREET_NAMES
        }

    def __str__(self) -> str:
        table = "heads-up" if self.players == 2 else f"at a table of {self.players}"
        return (
            f"A best response wins {self.big_bets_per_100:+.2f} +/- {self.ci95:.2f} big bets per "
            f"100 from {plain(self.name)} {table}.\n"
            f"That is a lower bound: it learned from {self.hands:,} hands; more may find more.\n"
            f"It was scored on {self.scored_hands:,} fresh duplicate hands of seed {self.seed}."
        )
