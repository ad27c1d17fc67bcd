"""The engine as an OpenSpiel game. Importing this module registers it as "stud8"."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import fields
from typing import Any

import numpy as np
import pyspiel
from open_spiel.python.policy import Policy

from stud8.arguments import brief, integer
from stud8.cards.text import Card, card_mask
from stud8.engine.hand import Hand
from stud8.engine.inputs import Stacks, rules_or_default, stacks_or_default
from stud8.engine.view import View
from stud8.errors import Stud8Error
from stud8.limits import MAX_PLAYERS, MIN_PLAYERS, most_moves
from stud8.policy.loading import BotLike, load, policies
from stud8.rules.config import Action, Rules

_DECK = 52
_TYPE = pyspiel.GameType(
    short_name="stud8",
    long_name="Seven Card Stud Hi/Lo",
    dynamics=pyspiel.GameType.Dynamics.SEQUENTIAL,
    chance_mode=pyspiel.GameType.ChanceMode.EXPLICIT_STOCHASTIC,
    information=pyspiel.GameType.Information.IMPERFECT_INFORMATION,
    utility=pyspiel.GameType.Utility.ZERO_SUM,
    reward_model=pyspiel.GameType.RewardModel.TERMINAL,
    max_num_players=MAX_PLAYERS,
    min_num_players=MIN_PLAYERS,
    provides_information_state_string=True,
    provides_information_state_tensor=True,
    provides_observation_string=True,
    provides_observation_tensor=True,
    parameter_specification={"players": 2, "stacks": "", "rules": ""},
)


class Game(pyspiel.Game):  # type: ignore[misc]
    """`stacks` is like "100 80", and `rules` like "ante:2 bring_in:3". Returns are in big bets."""

    def __init__(self, params: dict[str, Any] | None = None) -> None:
        params = {**_TYPE.parameter_specification, **(params or {})}
        players = integer("players", params["players"], MIN_PLAYERS, MAX_PLAYERS)
        self.rules, stacks = _rules_in(params["rules"]), params["stacks"].split()
        self.stacks = stacks_or_default([*map(_value, stacks)] or None, players, self.rules)
        info = pyspiel.GameInfo(
            num_distinct_actions=len(Action),
            max_chance_outcomes=_DECK,
            num_players=players,
            min_utility=-max(self.stacks) / self.rules.big_bet,
            max_utility=sum(self.stacks) / self.rules.big_bet,
            utility_sum=0.0,
            max_game_length=most_moves(players, self.rules.cap),
        )
        super().__init__(_TYPE, info, params)

    def new_initial_state(self) -> State:
        return State(self)

    def max_chance_nodes_in_history(self) -> int:
        return _DECK

    def make_py_observer(self, iig_obs_type: Any = None, params: Any = None) -> Observer:
        private = getattr(iig_obs_type, "private_info", pyspiel.PrivateInfoType.SINGLE_PLAYER)
        public = getattr(iig_obs_type, "public_info", True)
        if params or not public or private != pyspiel.PrivateInfoType.SINGLE_PLAYER:
            raise Stud8Error("the only observation is what one player sees, with no parameters")
        return Observer(self.num_players(), self.max_game_length())

    def state_of(self, hand: Hand) -> State:
        """The state that has this hand's cards and actions."""
        if (hand.rules, hand.starting_stacks) != (self.rules, self.stacks):
            raise Stud8Error(
                f"the game has {self.rules} and stacks {self.stacks}, "
                f"but the hand has {hand.rules} and stacks {hand.starting_stacks}"
            )
        state, actions = State(self), list(hand.actions)
        while state.is_chance_node() or actions:
            if not state.is_chance_node():
                state.apply_action(int(actions.pop(0)))
                continue
            seat = state.owed()
            card = hand.community if seat is None else hand.cards[seat][len(state.cards[seat])]
            if card is None:
                raise Stud8Error("a state needs every card, and this hand has an unknown one")
            state.apply_action(int(card))
        return state

    def policy(self, bot: BotLike) -> BotPolicy:
        """A stud8 bot as an OpenSpiel policy."""
        return BotPolicy(self, bot)

    def bot(self, policy: Policy | pyspiel.Policy | pyspiel.Bot) -> Callable[[View], Any]:
        """An OpenSpiel policy or bot as a stud8 bot, for tables with these rules and stacks."""

        def open_spiel(view: View) -> Action | dict[Action, float]:
            state = self.state_of(view.sample(seed=0))  # with hidden cards that tell nothing
            if isinstance(policy, pyspiel.Bot):
                return Action(policy.step(state))
            return {Action(a): float(p) for a, p in policy.action_probabilities(state).items()}

        return open_spiel


