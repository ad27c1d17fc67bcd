"""One sitting of `stud8 play`: the hands, and what the player can ask for between decisions."""

import os
import sys
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import takewhile
from typing import TypeAlias, TypeVar, cast

import click

from stud8 import history, strategy
from stud8.arguments import brief
from stud8.cli._options import Amount
from stud8.cli._terminal import advice
from stud8.cli._terminal.commentary import list_hands, signed, tell
from stud8.cli._terminal.felt import NEAREST_PLACE, Felt, money
from stud8.cli._terminal.menu import Choice, ask, choose, seat_number
from stud8.cli._terminal.saving import DEFAULT_FILE, Logbook
from stud8.engine.hand import Hand
from stud8.engine.internal import decision
from stud8.engine.results import Event
from stud8.engine.view import View
from stud8.errors import Stud8Error
from stud8.policy.calling import FAILURES, decide, failure, tell_end
from stud8.policy.loading import Bot
from stud8.rules.config import Action
from stud8.table.cash_game import SEATS, SeenHand, Table
from stud8.table.narration import plain

T = TypeVar("T")
Aside: TypeAlias = Choice[Callable[[], None]]

_KEYS = {Action.FOLD: "f", Action.CALL: "c", Action.RAISE: "r", Action.RAISE_BIG: "rr"}
_OFFERS = {
    "fold": "fold",
    "check": "check",
    "call": "call {cost}",
    "bring_in": "bring in for {cost}",
    "complete": "complete to {total}",
    "bet": "bet {total}",
    "raise": "raise to {total}",
}


def _quit() -> None:
    raise click.Abort


_QUIT: Aside = Choice("q", "quit", _quit)


def offers(view: View) -> list[Choice[Action]]:
    """The legal actions, in the game's words."""
    choices = []
    for action in view.legal_actions:
        cost = view.cost(action)
        total = view.bets[view.seat] + cost
        words = _OFFERS[decision(view, action)].format(cost=money(cost), total=money(total))
        all_in = " (all-in)" if cost == view.stacks[view.seat] else ""
        choices.append(Choice(_KEYS[action], words + all_in, action))
    return choices


