"""The batched environment: checks what goes in and makes the arrays that come out."""

from __future__ import annotations

from threading import RLock
from typing import TYPE_CHECKING, Any, NamedTuple, NoReturn, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from stud8.arguments import flag, integer, seed_or_entropy
from stud8.engine.inputs import by_seat
from stud8.errors import IllegalActionError, Stud8Error
from stud8.limits import MAX_PLAYERS, MAX_TABLES, MIN_PLAYERS
from stud8.policy.calling import name_of
from stud8.policy.loading import OWN_POLICIES, Bot, loaded
from stud8.policy.native_bot import NativeBot
from stud8.rl.observation import layout
from stud8.rl.seating import checked_table
from stud8.rl.tables import Tables
from stud8.rules.config import Action, Rules

if TYPE_CHECKING:
    from collections.abc import Callable, Iterable

    from stud8.engine.hand import Hand
    from stud8.engine.inputs import Stacks


Given = TypeVar("Given")
Result = TypeVar("Result")


class Step(NamedTuple):
    """What `VectorEnv.reset` and `VectorEnv.step` return. Each array has a row for each table.

    Where `done` is set, `reward` is from the hand that ended, and the rest is from the next hand.
    """

    observation: NDArray[np.uint8]
    """(n, features): what the seat to act knows, as from `encode`."""
    mask: NDArray[np.bool_]
    """(n, 4): which actions are legal."""
    actor: NDArray[np.int64]
    """(n,): the seat to act, which is never a bot's."""
    reward: NDArray[np.float32]
    """(n, players): each seat's net result in big bets, or 0 if the hand goes on."""
    done: NDArray[np.bool_]
    """(n,): whether a hand ended in this step."""


class VectorEnv:
    """`n` tables that are stepped in one call, without the GIL. A finished table deals again.

    `bots` has a native or built-in bot, or its name, for each seat that plays by itself, and None
    for each that the caller plays. `players` defaults to its length, or 2. Every hand starts from
    `stacks`: chips for each seat, or one number for all, 50 big bets by default. Table `i` plays
    the seed's hands `i`, `i + n`, `i + 2 * n` and so on. `version` is that of the observation.

    Each call returns new arrays, unless `reuse_arrays` lets it write over those of the last call.
    Calls from several threads take turns.
    """

    _solo = False
    _for_python_bots = "give None for its seat, and pass its actions to step()"

    def __init__(
        self,
        n: int,
        *,
        players: int | None = None,
        rules: Rules | None = None,
        seed: int | None = None,
        stacks: Stacks = None,
        bots: Iterable[str | NativeBot | None] | None = None,
        reuse_arrays: bool = False,
        version: int = 1,
    ) -> None:
        if hasattr(self, "_tables"):
            raise Stud8Error("a VectorEnv can't be changed: make a new one")
        n = integer("n", n, 1, MAX_TABLES)
        seats = _seated(players, bots, self._for_python_bots)
        learners = [seat for seat, bot in enumerate(seats) if bot is None]
        self._players = len(seats)
        self._rules, stacks = checked_table(self._players, rules, stacks, learners)
        self._features = layout(version=version).itemsize
        self._reused = self._new_arrays(n) if flag("reuse_arrays", reuse_arrays) else None
        self._lock, self._busy = RLock(), False
        self._halted = "no hands have been dealt"
        self._tables = Tables(n, self._rules, stacks, seats, seed_or_entropy(seed), self._solo)

    @property
    def n(self) -> int:
        """The number of tables."""
        return self._tables.count

    @property
    def players(self) -> int:
        """The number of seats at each table."""
        return self._players

    @property
    def rules(self) -> Rules:
        """The rules of every table."""
        return self._rules

    @property
    def seed(self) -> int:
        """The seed in use, which is fresh entropy if none was given."""
        return self._tables.seed

    def reset(self, *, seed: int | None = None) -> Step:
        """Deals every table its next hand, or with `seed` its first hand of that seed."""
        return self._in_turn(self._reset, None if seed is None else seed_or_entropy(seed))

    def step(self, actions: ArrayLike) -> Step:
        """Plays one action at each table. If any is refused, no table is stepped."""
        return self._in_turn(self._step, copied_actions(actions, self.n))

    def hand(self, table: int) -> Hand:
        """A copy of the hand in progress at a table, hidden cards and all."""
        return self._in_turn(self._hand, integer("table", table, 0, self.n - 1))

    def __repr__(self) -> str:
        return f"<VectorEnv: n={self.n}, players={self.players}, seed={self.seed}>"

    def __reduce__(self) -> NoReturn:
        raise TypeError("a VectorEnv can't be pickled or copied: make one in each process")

    def _in_turn(self, work: Callable[[Given], Result], given: Given) -> Result:
        """Another thread waits here. This thread, come back through a bot or a signal, can't."""
        with self._lock:
            if self._busy:
                raise Stud8Error("this VectorEnv was called from within one of its own calls")
            try:
                self._busy = True
                return work(given)
            finally:
                self._busy = False

    def _reset(self, seed: int | None) -> Step:
        if seed is not None:
            self._tables.rewind(seed)
        return self._advance(None)

    def _step(self, actions: NDArray[Any]) -> Step:
        self._need_hands()
        codes = actions.astype(np.int64, copy=False)
        if (table := self._tables.first_illegal(codes)) is not None:
            try:
                self._tables.hand(table).act(actions[table])  # for the engine's own explanation
            except IllegalActionError as error:
                raise IllegalActionError(f"table {table}: {error}") from None
        return self._advance(codes)

    def _hand(self, table: int) -> Hand:
        self._need_hands()
        return self._tables.hand(table)

    def _need_hands(self) -> None:
        if self._halted:
            raise Stud8Error(f"{self._halted}: call reset() first")

    def _advance(self, actions: NDArray[np.int64] | None) -> Step:
        arrays = self._reused or self._new_arrays(self.n)
        self._halted = "a failed bot or an interrupt cut the last call short"
        self._tables.step(actions, *arrays)
        self._halted = ""
        # Views, so that a caller who reshapes or locks an array leaves ours as it was.
        return Step._make(array.view() for array in arrays) if self._reused else arrays

    def _new_arrays(self, n: int) -> Step:
        return Step(
            np.empty((n, self._features), np.uint8),
            np.empty((n, 4), np.bool_),
            np.empty(n, np.int64),
            np.empty((n, self._players), np.float32),
            np.empty(n, np.bool_),
        )


