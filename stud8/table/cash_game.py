"""A cash game: who sits where, with how many chips, from one hand to the next."""

from collections import deque
from dataclasses import astuple, dataclass, replace
from typing import Any, NamedTuple

import stud8
from stud8.arguments import brief, flag, integer
from stud8.engine import display
from stud8.engine.hand import Hand
from stud8.engine.inputs import rules_or_default
from stud8.engine.internal import as_hand
from stud8.engine.view import View
from stud8.errors import Stud8Error
from stud8.limits import HANDS_KEPT, MAX_PLAYER_NAME, MAX_PLAYERS, MAX_STACK, MIN_PLAYERS
from stud8.rules.config import Rules
from stud8.table.narration import plain
from stud8.table.shuffling import seed_or_key, shuffled_hand

SEATS = range(MAX_PLAYERS)
BUTTON = SEATS[-1]  # it never moves, and its seat may be empty
_FORMAT = 2  # of a pickled Table. Format 1 has a seed of at most 64 bits


@dataclass(frozen=True, slots=True)
class Player:
    """Someone at a `Table`, at one moment."""

    name: str
    seat: int
    stack: int
    """The chips in front of him. With none, he is all-in or broke."""
    sitting_out: bool = False


@dataclass(frozen=True, slots=True)
class SeenHand:
    """One of a table's hands, as one of its players sees it."""

    number: int
    """A table counts its hands from 1."""
    names: tuple[str, ...]
    """Who was dealt in, by the hand's seats."""
    seats: tuple[int, ...]
    """Where each of them sat at the table."""
    view: View

    def as_hand(self) -> Hand:
        """A `Hand` to save or pass on, in which each card that the player can't see is unknown."""
        return as_hand(self.view)

    def __str__(self) -> str:
        labels = [f"{s + 1} {plain(name)}" for s, name in zip(self.seats, self.names, strict=True)]
        return f"Hand {self.number}. {display.table(self.view, labels)}"


class _Deal(NamedTuple):
    names: tuple[str, ...]
    seats: tuple[int, ...]
    hand: Hand

    def seen_by(self, name: str) -> SeenHand:
        view = self.hand.view(self.names.index(name))
        return SeenHand(self.hand.number, self.names, self.seats, view)

    def checked(self) -> "_Deal":
        names = tuple(map(_text, self.names))
        seats = tuple(integer("seat", seat, SEATS[0], SEATS[-1]) for seat in self.seats)
        players = self.hand.players if isinstance(self.hand, Hand) else None
        if not len(set(names)) == len(names) == len(seats) == players:
            raise Stud8Error("this stored table is damaged")
        return _Deal(names, seats, self.hand)


