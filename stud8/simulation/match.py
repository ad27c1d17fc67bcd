"""A match: who plays whom, checked once, in a form that can travel to another process."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass, field, replace
from typing import Self

from stud8.arguments import flag, integer, seed_or_entropy, wrong_type
from stud8.engine.hand import Hand
from stud8.engine.inputs import Stacks, by_seat, rules_or_default, stacks_or_default
from stud8.engine.view import View
from stud8.errors import Stud8Error
from stud8.limits import MAX_PLAYERS, MIN_PLAYERS
from stud8.policy.inference import inferred
from stud8.policy.loading import BotLike, policies
from stud8.policy.policy import Policy
from stud8.policy.seating import Seating
from stud8.ranges.holdings import Holdings
from stud8.ranges.seats import RangeLike
from stud8.ranges.starts import starting_cards
from stud8.rules.config import Rules
from stud8.search.deals import Deals, StartingCards, hidden_seats, known_at
from stud8.simulation.dealer import Dealer


@dataclass(frozen=True)
class Start:
    """A spot that every hand goes on from, with the ranges of the cards that are dealt anew."""

    spot: Hand | View
    ranges: dict[int, RangeLike]
    inferred: dict[int, Holdings] = field(default_factory=dict)

    def deals(self) -> Deals:
        return Deals(known_at(self.spot, self.ranges), self.ranges, self.inferred)


@dataclass(frozen=True)
class Match:
    bots: tuple[BotLike, ...]  # a name stays a name, for each process to load for itself
    rules: Rules
    stacks: tuple[int, ...]
    seed: int
    duplicate: bool = False
    without_luck: bool = False
    names: tuple[str, ...] | None = None
    cards: tuple[Holdings | None, ...] | None = None
    start: Start | None = None

    @classmethod
    def checked(
        cls,
        bots: Iterable[BotLike],
        rules: Rules | None,
        stacks: Stacks,
        seed: int | None,
        *,
        duplicate: bool = False,
        without_luck: bool = False,
        names: Iterable[str] | None = None,
        cards: Mapping[int, RangeLike] | None = None,
        start: Hand | View | None = None,
    ) -> Self:
        bots = by_seat("bots", bots)
        if len(bots) < MIN_PLAYERS:
            raise Stud8Error(f"a match needs {MIN_PLAYERS} to {MAX_PLAYERS} bots, not {len(bots)}")
        ranges = _checked_cards(cards, len(bots))
        if flag("duplicate", duplicate) and (ranges or start is not None):
            raise Stud8Error("duplicate gives every bot the same cards, so none can have its own")
        if start is not None:
            start = _checked_start(start, len(bots), rules, stacks)
            rules, stacks = start.rules, start.starting_stacks
        rules = rules_or_default(rules)
        match = cls(
            bots, rules, stacks_or_default(stacks, len(bots), rules), seed_or_entropy(seed),
            duplicate, flag("without_luck", without_luck), _checked_names(names, len(bots)),
        )  # fmt: skip
        if start is not None:
            return match._starting_at(Start(start, ranges))
        starts = {bot: starting_cards(given) for bot, given in ranges.items()}
        return replace(match, cards=tuple(map(starts.get, range(len(bots))))) if starts else match

    def _starting_at(self, start: Start) -> Self:
        """A hidden seat is taken to have played so far as its own bot does."""
        known = start.deals().view
        if unread := hidden_seats(known) - start.ranges.keys():
            with self.policies(1) as seated:
                start = replace(start, inferred=inferred(known, sorted(unread), seated))
        return replace(self, start=start)

    @property
    def hands_per_deal(self) -> int:
        return len(self.bots) if self.duplicate else 1

    def policies(self, teams: int) -> AbstractContextManager[tuple[Policy, ...]]:
        return policies(self.bots, teams, self.names)

    @contextmanager
    def seated(self, teams: int | None = None) -> Iterator[Dealer]:
        """Loads the bots. Those with memory get a copy for each rotation of a deal."""
        cards = StartingCards(self.cards) if self.cards else None
        start = self.start.deals() if self.start else None
        with self.policies(teams or self.hands_per_deal) as seated:
            seating = Seating(seated, self.rules, self.seed)
            yield Dealer(seating, self.stacks, self.duplicate, cards, start, self.without_luck)


def _checked_names(given: Iterable[str] | None, bots: int) -> tuple[str, ...] | None:
    if given is None:
        return None
    names = by_seat("names", given)
    if len(names) != bots:
        raise Stud8Error(f"there are {bots} bots but {len(names)} names")
    for name in names:
        if not isinstance(name, str):
            raise wrong_type("a name", "a string", name)
    return names


def _checked_cards(cards: Mapping[int, RangeLike] | None, bots: int) -> dict[int, RangeLike]:
    if not isinstance(cards, Mapping | None):
        raise wrong_type("cards", "a mapping from bots to ranges, such as {0: 'A23'}", cards)
    return {integer("a bot in cards", n, 0, bots - 1): each for n, each in (cards or {}).items()}


def _checked_start(
    start: Hand | View, bots: int, rules: Rules | None, stacks: Stacks
) -> Hand | View:
    if not isinstance(start, Hand | View):
        raise wrong_type("start", "a Hand or a View", start)
    start = start.copy() if isinstance(start, Hand) else start
    if start.is_over:
        raise Stud8Error("the hand to start from is over")
    if start.players != bots:
        raise Stud8Error(f"the start has {start.players} seats, but there are {bots} bots")
    if rules not in (None, start.rules) or stacks is not None:
        raise Stud8Error("a start brings its own rules and stacks")
    return start
