"""A `Hand` as a PettingZoo environment, in the conventions of its classic card games."""

from typing import Any

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv
from pettingzoo.utils import OrderEnforcingWrapper

from stud8.arguments import brief, integer
from stud8.engine.hand import Hand
from stud8.engine.inputs import Stacks
from stud8.errors import Stud8Error
from stud8.limits import MAX_PLAYERS, MIN_PLAYERS
from stud8.rl.observation import encode, highest_values
from stud8.rl.one_table import OneTable
from stud8.rl.seating import checked_table
from stud8.rules.config import Action, Rules


class StudEnv(OneTable, AECEnv):  # type: ignore[misc]
    """Every agent stays until the hand ends, folded or not, and all terminate together."""

    metadata = OneTable.metadata | {"name": "stud8_v1", "is_parallelizable": False}

    def __init__(
        self,
        players: int,
        rules: Rules | None,
        seed: int | None,
        stacks: Stacks,
        render_mode: str | None,
        version: int,
    ) -> None:
        players = integer("players", players, MIN_PLAYERS, MAX_PLAYERS)
        rules, self._stacks = checked_table(players, rules, stacks, range(players))
        super().__init__(rules, render_mode)
        self._rewind(seed)
        self._version = version
        self.possible_agents = [f"player_{seat}" for seat in range(players)]
        self.action_spaces = {agent: spaces.Discrete(len(Action)) for agent in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, highest_values(version), dtype=np.uint8),
                action_mask=spaces.Box(0, 1, (len(Action),), np.int8),
            )
            for agent in self.possible_agents
        }

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Deals the next hand, or with `seed` the first hand of that seed."""
        self._rewind(seed)
        self.agents = self.possible_agents.copy()
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = self.rewards.copy()
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = self.terminations.copy()
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._skip_agent_selection = None
        self._follow(self._deal(self._stacks))

    def step(self, action: Any) -> None:
        """An illegal action raises `IllegalActionError`, and changes nothing."""
        hand = self._dealt()
        if hand.is_over:
            self._was_dead_step(action)
        else:
            hand.act(action)
            self._follow(hand)

    def observe(self, agent: str) -> dict[str, Any]:
        if agent not in self.possible_agents:
            raise Stud8Error(f"there is no agent {brief(agent)} at this table")
        view = self._dealt().view(self.possible_agents.index(agent))
        legal = view.legal_actions
        return {
            "observation": encode(view, version=self._version),
            "action_mask": np.array([action in legal for action in Action], np.int8),
        }

    def close(self) -> None:
        """There is nothing to release."""

    def _follow(self, hand: Hand) -> None:
        """Gives the turn to the seat to act, or pays everyone if there is none."""
        self.agent_selection = self.agents[hand.actor or 0]
        if hand.is_over:
            for agent, chips in zip(self.agents, hand.payoffs, strict=True):
                self.rewards[agent] = chips / self._rules.big_bet
                self.terminations[agent] = True
            self._accumulate_rewards()
        self._show(hand)


class OrderedEnv(OrderEnforcingWrapper):  # type: ignore[misc]
    """PettingZoo's usual wrapper, whose older versions pass on no method that they don't know."""

    def hand(self) -> Hand:
        """A copy of the hand in progress, hidden cards and all."""
        env: StudEnv = self.env
        return env.hand()

    def __str__(self) -> str:
        return str(self.env)