class Table:
    """A cash game with eight seats, where stacks carry over from hand to hand.

    `deal` returns a `Hand`, and the table follows it as it is played. A name stands for one person:
    whoever joins under it may look back at the hands that were played under it.

    With no `seed`, it deals by a keyed hash from 256 bits of the system's entropy. A seed of up to
    64 bits deals the hands that it does everywhere else, which a player could work out.
    """

    def __init__(self, rules: Rules | None = None, *, seed: int | None = None) -> None:
        self._rules, self._seed = rules_or_default(rules), seed_or_key(seed)
        # A stack here leaves out the latest hand, whose gains and losses are read from the hand.
        self._players: dict[str, Player] = {}
        self._latest: _Deal | None = None
        self._earlier: deque[_Deal] = deque(maxlen=HANDS_KEPT)

    @property
    def rules(self) -> Rules:
        """The stakes and the house rules. Set it to change them from the next hand on."""
        return self._rules

    @rules.setter
    def rules(self, rules: Rules) -> None:
        if not isinstance(rules, Rules):
            raise TypeError(f"rules must be a Rules, not {type(rules).__name__}")
        self._rules = rules

    @property
    def seed(self) -> int:
        """As given, or a fresh key. It decides every card, so it is not for the players' eyes."""
        return self._seed

    @property
    def players(self) -> dict[str, Player]:
        """Each `Player` by name, in the order of the seats."""
        seated = sorted(self._players.values(), key=lambda player: player.seat)
        return {
            p.name: Player(p.name, p.seat, p.stack + self._gain(p.name), p.sitting_out)
            for p in seated
        }

    @property
    def hand(self) -> Hand | None:
        """The latest hand, with everyone's cards. None before the first deal."""
        return self._latest.hand if self._latest else None

    @property
    def dealt_in(self) -> tuple[str, ...]:
        """The names in the latest hand, by its seats: `dealt_in[hand.actor]` is to act."""
        return self._latest.names if self._latest else ()

    def join(self, name: str, stack: int, *, seat: int | None = None) -> Player:
        """Seats a player, by default in the lowest free seat. He is dealt into the next hand."""
        seat = self._free_seat(name, seat)
        stack = self._new_chips("stack", stack)
        # He may be back from leaving the latest hand, whose result he took with him.
        self._players[name] = Player(name, seat, stack - self._gain(name))
        return self.players[name]

    def leave(self, name: str) -> int:
        """Frees a player's seat, and returns his chips. He must not be in a hand."""
        chips = self._out_of_the_hand(name, "leave").stack + self._gain(name)
        del self._players[name]
        return chips

    def rebuy(self, name: str, chips: int) -> None:
        """Adds chips to a player's stack. He must not be in a hand."""
        player = self._out_of_the_hand(name, "add chips")
        self._players[name] = replace(player, stack=player.stack + self._new_chips("chips", chips))

    def sit_out(self, name: str) -> None:
        """From the next hand on, a player keeps his seat and his chips but gets no cards."""
        self._players[name] = replace(self._seated(name), sitting_out=True)

    def sit_in(self, name: str) -> None:
        """Ends `sit_out`. There are no blinds to wait for."""
        self._players[name] = replace(self._seated(name), sitting_out=False)

    def deal(self) -> Hand:
        """Starts the next hand, for all who have chips and aren't sitting out, in seat order."""
        if self.hand and not self.hand.is_over:
            raise Stud8Error(f"hand {self.hand.number} is not over")
        players = self.players
        ready = [player for player in players.values() if player.stack and not player.sitting_out]
        if len(ready) < MIN_PLAYERS:
            raise Stud8Error(
                f"a hand needs {MIN_PLAYERS} players who have chips and aren't sitting out, "
                f"but the table has {len(ready)}"
            )
        names, seats, stacks = zip(*((p.name, p.seat, p.stack) for p in ready), strict=True)
        number = self.hand.number + 1 if self.hand else 1
        hand = shuffled_hand(self.rules, stacks, self.seed, number)
        hand._seeds_its_views = True
        if self._latest:  # a copy, because it is too late now to show its cards
            self._earlier.append(self._latest._replace(hand=self._latest.hand.copy()))
        self._players, self._latest = players, _Deal(names, seats, hand)
        return hand

    def seen_by(self, name: str) -> SeenHand:
        """What a player knows of the latest hand."""
        return self._deal_with(name).seen_by(name)

    def show(self, name: str) -> None:
        """Shows cards that a player would have mucked, after a hand and before the next deal."""
        deal = self._deal_with(name)
        deal.hand.show(deal.names.index(name))

    def look_back(self, name: str) -> tuple[SeenHand, ...]:
        """Those of the last 50 finished hands that a player was dealt into, the oldest first.

        He sees every hand that reached the showdown, mucked or not, and no one else's folded cards.
        """
        deals = self._earlier.copy()
        if self._latest and self._latest.hand.is_over:
            deals.append(self._latest)
        seen = tuple(deal.seen_by(name) for deal in deals if name in deal.names)
        if not seen:
            self._seated(name)
        return seen

    def _free_seat(self, name: str, seat: int | None) -> int:
        """Where a newcomer may sit."""
        if not _text(name).strip() or len(name) > MAX_PLAYER_NAME:
            raise Stud8Error(f"a name has 1 to {MAX_PLAYER_NAME} characters, not all of them blank")
        if name.encode(errors="ignore").decode() != name:
            raise Stud8Error(f"the name {brief(name)} is not valid Unicode")
        if name in self._players:
            raise Stud8Error(f"{brief(name)} is at the table already")
        taken = {player.seat: player.name for player in self._players.values()}
        if len(taken) == len(SEATS):
            raise Stud8Error(f"all {len(SEATS)} seats are taken")
        if seat is None:
            seat = min(set(SEATS) - set(taken))
        seat = integer("seat", seat, SEATS[0], SEATS[-1])
        if seat in taken:
            raise Stud8Error(f"seat {seat} is taken by {brief(taken[seat])}")
        return seat

    def _gain(self, name: str) -> int:
        if self.hand is None or name not in self.dealt_in:
            return 0
        seat = self.dealt_in.index(name)
        return self.hand.stacks[seat] - self.hand.starting_stacks[seat]

    def _seated(self, name: str) -> Player:
        if _text(name) not in self._players:
            raise Stud8Error(f"{brief(name)} is not at the table")
        return self._players[name]

    def _out_of_the_hand(self, name: str, wish: str) -> Player:
        player, hand = self._seated(name), self.hand
        if hand and not hand.is_over and name in (self.dealt_in[seat] for seat in hand.live):
            raise Stud8Error(f"{brief(name)} can't {wish} until he folds or the hand is over")
        return player

    def _deal_with(self, name: str) -> _Deal:
        if _text(name) not in self.dealt_in or self._latest is None:
            raise Stud8Error(f"{brief(name)} was not dealt in")
        return self._latest

    def _new_chips(self, what: str, chips: int) -> int:
        """One player may win them all, so the limit on a stack holds for the whole table."""
        chips = integer(what, chips, 1, MAX_STACK)
        in_play = self.hand.pot if self.hand and not self.hand.is_over else 0
        if chips + in_play + sum(player.stack for player in self.players.values()) > MAX_STACK:
            raise Stud8Error(f"a table holds at most {MAX_STACK:,} chips")
        return chips

    def __repr__(self) -> str:
        hands = self.hand.number if self.hand else 0
        return f"<Table: {len(self._players)} of {len(SEATS)} seats taken, hands dealt: {hands}>"

    def __reduce__(self) -> tuple[Any, ...]:
        players = [astuple(player) for player in self.players.values()]
        deals = [*self._earlier, self._latest] if self._latest else []
        stored = [(deal.names, deal.seats, deal.hand.copy()) for deal in deals]
        return stud8._restore, ("Table", _FORMAT, self.rules, self.seed, players, stored)


def restore_table(version: int, *stored: Any) -> Table:
    if version not in (1, _FORMAT):
        raise Stud8Error(f"this table was stored in an unknown format, {brief(version)}")
    rules, seed, players, deals = stored
    if rules is None or seed is None:
        raise Stud8Error("this stored table is damaged")
    table = Table(rules, seed=seed)
    for fields in deals:
        if table._latest:
            table._earlier.append(table._latest)
        table._latest = _Deal(*fields).checked()
        table._latest.hand._seeds_its_views = True
    for player in (Player(*fields) for fields in players):
        seat = table._free_seat(player.name, player.seat)
        stack = integer("stack", player.stack, 0, MAX_STACK) - table._gain(player.name)
        sitting_out = flag("sitting_out", player.sitting_out)
        table._players[player.name] = Player(player.name, seat, stack, sitting_out)
    return table


def _text(name: object) -> str:
    if not isinstance(name, str):
        raise TypeError(f"a name must be a string, not {type(name).__name__}")
    return name