@dataclass
class Session:
    table: Table
    name: str
    bots: dict[str, Bot]
    felt: Felt
    logbook: Logbook
    pause: float  # seconds before each bot acts
    buy_ins: dict[str, int] = field(init=False)
    told: int = field(init=False, default=0)  # events of this hand so far

    def __post_init__(self) -> None:
        self.buy_ins = {name: player.stack for name, player in self.table.players.items()}

    @property
    def seen(self) -> SeenHand:
        return self.table.seen_by(self.name)

    def run(self) -> None:
        """Plays until the player leaves or a bot fails. Either way, finished hands are saved."""
        try:
            self._ask_for_ante()
            while True:
                self._play(self.table.deal())
                self._between_hands()
        except (click.Abort, KeyboardInterrupt):
            self.felt.say()
        finally:
            self.logbook.save()
        self._say_goodbye()

    def _ask_for_ante(self) -> None:
        """The first one only. A script that pipes its answers in is dealt in at once."""
        ante = min(self.table.rules.ante, self.buy_ins[self.name])
        if ante and sys.stdin is not None and sys.stdin.isatty():
            self.felt.say("To be dealt in, post your first ante. Later ones are posted for you.")
            self._choose([Choice("", f"post {money(ante)}", None)], [_QUIT])

    def _play(self, hand: Hand) -> None:
        self.told = 0
        self.felt.say()
        self.felt.say(f"Hand {hand.number}, ante {money(hand.rules.ante)}", "bold underline")
        try:
            while hand.actor is not None:
                self._tell()
                hand.act(self._decision(self.table.dealt_in[hand.actor], hand))
            self._show_or_muck()
        finally:
            if hand.is_over:
                self.logbook.add(self.seen)
        self._tell(until=lambda event: event.kind == "win")
        self.felt.draw(self.seen)
        self._tell()
        self._save()
        self._tell_bots(hand)

    def _decision(self, name: str, hand: Hand) -> Action:
        seen = self.seen
        if name == self.name:
            self.felt.draw(seen)
            for line in filter(None, (advice.holding(seen.view), advice.pot_odds(seen.view))):
                self.felt.say(line)
            asides = [Choice("e", "equity", self._equity), Choice("h", "hint", self._hint)]
            return self._choose(offers(seen.view), [*asides, *self._asides()])
        if not self.pause or seen.view.seat not in seen.view.live:
            return decide(self.bots[name], hand)
        with self.felt.waiting_for(name):
            time.sleep(self.pause)
            return decide(self.bots[name], hand)

    def _show_or_muck(self) -> None:
        """A loser is asked in his turn, before he sees the hands that follow."""
        view = self.seen.view
        if any(hand.seat == view.seat and not hand.shown for hand in view.showdown):
            self._tell(until=lambda event: event.kind == "muck" and event.seat == view.seat)
            (own,) = (hand for hand in view.showdown if hand.seat == view.seat)
            self.felt.say(f"You are beaten, with {own.high}; {own.low or 'no low'}.")
            choices = [Choice("", "muck", False), Choice("s", "show", True)]
            if self._choose(choices, [_QUIT]):
                self.table.show(self.name)

    def _tell(self, until: Callable[[Event], bool] = lambda event: False) -> None:
        seen = self.seen
        news = list(takewhile(lambda event: not until(event), seen.view.events[self.told :]))
        self.told += len(news)
        tell(self.felt, seen, news)

    def _tell_bots(self, hand: Hand) -> None:
        for name, bot in self.bots.items():
            if name in self.table.dealt_in:
                try:
                    tell_end(bot, self.table.seen_by(name).view)
                except FAILURES as error:
                    raise failure(name, hand.seed, hand.number, error) from error

    def _between_hands(self) -> None:
        for name in self.bots:
            if not self.table.players[name].stack:
                self.table.rebuy(name, chips := self.buy_ins[name])
                self.felt.say(f"  {self.felt.name(name)} is broke, and rebuys for {money(chips)}")
        grade = Choice("g", "grade the hand", self._grade)
        while not self.table.players[self.name].stack:
            self.felt.say("You are out of chips.", "bold")
            self._choose([Choice("r", "rebuy", None)], [grade, *self._asides()])
            self._rebuy()
        add = Choice("a", "add chips", self._rebuy)
        self._choose([Choice("", "next hand", None)], [add, grade, *self._asides()])

    def _choose(self, choices: Sequence[Choice[T]], asides: Sequence[Aside]) -> T:
        """One of the choices, after any number of asides."""
        while True:
            chosen = choose(self.felt, choices, asides)
            if chosen in choices:
                return cast(T, chosen.value)
            chosen.value()

    def _asides(self) -> list[Aside]:
        return [
            Choice("d", "dead cards", self._switch_dead_cards),
            Choice("l", "look back", self._look_back),
            Choice("s", "save", self._save_as),
            Choice("p", "pick a hand to save", self._save_one),
            Choice("t", "turn the table", self._turn_table),
            _QUIT,
        ]

    def _equity(self) -> None:
        for line in advice.odds(self.seen.view):
            self.felt.say(line)

    def _hint(self) -> None:
        view = self.seen.view
        mix = strategy.load().probabilities(view)
        choices = sorted(offers(view), key=lambda choice: -mix.get(choice.value, 0))
        parts = (f"{words} {mix.get(action, 0):.0%}" for _, words, action in choices)
        self.felt.say(f"Here pro would: {', '.join(parts)}.")

    def _grade(self) -> None:
        self.felt.say(f"Hand {self.seen.number}, from what you knew at each decision", "bold")
        for line in advice.grades(self.seen.view):
            self.felt.say(line)

    def _turn_table(self) -> None:
        own = self.table.players[self.name].seat
        nearest = (NEAREST_PLACE - self.felt.turn) % len(SEATS)
        question = "Turn the table. Which seat is now where you want yours?"
        self.felt.turn += ask(self.felt, question, str(nearest + 1), seat_number) - 1 - own
        self.felt.draw(self.seen)

    def _switch_dead_cards(self) -> None:
        self.felt.lists_dead_cards = not self.felt.lists_dead_cards
        self.felt.draw(self.seen)

    def _pick_hand(self) -> SeenHand | None:
        hands = {str(seen.number): seen for seen in self.table.look_back(self.name)}
        if not hands:
            self.felt.say("No hand is finished yet.")
            return None

        def numbered(answer: str) -> SeenHand:
            if answer not in hands:
                raise Stud8Error(f"{brief(answer)} is not a number on the list")
            return hands[answer]

        list_hands(self.felt, list(hands.values()))
        return ask(self.felt, "Which hand?", list(hands)[-1], numbered)

    def _save_one(self) -> None:
        if not (seen := self._pick_hand()):
            return
        name = ask(self.felt, "Which file?", f"stud8-hand-{seen.number}.phh", str)
        try:
            if os.path.lexists(path := os.path.expanduser(name)):
                raise Stud8Error("there is such a file already")
            history.write(path, [self.logbook.records[seen.number - 1]])
        except (OSError, ValueError) as error:
            self.felt.complain(f"can't save to {name!r}: {getattr(error, 'strerror', error)}")
        else:
            self.felt.say(f"Hand {seen.number} is saved in {plain(name)}.")

    def _look_back(self) -> None:
        if not (seen := self._pick_hand()):
            return
        self.felt.say(f"Looking back at hand {seen.number}", "bold underline")
        tell(self.felt, seen, seen.view.events, looking_back=True)
        self.felt.draw(seen, looking_back=True)
        if not self.seen.view.is_over:
            self._choose([Choice("", f"back to hand {self.seen.number}", None)], [_QUIT])
            self.felt.draw(self.seen)

    def _rebuy(self) -> None:
        def add(answer: str) -> None:
            if chips := Amount().convert(answer, None, None):
                self.table.rebuy(self.name, chips)

        ask(self.felt, "How much?", money(self.buy_ins[self.name]), add)
        self.felt.say(f"You have {money(self.table.players[self.name].stack)}.")

    def _save(self) -> None:
        """A failure doesn't end the game, so that the player can choose another file."""
        try:
            self.logbook.save()
        except Stud8Error as error:
            self.felt.complain(f"{error}. Choose 'save' to try another file")

    def _save_as(self) -> None:
        path = ask(self.felt, "Which file?", self.logbook.path or DEFAULT_FILE, str)
        try:
            self.logbook.save_to(path)
        except Stud8Error as error:
            self.felt.complain(error)
        else:
            self.felt.say(f"Your hands are saved in {plain(path)}, and so is each one to come.")

    def _say_goodbye(self) -> None:
        records = self.logbook.records
        if self.table.hand and not self.table.hand.is_over:
            self.felt.say(f"Hand {self.table.hand.number} is unfinished, and doesn't count.")
        net = signed(sum(r.hand.payoffs[r.names.index(self.name)] for r in records))
        hands = f"{len(records):,} hand{'s' * (len(records) != 1)}"
        self.felt.say(f"You played {hands}, net {net}. The seed was {self.table.seed}.")
        if records and self.logbook.path:
            self.felt.say(f"Saved in {plain(self.logbook.path)}")
