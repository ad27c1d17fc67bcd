"""A sitting that goes on by itself, for people who come and go. It runs on an event loop.

A person's wishes are plain methods, which take effect at once or raise `Stud8Error`. Everything
that waits is in `run`: the bots, the clock and the next deal.
"""

import asyncio
import logging
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

from stud8.advice.rivals import Opponents
from stud8.engine.internal import decision, shown_seats
from stud8.errors import BotError, Stud8Error
from stud8.limits import MIN_PLAYERS
from stud8.play.hints import money
from stud8.play.score import graded
from stud8.play.sitting import Sitting
from stud8.policy.calling import cause_of
from stud8.rules.config import Action
from stud8.table.cash_game import SeenHand

_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Pace:
    """In seconds. Someone alone with bots has no clock, and deals when he likes."""

    bot: float = 0.7  # a sixth of it once the people have all folded
    clock: float = 30
    next_hand: float = 4  # twice as long after a showdown


@dataclass(eq=False)
class Person:
    name: str | None = None  # until he first sits down
    is_here: bool = False
    is_ready: bool = False  # for the next hand
    is_sitting_out: bool = False
    is_away: bool = False  # his clock ran out, so nobody waits for him again
    wants_chips: bool = False
    folds_on: tuple[int, int] | None = None  # the hand and street of a check-or-fold


