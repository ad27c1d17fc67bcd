import copy
import ctypes
import pickle
import random
import shlex
import subprocess
import sys
import tracemalloc
from functools import partial

import numpy as np
import pytest
from support import random_rules

from stud8 import Action, BotError, Hand, Rake, Rules, Stud8Error, simulate
from stud8.bots import NativeBot, load
from stud8.rl import VectorEnv, encode, gym_env, gym_vector_env

gymnasium = pytest.importorskip("gymnasium")
check_env = pytest.importorskip("gymnasium.utils.env_checker").check_env

Act = ctypes.CFUNCTYPE(ctypes.c_int, ctypes.c_void_p, ctypes.c_void_p, ctypes.c_uint64)


def rewards_of(env, policy, hands):
    """`policy` takes the view. Each observation and mask must be that view's."""
    rewards = []
    for _ in range(hands):
        (observation, info), is_over = env.reset(), False
        while True:
            view = env.hand().view(info["seat"])
            assert (observation == encode(view)).all()
            assert tuple(np.flatnonzero(env.action_masks())) == view.legal_actions
            assert (info["action_mask"] == env.action_masks()).all()
            assert is_over == view.is_over
            if is_over:
                break
            observation, reward, is_over, truncated, info = env.step(policy(view))
            assert (truncated, info["illegal"]) == (False, False)
            assert is_over or reward == 0
        rewards.append(reward)
    return rewards


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("bots", [["tight"], ["tight", "random"], ["random"] * 7])
def test_it_passes_gymnasiums_own_checks(bots):
    check_env(gym_env(bots))


def test_its_hands_are_those_of_a_match_with_the_learner_first():
    def mixer(view):
        return {action: 1 / len(view.legal_actions) for action in view.legal_actions}

    heard, hands = [], []
    mixer.on_hand_end = lambda view: heard.append((view, view.sample().cards))
    table = {"rules": Rules.named("open-pair"), "stacks": [900, 5000, 300, 2000], "seed": 3}
    bots = ["random", mixer, "shark"]
    simulate(["tight", *bots], 60, on_hand=hands.append, **table)
    rewards = rewards_of(gym_env(bots, **table), load("tight"), 60)
    assert rewards == [hand.payoffs[hand.number % 4] / 400 for hand in hands]
    assert heard[:60] == heard[60:]


def test_it_plays_against_a_program():
    served = f"exec:{shlex.quote(sys.executable)} -m stud8 serve tight"
    with gym_env([served], seed=1) as env:
        rewards = rewards_of(env, load("call"), 10)
    assert rewards == rewards_of(gym_env(["tight"], seed=1), load("call"), 10)


def test_an_illegal_action_is_a_call_and_what_is_no_action_changes_nothing():
    env = gym_env(["call"], seed=1)
    env.reset()
    before = env.hand().actions
    for action, error in [(4, Stud8Error), (-1, Stud8Error), (1.0, TypeError)]:
        with pytest.raises(error, match="the action must be"):
            env.step(action)
    assert env.step(np.array(3))[4]["illegal"]
    assert env.hand().actions[len(before)] == Action.CALL


def test_it_must_be_reset_before_a_hand_after_one_and_after_a_bot_has_failed():
    env = gym_env([lambda view: Action.CALL if view.street == 3 else 1 / 0], seed=5)
    with pytest.raises(Stud8Error, match="call reset"):
        env.step(1)
    env.reset()
    with pytest.raises(BotError, match="hand 0 of seed 5: ZeroDivisionError"):
        list(map(env.step, [1, 1]))
    with pytest.raises(Stud8Error, match="call reset"):
        env.step(1)
    rewards_of(env := gym_env(["call"]), load("call"), 1)
    with pytest.raises(Stud8Error, match="over: call reset"):
        env.step(1)


@pytest.mark.parametrize("make", [gym_env, lambda *a, **options: gym_vector_env(2, *a, **options)])
@pytest.mark.parametrize(
    ("bots", "options", "cause"),
    [
        ([], {}, "1 to 7 bots, not 0"),
        (["call"] * 8, {}, "1 to 7 bots, not 8"),
        ("tight", {}, "must be a sequence"),
        ([None, "tight"], {}, "none of them is None"),
        (["call"], {"stacks": [40, 900]}, "no learner would ever act"),
        (["call"], {"version": 2}, "only version 1"),
    ],
)
def test_an_impossible_table_is_refused(make, bots, options, cause):
    with pytest.raises((Stud8Error, TypeError), match=cause):
        make(bots, **options)