class SoloEnv(VectorEnv):
    """For one learner, whose seat rotates and who sees each hand end. `Tables` has the details."""

    _solo = True
    _for_python_bots = "gym_env takes any bot, and so does make_vec with vectorization_mode='sync'"


def _seated(
    players: int | None, bots: Iterable[str | NativeBot | None] | None, advice: str
) -> tuple[Bot | None, ...]:
    given = None if bots is None else by_seat("bots", bots)
    if players is None:
        players = MIN_PLAYERS if given is None else len(given)
    players = integer("players", players, MIN_PLAYERS, MAX_PLAYERS)
    if given is None:
        return (None,) * players
    if len(given) != players:
        raise Stud8Error(
            f"there are {players} players but {len(given)} bots: give None for a learner's seat"
        )
    if all(bot is not None for bot in given):
        raise Stud8Error("every seat has a bot: give None for a learner's seat")
    return tuple(None if bot is None else _native(bot, advice) for bot in given)


def _native(given: str | NativeBot, advice: str) -> Bot:
    """Or a built-in function: it remembers nothing, so it can play all the tables at once."""
    with loaded([given]) as (bot,):
        is_built_in = any(bot is function for function in OWN_POLICIES)
        if not (is_built_in or isinstance(bot, NativeBot)) or hasattr(bot, "on_hand_end"):
            raise TypeError(
                f"the bot {name_of(bot)!r} needs Python, and only native bots can be "
                f"seated: {advice}"
            )
        return bot


def copied_actions(actions: ArrayLike, tables: int) -> NDArray[Any]:
    """A copy is aligned and contiguous, overlaps nothing, and can't change once it is checked."""
    try:
        array = np.array(actions)
    except ValueError as error:
        raise Stud8Error(f"actions must be one integer for each table: {error}") from None
    if array.shape != (tables,):
        raise Stud8Error(
            f"actions must have shape ({tables},), one for each table, not {array.shape}"
        )
    if array.dtype.kind not in "iu":
        # One odd item changes the dtype of a whole list, so it is looked for in the list itself.
        for table, action in enumerate(actions if isinstance(actions, list | tuple) else array):
            integer(f"table {table}: the action", action, 0, len(Action) - 1)
        array = array.astype(np.int64)
    return array
