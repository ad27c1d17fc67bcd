"""One learner against bots of any kind, as a Gymnasium environment."""

from collections.abc import Iterable
from contextlib import ExitStack
from typing import Any

import numpy as np
from gymnasium import Env, spaces
from gymnasium.envs.registration import EnvSpec
from numpy.typing import NDArray

from stud8.arguments import integer, seed_or_entropy
from stud8.engine.hand import Hand
from stud8.engine.inputs import Stacks
from stud8.errors import Stud8Error
from stud8.policy.calling import FAILURES, decide, failure, listens, name_of, tell_end
from stud8.policy.loading import Bot, loaded
from stud8.rl.observation import encode, highest_values
from stud8.rl.rendering import RENDER_MODES, checked_render_mode, render
from stud8.rl.seating import checked_rivals, checked_table
from stud8.rules.config import Action, Rules

Observation = NDArray[np.uint8]
Info = dict[str, Any]


class GymEnv(Env[Observation, np.int64]):
    metadata = {"render_modes": RENDER_MODES, "render_fps": 1}  # noqa: RUF012

    def __init__(
        self,
        bots: Iterable[str | Bot],
        rules: Rules | None,
        seed: int | None,
        stacks: Stacks,
        render_mode: str | None,
        version: int,
    ) -> None:
        given = checked_rivals(bots)
        self._rules, self._stacks = checked_table(1 + len(given), rules, stacks, [0])
        self._seed, self._number, self._version = seed_or_entropy(seed), 0, version
        self._hand: Hand | None = None
        self._seat = 0
        self.render_mode = checked_render_mode(render_mode)
        self.action_space = spaces.Discrete(len(Action))
        self.observation_space = spaces.Box(0, highest_values(version), dtype=np.uint8)
        if all(isinstance(bot, str) for bot in given):  # Gymnasium copies a spec, and so its bots
            options: Info = {"bots": given, "rules": rules, "seed": seed, "stacks": self._stacks}
            options |= {"render_mode": render_mode, "version": version}
            self.spec = EnvSpec("stud8-v1", "stud8.rl:gym_env", kwargs=options)
        self._started = ExitStack()
        self._bots = self._started.enter_context(loaded(given))
        self._names = [bot if isinstance(bot, str) else name_of(bot) for bot in given]

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, Info]:
        """Deals the next hand, or with `seed` the first hand of that seed."""
        if seed is not None:
            seed = seed_or_entropy(seed)
            self._seed, self._number = seed, 0
        super().reset(seed=seed)
        number, players = self._number, len(self._stacks)
        self._number, self._seat = number + 1, number % players
        stacks = [self._stacks[(seat - number) % players] for seat in range(players)]
        return self._play_on(Hand(self._rules, stacks, seed=self._seed, number=number))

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

    def hand(self) -> Hand:
        """A copy of the hand in progress, hidden cards and all."""
        return self._dealt().copy()

    def render(self) -> Any:
        return render(self._dealt(), self.render_mode)

    def close(self) -> None:
        """Ends the programs that it started."""
        self._started.close()

    def _dealt(self) -> Hand:
        if self._hand is None:
            raise Stud8Error("no hand is in progress: call reset() first")
        return self._hand

    def _play_on(self, hand: Hand) -> tuple[Observation, Info]:
        """Lets the bots play up to the learner's turn. If one fails, the hand is dropped."""
        self._hand, players = None, hand.players
        while (seat := hand.actor) not in (None, self._seat):
            bot = (seat - self._seat) % players - 1
            hand.act(decide(self._bots[bot], hand, self._names[bot]))
        if hand.is_over:
            self._tell_listeners(hand)
        self._hand = hand
        if self.render_mode == "human":
            self.render()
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
