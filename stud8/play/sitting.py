"""The course of a sitting. It never prints or waits for a person: a front end calls each step."""

from collections.abc import Callable, Mapping, Sequence
from itertools import takewhile

from stud8.engine.hand import Hand
from stud8.engine.inputs import Stacks, stacks_or_default
from stud8.engine.results import Event, ShowdownHand
from stud8.errors import BotError, Stud8Error
from stud8.play.onlookers import WatchedHand, watched
from stud8.play.saving import HandLog
from stud8.play.score import Score
from stud8.policy.calling import FAILURES, decide, failure, tell_end
from stud8.policy.loading import Bot
from stud8.policy.style import FittedStyle
from stud8.rules.config import Action, Rules
from stud8.table.cash_game import SEATS, SeenHand, Table

_STEM = 20  # characters of a bot's name, which leaves room on screen for its number


def seat_players(
    rules: Rules, name: str, seat: int, bots: Sequence[str], stacks: Stacks, seed: int | None
) -> tuple[Table, list[str]]:
    """A table with the bots spread evenly clockwise from the person, and their names at it.

    A name is what follows any colon, and the seat's number where that alone would be ambiguous.
    """
    if len(bots) >= len(SEATS):
        raise Stud8Error(f"there are seats for {len(SEATS) - 1} bots, not {len(bots)}")
    table, players = Table(rules, seed=seed), 1 + len(bots)
    own, *others = stacks_or_default(stacks, players, rules)
    table.join(name, own, seat=seat)
    stems, names = [bot.rpartition(":")[2].strip()[:_STEM] or "bot" for bot in bots], []
    for number, (stem, stack) in enumerate(zip(stems, others, strict=True), 1):
        place = (seat + round(number * len(SEATS) / players)) % len(SEATS)
        label = stem if stems.count(stem) == 1 else f"{stem}{place + 1}"
        while label in table.players:
            label += str(place + 1)
        names.append(table.join(label, stack, seat=place).name)
    return table, names


class Sitting:
    """The hands that the person `name` plays at a table with `bots`, which are by name.

    Each is `deal`, then `act` or `let_bot_act` while someone is `to_act`, then `save` and
    `end_hand`. Before `save`, he may show a `beaten_hand` through the table. Other people may
    `join` him. His `log` has every hand, and each of theirs has those that they were dealt.
    """

    def __init__(self, table: Table, name: str, bots: Mapping[str, Bot], log: HandLog) -> None:
        self.table, self.name, self.bots, self.log = table, name, dict(bots), log
        self.buy_ins = {name: player.stack for name, player in table.players.items()}
        self.logs = {name: log}
        self.score = Score()
        self._told = 0  # events of this hand so far

    @property
    def seen(self) -> SeenHand:
        return self.table.seen_by(self.name)

    @property
    def to_act(self) -> str | None:
        hand = self.table.hand
        return None if hand is None or hand.actor is None else self.table.dealt_in[hand.actor]

    @property
    def stack(self) -> int:
        return self.table.players[self.name].stack

    @property
    def beaten_hand(self) -> ShowdownHand | None:
        """His hand at the showdown, if it is mucked unless he shows it."""
        view = self.seen.view
        return next((x for x in view.showdown if x.seat == view.seat and not x.shown), None)

    @property
    def styles(self) -> dict[int, Bot]:
        """By the latest hand's seats. Hints and grades read any other bot as a stranger."""
        bots = enumerate(map(self.bots.get, self.table.dealt_in))
        return {seat: bot for seat, bot in bots if isinstance(bot, FittedStyle)}

    @property
    def _hand(self) -> Hand:
        assert self.table.hand
        return self.table.hand

    def sight(self, name: str | None) -> SeenHand | WatchedHand:
        """The latest hand, for anyone in the room."""
        if name is not None and name in self.table.dealt_in:
            return self.table.seen_by(name)
        return watched(self.table)

    def join(self, name: str, stack: int, seat: int) -> None:
        self.table.join(name, stack, seat=seat)
        self.buy_ins[name] = stack
        self.logs.setdefault(name, HandLog())

    def deal(self) -> None:
        self.table.deal()
        self._told = 0

    def act(self, name: str, action: Action) -> None:
        if name != self.to_act:
            raise Stud8Error(f"it is not the turn of {name!r}")
        self._hand.act(action)

    def show(self, name: str) -> None:
        """After `save`. A file keeps the hand as it ended, and the logs get the cards."""
        self.table.show(name)
        for each in self._logged():
            self.logs[each].amend(self.sight(each))

    def ask_bot(self, name: str) -> Action:
        """It changes nothing at the table, so the bot may think on another thread."""
        try:
            return decide(self.bots[name], self._hand)
        except BotError as error:  # under a key, the hand's own seed wouldn't repeat the deal
            cause = error.__cause__ or error
            raise failure(error.bot or name, self.table.seed, self._hand.number, cause) from cause

    def let_bot_act(self, name: str) -> None:
        self.act(name, self.ask_bot(name))

    def news(self, until: Callable[[Event], bool] = lambda event: False) -> list[Event]:
        """The events that he hasn't been told of, as he sees them."""
        events = list(takewhile(lambda e: not until(e), self.seen.view.events[self._told :]))
        self._told += len(events)
        return events

    def save(self) -> None:
        """Logs the latest hand once it is over, and writes whatever the log's file lacks."""
        if (hand := self.table.hand) and hand.is_over and hand.number > len(self.log.records):
            for name in self._logged():
                self.logs[name].add(self.sight(name))
        self.log.save()

    def _logged(self) -> set[str]:
        return self.logs.keys() & {self.name, *self.table.dealt_in}

    def tell_bot(self, name: str) -> None:
        """How the hand ended. Like `ask_bot`, it changes nothing at the table."""
        try:
            tell_end(self.bots[name], self.table.seen_by(name).view)
        except FAILURES as error:
            raise failure(name, self.table.seed, self._hand.number, error) from error

    def rebuy_bots(self) -> dict[str, int]:
        """Returns the chips for which any that are broke rebuy."""
        players = self.table.players
        rebuys = {name: self.buy_ins[name] for name in self.bots if not players[name].stack}
        for name, chips in rebuys.items():
            self.table.rebuy(name, chips)
        return rebuys

    def end_hand(self) -> dict[str, int]:
        for name in filter(self.table.dealt_in.__contains__, self.bots):
            self.tell_bot(name)
        return self.rebuy_bots()