class Room:
    """`turn` counts the deals and actions. A wish that names an earlier one does nothing."""

    def __init__(self, sitting: Sitting, host: Person, pace: Pace, tell: Callable[[], None]):
        """`tell` is called at each change, and after any hand that it ended has been saved."""
        self.sitting, self.table, self.host, self.pace = sitting, sitting.table, host, pace
        self.buy_in = sitting.stack
        self.people = {sitting.name: host}  # all who have sat here, since a name is one person's
        self.seated = dict(self.people)
        self.leaving: set[str] = set()  # when the hand is over
        self.turn = 0
        self.trouble: str | None = None  # for the host's eyes, until the next hand is saved
        host.name = sitting.name
        self._tell, self._since, self._has_changed = tell, time.monotonic(), asyncio.Event()
        self._has_ended = True  # whether the bots have been told of the latest hand
        self._ungraded: asyncio.Queue[tuple[SeenHand, Opponents]] = asyncio.Queue()

    @property
    def has_company(self) -> bool:
        return len(self.seated) > 1

    def is_coached(self, person: Person) -> bool:
        """Hints and grades are for the host, while he is alone with bots."""
        return person is self.host and not self.has_company

    def sit(self, person: Person, name: str, seat: int, chips: int) -> None:
        name = person.name or name
        known = {each.casefold() for each in self.sitting.buy_ins}
        if not person.name and name.casefold() in known:
            raise Stud8Error(f"the name {name} is taken")
        if not 0 < chips <= self.buy_in:
            raise Stud8Error(f"you can sit down with {money(1)} to {money(self.buy_in)}")
        self.sitting.join(name, chips, seat)
        person.name, person.is_sitting_out, person.is_away = name, False, False
        self.people[name] = self.seated[name] = person
        self._restart_wait()

    def leave(self, name: str) -> None:
        """A person or a bot. In mid-hand he checks or folds, and leaves when it is over."""
        if name in self.table.players and name != self.host.name:
            self.leaving.add(name)
            if not self.sitting.to_act and self._has_ended:
                self._settle_up()
            self.changed()

    def act(self, person: Person, turn: int, action: Action) -> None:
        if turn == self.turn:
            self._act(self._name_of(person), action)
            person.is_away = False

    def check_or_fold(self, person: Person, when: tuple[int, int] | None) -> None:
        """At his next turn, if that comes in this hand and street."""
        person.folds_on = when
        self.changed()

    def ready(self, person: Person, turn: int) -> None:
        self._name_of(person)
        if turn == self.turn and not self.sitting.to_act:
            if not (self.table.hand or any(each.is_ready for each in self.seated.values())):
                self._since = time.monotonic()
            person.is_ready = True
            self.changed()

    def may_show(self, person: Person) -> bool:
        hand, names = self.table.hand, self.table.dealt_in
        if not (hand and hand.is_over and person.name in names):
            return False
        return names.index(person.name) in set(hand.live).difference(shown_seats(hand))

    def show(self, person: Person, turn: int) -> None:
        if turn == self.turn and self.may_show(person):
            self.sitting.show(self._name_of(person))
            self._restart_wait()

    def sit_out(self, person: Person, is_out: bool) -> None:
        self._name_of(person)
        if person.is_sitting_out != is_out:
            person.is_sitting_out, person.is_away = is_out, False
            self.changed()

    def rebuy(self, person: Person) -> None:
        """Fills his stack up to the buy-in, between hands. So asking twice is asking once."""
        self._name_of(person)
        person.wants_chips = True
        if not self.sitting.to_act:
            self._top_up()
        self.changed()

    def changed(self) -> None:
        self._has_changed.set()
        self._tell()

    def seconds_left(self) -> float | None:
        """Until the room next does something by itself, if it will."""
        wait = self._wait_for(name) if (name := self.sitting.to_act) else self._wait_to_deal()
        return None if wait is None else max(self._since + wait - time.monotonic(), 0)

    def lacks_players(self) -> bool:
        people = self._playing()
        return not people or len(people) + len(self.sitting.bots) < MIN_PLAYERS

    async def run(self) -> None:
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(self._keep_score())
            while True:
                self._has_changed.clear()
                if not (self._has_ended or self.sitting.to_act):
                    await self._end_hand()
                elif (seconds := self.seconds_left()) != 0:
                    with suppress(TimeoutError):
                        async with asyncio.timeout(seconds):
                            await self._has_changed.wait()
                elif name := self.sitting.to_act:
                    await self._act_for(name)
                else:
                    self._deal()
                await asyncio.sleep(0)

    def _name_of(self, person: Person) -> str:
        if person.name is None or person.name not in self.seated:
            raise Stud8Error("you have no seat")
        return person.name

    def _playing(self) -> dict[str, Person]:
        """Those who would be dealt in now."""
        return {name: each for name, each in self._expected().items() if each.is_here}

    def _expected(self) -> dict[str, Person]:
        players, seated = self.table.players, self.seated.items()
        return {n: each for n, each in seated if players[n].stack and not each.is_sitting_out}

    def _wait_for(self, name: str) -> float | None:
        hand, names = self.table.hand, self.table.dealt_in
        assert hand
        if name in self.leaving:
            return 0
        if (person := self.people.get(name)) is None:
            is_watched = any(names[seat] in self.people for seat in hand.live)
            return self.pace.bot if is_watched else self.pace.bot / 6
        if person.is_away or self._has_chosen(person):
            return 0
        return self.pace.clock if self.has_company else None

    def _has_chosen(self, person: Person) -> bool:
        """The bring-in is neither a check nor a fold."""
        hand = self.table.hand
        assert hand
        is_due = person.folds_on == (hand.number, hand.street)
        return is_due and decision(hand, Action.CALL) != "bring_in"

    def _wait_to_deal(self) -> float | None:
        if self.lacks_players():
            return None
        are_ready = [person.is_ready for person in self._expected().values()]
        if all(are_ready):
            return 0
        hand = self.table.hand
        if self.has_company and (hand or any(are_ready)):
            return self.pace.next_hand * (2 if hand and hand.showdown else 1)
        return None

    def _restart_wait(self) -> None:
        """For the next deal. A clock starts only at a new turn, or when company first comes."""
        if not self.sitting.to_act or len(self.seated) == MIN_PLAYERS:
            self._since = time.monotonic()
        self.changed()

    def _deal(self) -> None:
        self.sitting.rebuy_bots()
        playing = self._playing()
        for name, person in self.seated.items():
            (self.table.sit_in if name in playing else self.table.sit_out)(name)
            person.is_ready = False
        self.sitting.deal()
        self._has_ended = False
        self._next_turn()

    async def _act_for(self, name: str) -> None:
        if name in self.leaving:
            pass
        elif person := self.people.get(name):
            if not self._has_chosen(person):
                person.is_away = person.is_sitting_out = True
        else:
            try:
                return self._act(name, await asyncio.to_thread(self.sitting.ask_bot, name))
            except BotError as error:
                self._dismiss(name, error)
        hand = self.table.hand
        assert hand
        self._act(name, Action.FOLD if decision(hand, Action.CALL) == "call" else Action.CALL)

    def _act(self, name: str, action: Action) -> None:
        self.sitting.act(name, action)
        if name in self.people:
            self.people[name].folds_on = None
        self._next_turn()

    def _next_turn(self) -> None:
        self.turn, self._since = self.turn + 1, time.monotonic()
        if not self.sitting.to_act:
            self._save()
            if self.is_coached(self.host) and self.host.name in self.table.dealt_in:
                self._ungraded.put_nowait((self.sitting.seen, self.sitting.styles))
        self.changed()

    def _save(self) -> None:
        try:
            self.sitting.save()
            self.trouble = self.trouble if self.leaving else None
        except Stud8Error as error:
            self._complain(f"{error}. It will be tried again after each hand")

    async def _end_hand(self) -> None:
        for name in self.sitting.bots.keys() & set(self.table.dealt_in) - self.leaving:
            try:
                await asyncio.to_thread(self.sitting.tell_bot, name)
            except BotError as error:
                self._dismiss(name, error)
        self._has_ended = True
        if self.leaving or any(person.wants_chips for person in self.seated.values()):
            self._settle_up()
            self.changed()

    def _settle_up(self) -> None:
        self._top_up()
        while self.leaving:
            self.table.leave(name := self.leaving.pop())
            self.sitting.bots.pop(name, None)
            self.seated.pop(name, None)

    def _top_up(self) -> None:
        for name, person in self.seated.items():
            if person.wants_chips and (lack := self.buy_in - self.table.players[name].stack) > 0:
                self.table.rebuy(name, lack)
            person.wants_chips = False

    def _dismiss(self, name: str, error: BotError) -> None:
        """The error's own text is kept back, because it names the seed."""
        self.leaving.add(name)
        self._complain(f"{name} failed, and leaves the table: {cause_of(error.__cause__ or error)}")

    def _complain(self, trouble: str) -> None:
        if trouble != self.trouble:
            _log.error("%s", trouble)
        self.trouble = trouble

    async def _keep_score(self) -> None:
        while True:
            seen, styles = await self._ungraded.get()
            self.sitting.score.add(seen.number, await asyncio.to_thread(graded, seen, styles))
            self.changed()
