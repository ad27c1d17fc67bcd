"""One learner against bots of any kind, as a Gymnasium environment."""

from collections.abc import Iterable
from contextlib import ExitStack
from typing import Any

import numpy as np
from gymnasium import Env, spaces
from gymnasium.envs.registration import EnvSpec
from numpy.typing import NDArray

from stud8.arguments import integer
from stud8.engine.hand import Hand
from stud8.engine.inputs import Stacks
from stud8.errors import Stud8Error
from stud8.policy.calling import FAILURES, decide, failure, listens, name_of, tell_end
from stud8.policy.loading import Bot, loaded
from stud8.rl.environments import GYMNASIUM_ID
from stud8.rl.observation import encode, highest_values
from stud8.rl.one_table import OneTable
from stud8.rl.seating import checked_rivals, checked_table
from stud8.rules.config import Action, Rules

Observation = NDArray[np.uint8]
Info = dict[str, Any]


class GymEnv(OneTable, Env[Observation, np.int64]):
    """It takes no seed, because Gymnasium makes each of many tables from the same arguments."""

    def __init__(
        self,
        bots: Iterable[str | Bot],
        *,
        rules: Rules | None = None,
        stacks: Stacks = None,
        render_mode: str | None = None,
        version: int = 1,
    ) -> None:
        self._given = given = checked_rivals(bots)
        checked, self._stacks = checked_table(1 + len(given), rules, stacks, [0])
        super().__init__(checked, render_mode)
        self._seat, self._version = 0, version
        self.action_space = spaces.Discrete(len(Action))
        self.observation_space = spaces.Box(0, highest_values(version), dtype=np.uint8)
        if all(isinstance(bot, str) for bot in given):  # Gymnasium copies a spec, and so its bots
            options: Info = {"bots": given, "rules": rules, "stacks": self._stacks}
            options |= {"render_mode": render_mode, "version": version}
            self.spec = EnvSpec(GYMNASIUM_ID, f"{__name__}:GymEnv", kwargs=options)
        self._load_bots()

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, Info]:
        """Deals the next hand, or with `seed` the first hand of that seed."""
        self._rewind(seed)
        number, players = self._number, len(self._stacks)
        self._seat = number % players
        hand = self._deal([self._stacks[(seat - number) % players] for seat in range(players)])
        super().reset(seed=None if number else hand.seed)  # for `np_random_seed` to report
        return self._play_on(hand)

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, Info]:
        hand = self._dealt()
        if hand.is_over:
            raise Stud8Error("the hand is over: call reset() first")
        action = integer("the action", action, 0, len(Action) - 1)
        is_illegal = action not in hand.legal_actions
        hand.act(Action.CALL if is_illegal else action)
        observation, info = self._play_on(hand)
        reward = hand.payoffs[self._seat] / self._rules.big_bet if hand.is_over else 0.0
        return observation, reward, hand.is_over, False, info | {"illegal": is_illegal}

    def action_masks(self) -> NDArray[np.bool_]:
        """Which of the four actions are legal. None is, once the hand is over."""
        legal = self._dealt().legal_actions
        return np.array([action in legal for action in range(len(Action))])

    def close(self) -> None:
        """Ends the programs that it started."""
        self._started.close()

    def __getstate__(self) -> Info:
        """A name stays a name, for the copy to load for itself."""
        state = {
            key: value for key, value in vars(self).items() if key not in ("_bots", "_started")
        }
        return state | {"_hand": self._hand and self._hand.copy()}

    def __setstate__(self, state: Info) -> None:
        vars(self).update(state)
        self._load_bots()

    def _load_bots(self) -> None:
        self._started = ExitStack()
        self._bots = self._started.enter_context(loaded(self._given))
        self._names = [bot if isinstance(bot, str) else name_of(bot) for bot in self._given]

    def _play_on(self, hand: Hand) -> tuple[Observation, Info]:
        """Lets the bots play up to the learner's turn. If one fails, the hand is dropped."""
        self._hand, players = None, hand.players
        while (seat := hand.actor) not in (None, self._seat):
            bot = (seat - self._seat) % players - 1
            hand.act(decide(self._bots[bot], hand, self._names[bot]))
        if hand.is_over:
            self._tell_listeners(hand)
        self._show(hand)
        info = {"action_mask": self.action_masks().view(np.int8), "seat": self._seat}
        return encode(hand.view(self._seat), version=self._version), info

    def _tell_listeners(self, hand: Hand) -> None:
        for place, (name, bot) in enumerate(zip(self._names, self._bots, strict=True), 1):
            if listens(bot):
                view = hand.view((self._seat + place) % hand.players)
                try:
                    tell_end(bot, view, hand.seed, hand.number)
                except FAILURES as error:
                    raise failure(name, hand.seed, hand.number, error) from error
