"""What the attacks on a bot found."""

import dataclasses
from dataclasses import dataclass

from stud8.cards.text import format_cards
from stud8.engine.internal import dealt_cards, rewound
from stud8.engine.results import STREET_NAMES
from stud8.history.record import Record
from stud8.policy.strategy import Strategy
from stud8.rules.config import Action, Rules
from stud8.table.narration import does, plain, situation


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
    hand: Record = dataclasses.field(compare=False, repr=False)
    """One that shows it, to print, step through or save. Its id is the leak's rank."""
    move: int = dataclasses.field(compare=False, repr=False)
    """Which of that hand's decisions it is, counting from 0."""

    @property
    def situation(self) -> str:
        """In words, such as "fifth street, facing a bet"."""
        return situation(self.street, self.wagers)

    @property
    def change(self) -> str:
        """In words, such as "raises where the bot calls"."""
        ours, its = (
            does(each, self.street, self.wagers) for each in (self.action, self.instead_of)
        )
        return f"{ours} the other size" if ours == its else f"{ours} where the bot {its}"

    @property
    def lesson(self) -> str:
        """What that says of the bot, such as "On fifth street, it folds too often to a bet"."""
        return f"On {STREET_NAMES[self.street]} street, it {self._fault()}"

    def _fault(self) -> str:
        opening = ("the bring-in", "a completion") if self.street == 3 else ("a check", "a bet")
        faced, answer, *_ = (*opening, "a raise", "a raise")[self.wagers :]
        if self.action == self.instead_of:
            return "picks the wrong size of bet"
        passive = "call" if self.wagers or self.street == 3 else "check"
        if self.action >= Action.RAISE:
            if self.uncontested > 0.5:
                return f"folds too often to {answer}"
            verb = "fold" if self.instead_of == Action.FOLD else passive
            return f"{verb}s with hands that are worth {answer}"
        if self.instead_of >= Action.RAISE:
            better = "fold" if self.action == Action.FOLD else passive
            return f"puts in {answer} with hands that should {better}"
        if self.action == Action.CALL:
            return f"folds too often to {faced}"
        return f"pays off {faced} that is too seldom a bluff" if self.wagers else "is too loose"

    @property
    def example(self) -> str:
        """The decision in `hand`, such as "(Kd 5c) 2h 7s 6d As against Tc 9d 8h 8s"."""
        spot = rewound(self.hand.hand, self.move)
        seat = self.hand.hand.moves[self.move][1]
        cards = dealt_cards(spot)[seat]
        own = f"({format_cards(cards[:2])}) {format_cards(cards[2:6])}"
        own += f" ({format_cards(cards[6:])})" if cards[6:] else ""
        rivals = ", ".join(format_cards(spot.boards[each]) for each in spot.live if each != seat)
        return f"{own} against {rivals}, in a pot of {spot.pot / spot.rules.big_bet:.3g} big bets"


@dataclass(frozen=True, slots=True)
class Attack:
    """What one way of playing against the bot won, on deals that chose nothing."""

    big_bets_per_100: float
    ci95: float
    leaks: tuple[Leak, ...] = dataclasses.field(repr=False)
    method: str
    """How it plays, in words."""


@dataclass(frozen=True, slots=True)
class ExploitResult:
    """The result of `exploit`: a lower bound on what can be won from a bot."""

    name: str
    """Of the bot that was exploited."""
    big_bets_per_100: float
    """What the leading attack won on fresh deals, in one seat of the table."""
    ci95: float
    """Half the width of the 95% interval around that."""
    bot: Strategy
    """The learned exploiter, which wins what `attacks["learned"]` says."""
    leaks: tuple[Leak, ...]
    """The leading attack's, most first. They add up to its gain over the bot in its seat."""
    hands: int
    """The effort: the hands that it learned from."""
    decisions: int
    """Its own, in those hands."""
    scored_hands: int
    players: int
    rules: Rules
    seed: int
    attack: str
    """The name of the leading attack. Other deals than those that score it chose it."""
    attacks: dict[str, Attack] = dataclasses.field(hash=False)
    """By name: "learned", "exact" and "local"."""
    left_out: dict[str, str] = dataclasses.field(hash=False)
    """Why each of the other attacks was not run."""
    field: tuple[str, ...]
    """The names of the bots that were given for the other seats."""

    @property
    def by_street(self) -> dict[int, float]:
        """The leaks of each street added up, in big bets per 100."""
        return {
            street: sum(leak.big_bets_per_100 for leak in self.leaks if leak.street == street)
            for street in STREET_NAMES
        }

    def __str__(self) -> str:
        table = "heads-up" if self.players == 2 else f"at a table of {self.players}"
        table += f", with {', '.join(map(plain, self.field))}" if self.field else ""
        lines = [
            f"A best response wins {self.big_bets_per_100:+.2f} +/- {self.ci95:.2f} big bets per "
            f"100 from {plain(self.name)} {table}.",
            f"That is a lower bound: it learned from {self.hands:,} hands; more may find more.",
            f"It is the {self.attack} attack, scored on fresh deals of seed {self.seed}.",
            "",
        ]
        for name, each in self.attacks.items():
            figure = f"{each.big_bets_per_100:+7.2f} +/- {each.ci95:.2f}"
            lines.append(f"{name:8}{figure}  {each.method}")
        lines += [f"{name:9}left out: {plain(why)}" for name, why in self.left_out.items()]
        return "\n".join(lines)