class State(pyspiel.State):  # type: ignore[misc]
    """A `Hand`, in which each card that the engine deals is a stand-in until chance replaces it."""

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self.hand = Hand(game.rules, game.stacks, seed=0)
        self.cards: list[list[int]] = [[] for _ in game.stacks]
        self.community: int | None = None

    def _waiting(self) -> list[int]:
        """The seats that hold a stand-in."""
        shared = self.hand.community
        return [
            seat
            for seat, held in enumerate(self.hand.cards)
            if sum(card != shared for card in held) > len(self.cards[seat])
        ]

    def owed(self) -> int | None:
        """The seat that gets chance's next card, or None for the community card."""
        return min(self._waiting(), key=lambda seat: len(self.cards[seat]), default=None)

    def current_player(self) -> Any:
        if self._waiting() or (self.community is None and self.hand.community is not None):
            return pyspiel.PlayerId.CHANCE
        return pyspiel.PlayerId.TERMINAL if self.hand.is_over else self.hand.actor

    def is_terminal(self) -> bool:
        return bool(self.current_player() == pyspiel.PlayerId.TERMINAL)

    def chance_outcomes(self) -> list[tuple[int, float]]:
        left = sorted(set(range(_DECK)).difference(*self.cards, [self.community]))
        return [(card, 1 / len(left)) for card in left]

    def _legal_actions(self, player: int) -> list[int]:
        return [int(action) for action in self.hand.legal_actions]

    def _apply_action(self, action: int) -> None:
        if not self.is_chance_node():
            self.hand.act(action)
            return
        cards, community, seat = [[*held] for held in self.cards], self.community, self.owed()
        if seat is None:
            community = action
        else:
            cards[seat].append(action)
        old = self.hand
        hand = Hand(old.rules, old.starting_stacks, seed=0, cards=cards, community=community)
        for earlier in old.actions:
            hand.act(earlier)
        self.hand, self.cards, self.community = hand, cards, community

    def _action_to_string(self, player: int, action: int) -> str:
        return str(Card(action)) if player == pyspiel.PlayerId.CHANCE else Action(action).name

    def returns(self) -> list[float]:
        if not self.is_terminal():
            return [0.0] * self.hand.players
        return [chips / self.hand.rules.big_bet for chips in self.hand.payoffs]

    def seen_by(self, player: int) -> list[list[int]]:
        """The player's own cards, each seat's board, and the community card: no stand-ins."""
        boards = zip(self.hand.view(player).boards, self.cards, strict=True)
        return [
            self.cards[player],
            *([card for card in held if card in board] for board, held in boards),
            [] if self.community is None else [self.community],
        ]

    def resample_from_infostate(self, player: int, sampler: Callable[[], float]) -> State:
        if self.is_chance_node():
            raise Stud8Error("a state can't be resampled in the middle of a deal")
        hand = self.hand.view(player).sample(seed=int(sampler() * 2**53))
        state: State = self.get_game().state_of(hand)
        return state

    def __str__(self) -> str:
        return _text([*self.cards, [] if self.community is None else [self.community]], self.hand)


class Observer:
    """All that a player has seen, in order. It is the observation and the information state."""

    def __init__(self, players: int, moves: int) -> None:
        shapes = {
            "seat": (1, players),
            "cards": (7, _DECK),
            **{f"board_{seat}": (4, _DECK) for seat in range(players)},
            "community": (1, _DECK),
            "actions": (moves, len(Action)),
        }
        ends = np.cumsum([rows * columns for rows, columns in shapes.values()])
        self.tensor = np.zeros(ends[-1], np.float32)
        parts = zip(shapes.items(), np.split(self.tensor, ends[:-1]), strict=True)
        self.dict = {name: part.reshape(shape) for (name, shape), part in parts}

    def set_from(self, state: State, player: int) -> None:
        self.tensor.fill(0)
        seen = [[player], *state.seen_by(player), [*map(int, state.hand.actions)]]
        for part, values in zip(self.dict.values(), seen, strict=True):
            part[range(len(values)), values] = 1

    def string_from(self, state: State, player: int) -> str:
        return f"{player} | {_text(state.seen_by(player), state.hand)}"


class BotPolicy(Policy):  # type: ignore[misc]
    def __init__(self, game: Game, bot: BotLike) -> None:
        super().__init__(game, list(range(game.num_players())))
        with policies([load(bot)]) as (self._policy,):  # a bot that is loaded outlives this
            pass

    def action_probabilities(self, state: State, player_id: int | None = None) -> dict[int, float]:
        if state.current_player() < 0 or player_id not in (None, state.current_player()):
            return {}
        view = state.hand.view(state.current_player())
        own = state.cards[view.seat]
        holes, down = own[:2], own[:2] + own[6:]
        mixes = self._policy.mixes(view, np.array([card_mask(down)], np.uint64))
        last, first = sorted(down).index(down[-1]), holes[0] > holes[1]
        mix = mixes[last % mixes.shape[0], first % mixes.shape[1], 0].astype(float)
        return {int(action): float(mix[action] / mix.sum()) for action in view.legal_actions}


def _text(groups: list[list[int]], hand: Hand) -> str:
    cards = (" ".join(str(Card(card)) for card in group) for group in groups)
    return " | ".join([*cards, "".join("fcrR"[action] for action in hand.actions)])


def _value(text: str) -> Any:
    return int(text) if text.isdecimal() else {"True": True, "False": False}.get(text, text)


def _rules_in(text: str) -> Rules:
    given = {name: _value(value) for name, _, value in (w.partition(":") for w in text.split())}
    if "rake" in given:
        raise Stud8Error("the OpenSpiel game is zero-sum, so its rules can't have a rake")
    if unknown := given.keys() - {field.name for field in fields(Rules)}:
        raise Stud8Error(f"there is no rule {brief(min(unknown))}: write them as 'ante:2 cap:3'")
    return Rules(**given)


def game_of(players: int, rules: Rules | None, stacks: Stacks) -> Game:
    players, rules = integer("players", players, MIN_PLAYERS, MAX_PLAYERS), rules_or_default(rules)
    values = {field.name: getattr(rules, field.name) for field in fields(rules)}
    words = " ".join(f"{name}:{value}" for name, value in values.items() if value is not None)
    chips = " ".join(map(str, stacks_or_default(stacks, players, rules)))
    return Game({"players": players, "rules": words, "stacks": chips})


pyspiel.register_game(_TYPE, Game)
