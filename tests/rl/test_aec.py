import copy
import pickle
import sys

import numpy as np
import pytest

from stud8 import Action, Hand, IllegalActionError, Rules, Stud8Error
from stud8.rl import aec_env, encode

checks = pytest.importorskip("pettingzoo.test")


def started(**options):
    env = aec_env(**options)
    env.reset(seed=1)
    return env


# PettingZoo warns of a dict as an observation in every game but its own, which it lists by name.
@pytest.mark.filterwarnings(
    "error", "ignore:Observation is not a NumPy", "ignore:Observation space"
)
@pytest.mark.parametrize("players", [2, 3, 8])
def test_it_passes_pettingzoos_own_tests(players):
    checks.api_test(aec_env(players=players, seed=1), num_cycles=100)
    checks.seed_test(lambda: aec_env(players=players), num_cycles=100)
    checks.render_test(lambda render_mode: aec_env(players=players, render_mode=render_mode))


@pytest.mark.parametrize("players", [2, 3, 8])
def test_it_agrees_step_for_step_with_hand(players):
    rules, stacks = Rules.named("open-pair"), [300 + 900 * seat for seat in range(players)]
    env = aec_env(players=players, rules=rules, stacks=stacks, seed=5)
    rng = np.random.default_rng(players)
    for number in range(40):
        env.reset()
        hand, rewards = Hand(rules, stacks, seed=5, number=number), {}
        for agent in env.agent_iter():
            seen, reward, terminated, truncated, _ = env.last()
            view = hand.view(int(agent.removeprefix("player_")))
            assert env.observation_space(agent).contains(seen)
            assert (seen["observation"] == encode(view)).all()
            assert tuple(np.flatnonzero(seen["action_mask"])) == view.legal_actions
            assert (terminated, truncated) == (hand.is_over, False)
            if terminated:
                rewards[view.seat] = reward
                env.step(None)
            else:
                assert (view.seat, reward) == (hand.actor, 0)
                action = rng.choice(view.legal_actions)
                hand.act(action)
                env.step(action)
        assert rewards == {seat: chips / 400 for seat, chips in enumerate(hand.payoffs)}


def test_only_the_agent_to_act_has_legal_actions():
    env = started(players=3)
    masks = {agent: env.observe(agent)["action_mask"].tolist() for agent in env.agents}
    assert masks.pop(env.agent_selection) == [0, 1, 1, 0]
    assert list(masks.values()) == [[0, 0, 0, 0]] * 2


@pytest.mark.parametrize(
    ("action", "error"), [(0, IllegalActionError), (4, IllegalActionError), (None, TypeError)]
)
def test_an_illegal_action_raises_and_changes_nothing(action, error):
    env = started()
    with pytest.raises(error):
        env.step(action)
    assert (env.hand().actions, env.agent_selection) == ((), started().agent_selection)
    assert not any(env.terminations.values())


def test_it_renders_the_table_as_text(capsys):
    table = str(Hand(Rules(), [20_000] * 2, seed=1))
    assert started(render_mode="ansi").render() == table
    assert capsys.readouterr().out == ""
    started(render_mode="human")
    assert capsys.readouterr().out == f"{table}\n\n"
    with pytest.warns(UserWarning, match="no render_mode"):
        started().render()


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_a_copy_plays_on_by_itself(clone):
    env = started()
    env.step(Action.RAISE)
    twin = clone(env)
    twin.step(Action.CALL)
    assert (env.hand().actions, twin.hand().actions) == ((2,), (2, 1))


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"players": 1}, "players must be from 2 to 8"),
        ({"stacks": 40}, "no learner would ever act"),
        ({"render_mode": "rgb_array"}, "render_mode must be"),
        ({"version": 2}, "only version 1"),
    ],
)
def test_an_impossible_environment_is_refused(options, cause):
    with pytest.raises(Stud8Error, match=cause):
        aec_env(**options)


def test_an_unknown_agent_or_an_undealt_hand_is_refused():
    with pytest.raises(Stud8Error, match="no agent 'player_2'"):
        started().observe("player_2")
    with pytest.raises(Stud8Error, match=r"call reset\(\) first"):
        aec_env().hand()


def test_without_pettingzoo_the_error_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "pettingzoo", None)
    monkeypatch.delitem(sys.modules, "stud8.rl.pettingzoo_env", raising=False)
    with pytest.raises(ImportError, match="rl extra, or run: pip install pettingzoo"):
        aec_env()
