"""A sitting in the terminal: what the player is shown, and what he can ask for."""

import sys
import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import TypeAlias, TypeVar, cast

import click

from stud8.arguments import brief
from stud8.cli._options import Amount
from stud8.cli._terminal.commentary import list_hands, tell
from stud8.cli._terminal.felt import NEAREST_PLACE, Felt
from stud8.cli._terminal.menu import Choice, ask, choose, seat_number
from stud8.errors import Stud8Error
from stud8.play import hints
from stud8.play.hints import money
from stud8.play.saving import DEFAULT_FILE
from stud8.play.score import graded, lost_in
from stud8.play.sitting import Sitting
from stud8.review.results import signed
from stud8.rules.config import Action
from stud8.table.cash_game import SEATS, SeenHand
from stud8.table.narration import plain

T = TypeVar("T")
Aside: TypeAlias = Choice[Callable[[], None]]

_KEYS = {Action.FOLD: "f", Action.CALL: "c", Action.RAISE: "r", Action.RAISE_BIG: "rr"}


def _quit() -> None:
    raise click.Abort


_QUIT: Aside = Choice("q", "quit", _quit)


@dataclass
class TerminalGame:
    sitting: Sitting
    felt: Felt
    pause: float  # seconds before each bot acts

    def run(self) -> None:
        """Plays until the player leaves or a bot fails. Either way, finished hands are saved."""
        try:
            self._ask_for_ante()
            while True:
                self._play_hand()
                self._between_hands()
        except (click.Abort, KeyboardInterrupt):
            self.felt.say()
        finally:
            self.sitting.save()
        self._say_goodbye()

    def _ask_for_ante(self) -> None:
        """The first one only. A script that pipes its answers in is dealt in at once."""
        ante = min(self.sitting.table.rules.ante, self.sitting.stack)
        if ante and sys.stdin is not None and sys.stdin.isatty():
            self.felt.say("To be dealt in, post your first ante. Later ones are posted for you.")
            self._choose([Choice("", f"post {money(ante)}", None)], [_QUIT])

    def _play_hand(self) -> None:
        sitting, felt = self.sitting, self.felt
        sitting.deal()
        felt.say()
        ante = money(sitting.table.rules.ante)
        felt.say(f"Hand {sitting.seen.number}, ante {ante}", "bold underline")
        while name := sitting.to_act:
            tell(felt, seen := sitting.seen, sitting.news())
            if name not in sitting.bots:
                sitting.act(name, self._decision(seen))
            elif self.pause and seen.view.seat in seen.view.live:
                with felt.waiting_for(name):
                    time.sleep(self.pause)
                    sitting.let_bot_act(name)
            else:
                sitting.let_bot_act(name)
        self._show_or_muck()
        tell(felt, sitting.seen, sitting.news(until=lambda event: event.kind == "win"))
        felt.draw(sitting.seen)
        tell(felt, sitting.seen, sitting.news())

    def _decision(self, seen: SeenHand) -> Action:
        view = seen.view
        self.felt.draw(seen)
        self._say(filter(None, (hints.holding(view), hints.pot_odds(view))))
        offers = [Choice(_KEYS[each], words, each) for each, words in hints.offers(view).items()]
        equity = Choice("e", "equity", lambda: self._say(hints.odds(view)))
        hint = Choice("h", "hint", lambda: self.felt.say(hints.hint(view, self.sitting.styles)))
        return self._choose(offers, [equity, hint, *self._asides()])

    def _show_or_muck(self) -> None:
        """A loser is asked in his turn, before he sees the hands that follow."""
        sitting = self.sitting
        if own := sitting.beaten_hand:
            news = sitting.news(until=lambda event: (event.kind, event.seat) == ("muck", own.seat))
            tell(self.felt, sitting.seen, news)
            self.felt.say(f"You are beaten, with {own.high}; {own.low or 'no low'}.")
            if self._choose([Choice("", "muck", False), Choice("s", "show", True)], [_QUIT]):
                sitting.table.show(sitting.name)

    def _between_hands(self) -> None:
        try:
            self.sitting.save()
        except Stud8Error as error:  # the game goes on, so that he can choose another file
            self.felt.complain(f"{error}. Choose 'save' to try another file")
        for name, chips in self.sitting.end_hand().items():
            self.felt.say(f"  {self.felt.name(name)} is broke, and rebuys for {money(chips)}")
        self._keep_score()
        grade = Choice("g", "grade the hand", self._grade)
        while not self.sitting.stack:
            self.felt.say("You are out of chips.", "bold")
            self._choose([Choice("r", "rebuy", None)], [grade, *self._asides()])
            self._rebuy()
        add = Choice("a", "add chips", self._rebuy)
        self._choose([Choice("", "next hand", None)], [add, grade, *self._asides()])

    def _keep_score(self) -> None:
        seen, score = self.sitting.seen, self.sitting.score
        score.add(seen.number, grades := graded(seen, self.sitting.styles))
        if lost := lost_in(grades):
            self.felt.say(f"Your mistakes in this hand cost {lost:.2f} BB.", "bold")
        self.felt.say(f"Score: {score}.", "dim")

    def _say(self, lines: Iterable[str]) -> None:
        for line in lines:
            self.felt.say(line)

    def _choose(self, choices: Sequence[Choice[T]], asides: Sequence[Aside]) -> T:
        """One of the choices, after any number of asides."""
        while True:
            chosen = choose(self.felt, choices, asides)
            if chosen in choices:
                return cast(T, chosen.value)
            try:
                chosen.value()
            except Stud8Error as error:
                self.felt.complain(error)

    def _asides(self) -> list[Aside]:
        return [
            Choice("d", "dead cards", self._switch_dead_cards),
            Choice("l", "look back", self._look_back),
            Choice("s", "save", self._save_as),
            Choice("p", "pick a hand to save", self._save_one),
            Choice("t", "turn the table", self._turn_table),
            _QUIT,
        ]

    def _grade(self) -> None:
        seen = self.sitting.seen
        self.felt.say(f"Hand {seen.number}, from what you knew at each decision", "bold")
        self._say(f"  {line}" for line in hints.grades(seen.view, self.sitting.styles))

    def _turn_table(self) -> None:
        own = self.sitting.table.players[self.sitting.name].seat
        nearest = (NEAREST_PLACE - self.felt.turn) % len(SEATS)
        question = "Turn the table. Which seat is now where you want yours?"
        self.felt.turn += ask(self.felt, question, str(nearest + 1), seat_number) - 1 - own
        self.felt.draw(self.sitting.seen)

    def _switch_dead_cards(self) -> None:
        self.felt.lists_dead_cards = not self.felt.lists_dead_cards
        self.felt.draw(self.sitting.seen)

    def _pick_hand(self) -> SeenHand | None:
        hands = {str(seen.number): seen for seen in self.sitting.table.look_back(self.sitting.name)}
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
        if seen := self._pick_hand():
            name = ask(self.felt, "Which file?", f"stud8-hand-{seen.number}.phh", str)
            self.sitting.log.save_one(seen.number, name)
            self.felt.say(f"Hand {seen.number} is saved in {plain(name)}.")

    def _look_back(self) -> None:
        if not (seen := self._pick_hand()):
            return
        self.felt.say(f"Looking back at hand {seen.number}", "bold underline")
        tell(self.felt, seen, seen.view.events, looking_back=True)
        self.felt.draw(seen, looking_back=True)
        if not self.sitting.seen.view.is_over:
            self._choose([Choice("", f"back to hand {self.sitting.seen.number}", None)], [_QUIT])
            self.felt.draw(self.sitting.seen)

    def _rebuy(self) -> None:
        def add(answer: str) -> None:
            if chips := Amount().convert(answer, None, None):
                self.sitting.table.rebuy(self.sitting.name, chips)

        ask(self.felt, "How much?", money(self.sitting.buy_ins[self.sitting.name]), add)
        self.felt.say(f"You have {money(self.sitting.stack)}.")

    def _save_as(self) -> None:
        path = ask(self.felt, "Which file?", self.sitting.log.path or DEFAULT_FILE, str)
        self.sitting.log.save_to(path)
        self.felt.say(f"Your hands are saved in {plain(path)}, and so is each one to come.")

    def _say_goodbye(self) -> None:
        records, table = self.sitting.log.records, self.sitting.table
        if table.hand and not table.hand.is_over:
            self.felt.say(f"Hand {table.hand.number} is unfinished, and doesn't count.")
        net = signed(money, self.sitting.log.net)
        hands = f"{len(records):,} hand{'s' * (len(records) != 1)}"
        self.felt.say(f"You played {hands}, net {net}. The seed was {table.seed}.")
        if self.sitting.score.decisions:
            self.felt.say(f"Score: {self.sitting.score}.")
        if records and self.sitting.log.path:
            self.felt.say(f"Saved in {plain(self.sitting.log.path)}")