@pytest.mark.parametrize("players", [2, 3, 5, 8])
def test_one_table_of_the_vector_form_steps_as_gymnasiums_own_vector_of_one(players):
    rng = random.Random(players)
    bots = rng.choices(["random", "tight", "call", "shark"], k=players - 1)
    table = {"rules": random_rules(rng), "stacks": rng.sample(range(6, 200), players)}
    ours = gym_vector_env(1, bots, **table)
    theirs = gymnasium.vector.SyncVectorEnv([lambda: gym_env(bots, **table)])
    assert ours.observation_space == theirs.observation_space
    assert ours.action_space == theirs.action_space
    np.testing.assert_equal(ours.reset(seed=1), theirs.reset(seed=1))
    for _ in range(120):
        actions = np.array([rng.randrange(4)])
        (*mine, info), (*expected, expected_info) = ours.step(actions), theirs.step(actions)
        expected[1] = expected[1].astype(np.float32)
        np.testing.assert_equal((mine, info), (expected, info | expected_info))


def test_every_table_plays_its_own_hands_and_moves_its_learner_round():
    stacks, seats = [900, 2000, 5000], [[] for _ in range(6)]
    envs = gym_vector_env(6, ["raise", "call"], stacks=stacks, seed=2)
    envs.reset()
    for _ in range(40):
        observations, rewards, terminated, _, info = envs.step(np.ones(6, np.uint8))
        assert (envs.action_masks() == info["action_mask"]).all()
        for table in np.flatnonzero(terminated):
            hand, seat = envs.hand(table), info["seat"][table]
            twin = Hand(
                Rules(), np.roll(stacks, seat), seed=2, number=table + 6 * len(seats[table])
            )
            while not twin.is_over:
                bot = load("raise" if twin.actor == (seat + 1) % 3 else "call")
                twin.act(bot(twin.view(twin.actor)))
            assert hand.events == twin.events
            assert (observations[table] == encode(twin.view(seat))).all()
            assert rewards[table] == np.float32(twin.payoffs[seat] / 400)
            seats[table].append(seat)
    assert [each[:3] for each in seats] == [[0, 1, 2], [1, 2, 0], [2, 0, 1]] * 2


@pytest.mark.filterwarnings("error")
def test_gymnasiums_vector_wrappers_take_it():
    wrappers = gymnasium.wrappers.vector
    envs = counted = wrappers.RecordEpisodeStatistics(gym_vector_env(8, ["tight", "random"]))
    envs = wrappers.DtypeObservation(wrappers.FlattenObservation(envs), np.float32)
    envs = wrappers.NormalizeObservation(wrappers.NormalizeReward(envs))
    envs.reset(seed=1)
    ends = []
    for _ in range(30):
        _, _, terminated, _, info = envs.step(envs.action_space.sample())
        for table in np.flatnonzero(terminated):
            chips = envs.unwrapped.hand(table).payoffs[info["seat"][table]]
            ends.append(info["episode"]["r"][table] == pytest.approx(chips / 400))
    assert ends == [True] * counted.episode_count != []
    envs.close()
    _, infos = wrappers.DictInfoToList(gym_vector_env(3, ["call"])).reset()
    assert [info["seat"] for info in infos] == [0, 1, 0]


def test_the_vector_form_refuses_what_it_cannot_do_and_steps_no_table():
    with pytest.raises(TypeError, match="gym_env takes any bot"):
        gym_vector_env(2, [lambda view: 1])
    envs = gym_vector_env(2, ["call"], seed=1)
    with pytest.raises(Stud8Error, match="call reset"):
        envs.step([1, 1])
    envs.reset()
    before = envs.hand(0).actions
    with pytest.raises(Stud8Error, match="table 1: the action must be from 0 to 3, not 4"):
        envs.step([1, 4])
    with pytest.raises(Stud8Error, match="all together"):
        envs.reset(options={"reset_mask": np.array([True, False])})
    assert envs.hand(0).actions == before


def test_a_bot_that_fails_is_named_wherever_it_sits():
    rogue = NativeBot(Act(lambda *_: 9), name="rogue")
    envs = gym_vector_env(1, ["call", rogue], seed=1)
    for _ in range(3):
        with pytest.raises(BotError, match="'rogue'"):
            envs.reset(), envs.step([1])


def distinct(observations):
    return len({row.tobytes() for row in observations})


@pytest.mark.parametrize(
    "make", [lambda: gym_env(["tight"], seed=1), lambda: gymnasium.make("stud8-v1")]
)
def test_the_tables_made_from_one_spec_get_different_cards(make):
    envs = gymnasium.make_vec(make().spec, 6, vectorization_mode="sync")
    assert distinct(envs.reset()[0]) == 6
    np.testing.assert_equal(envs.reset(seed=1), envs.reset(seed=1))


def test_no_seed_can_be_given_to_every_table_of_a_vector():
    assert distinct(gymnasium.make_vec("stud8-v1", 6, seed=1).reset()[0]) == 6
    with pytest.raises(TypeError, match="'seed'"):
        gymnasium.make_vec("stud8-v1", 6, vectorization_mode="sync", seed=1)


@pytest.mark.filterwarnings("error")
def test_the_id_makes_one_table_or_the_native_vector():
    made, direct = gymnasium.make("stud8-v1", bots=["tight"] * 2), gym_env(["tight"] * 2)
    np.testing.assert_equal(made.reset(seed=1), direct.reset(seed=1))
    np.testing.assert_equal(made.step(1), direct.step(1))
    made, direct = gymnasium.make_vec("stud8-v1", 5), gym_vector_env(5, ["pro"])
    assert type(made) is type(direct)
    np.testing.assert_equal(made.reset(seed=1), direct.reset(seed=1))
    with pytest.raises(Stud8Error, match="don't render"):
        gymnasium.make_vec("stud8-v1", 5, render_mode="ansi")


@pytest.mark.parametrize(
    "code",
    [
        "import stud8.rl, gymnasium; gymnasium.make('stud8-v1')",
        "import gymnasium; gymnasium.make('stud8.rl:stud8-v1')",
    ],
)
def test_importing_the_package_registers_the_id(code):
    subprocess.run([sys.executable, "-c", code], check=True)


def test_a_spec_comes_back_from_json_with_its_rules():
    env = gym_env(["tight"], rules=Rules.named("open-pair", rake=Rake(5, 300)), stacks=900)
    twin = gymnasium.make(type(env.spec).from_json(env.spec.to_json()))
    np.testing.assert_equal(twin.reset(seed=1), env.reset(seed=1))
    assert twin.unwrapped.hand().rules == env.hand().rules


@pytest.mark.parametrize("make", [gym_env, lambda bots: gym_vector_env(1, bots)])
def test_np_random_seed_repeats_an_unseeded_run(make):
    env = make(["tight"])
    np.testing.assert_equal(env.reset(), env.reset(seed=env.np_random_seed))


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("make", [gym_env, partial(gymnasium.make, "stud8-v1")])
def test_ansi_list_collects_a_frame_for_each_step(make):
    env = make(bots=["call"], render_mode="ansi_list")
    env.reset(seed=1)
    first = str(env.unwrapped.hand())
    env.step(1)
    assert env.render() == [first, str(env.unwrapped.hand())]
    assert env.render() == []


CLONES = [copy.copy, copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))]


@pytest.mark.parametrize("clone", CLONES)
def test_a_copy_plays_on_alike_and_by_itself(clone, tmp_path):
    (file := tmp_path / "mine.py").write_text("bot = lambda view: view.legal_actions[-1]")
    env = gym_env(["random", load("pro"), f"{file}:bot"], seed=1)
    env.reset()
    twin, before = clone(env), env.hand().actions
    steps = [twin.step(1), twin.reset()]
    assert env.hand().actions == before
    np.testing.assert_equal([env.step(1), env.reset()], steps)


def test_a_copy_starts_its_own_program():
    with gym_env([f"exec:{shlex.quote(sys.executable)} -m stud8 serve tight"], seed=1) as env:
        with copy.deepcopy(env) as twin:
            rewards = rewards_of(twin, load("call"), 3)
        assert rewards_of(env, load("call"), 3) == rewards


@pytest.mark.parametrize("clone", CLONES)
def test_copies_of_a_table_that_has_no_seed_yet_get_different_cards(clone):
    env = gym_env(["call"] * 3)
    assert distinct(clone(env).reset()[0] for _ in range(4)) == 4


def test_the_vector_action_space_samples_every_legal_action_and_no_other():
    envs = gym_vector_env(300, ["random"], seed=1)
    envs.action_space.seed(1)
    _, info = envs.reset()
    for _ in range(5):
        mask = info["action_mask"]
        for given in (tuple(mask), envs.action_masks(), mask):
            actions = envs.action_space.sample(given)
            assert envs.action_space.contains(actions)
            assert (mask[range(300), actions] == mask.any(axis=1)).all()
            assert set(actions) >= {1, 2}
        *_, info = envs.step(actions)
        assert not info["illegal"].any()
    with pytest.raises(Stud8Error, match=r"shape \(300, 4\)"):
        envs.action_space.sample(mask[0])


def test_the_spaces_of_many_tables_take_little_memory_beside_the_tables():
    def peak(make):
        make(1)
        tracemalloc.start()
        try:
            make(2**16)
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    native = peak(lambda n: VectorEnv(n, bots=[None, "call"]))
    assert peak(lambda n: gym_vector_env(n, ["call"])) < native + 100 * 2**16
    envs = gym_vector_env(3, ["call"])
    batch_space = gymnasium.vector.utils.batch_space
    assert envs.observation_space == batch_space(envs.single_observation_space, 3)
    assert envs.observation_space.contains(envs.reset()[0])
    assert envs.observation_space.contains(envs.observation_space.sample())


def test_without_gymnasium_the_rest_works_and_the_error_says_what_to_install():
    code = (
        "import sys; sys.modules['gymnasium'] = None\n"
        "import stud8.rl; print(stud8.rl.VectorEnv(2).n); stud8.rl.gym_env(['call'])"
    )
    run = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert run.stdout == "2\n"
    assert "rl extra, or run: pip install gymnasium" in run.stderr
