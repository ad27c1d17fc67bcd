from concurrent.futures import ProcessPoolExecutor

import numpy as np
import pytest
from support import dealt, play

from stud8 import Action, BotError, Hand, Rules, Stud8Error, infer, play_hand, simulate
from stud8.bots import BatchBot, action_values
from stud8.rl import VectorEnv, encode, layout

WEIGHTS = np.random.default_rng(1).integers(0, 9, (layout().itemsize, 4))


def network(observations, masks):
    """In integers, so that it answers a row alike in any batch."""
    odds = (1 + observations @ WEIGHTS % 7) * masks
    return odds / odds.sum(axis=1, keepdims=True)


def one_at_a_time(view):
    mask = [action in view.legal_actions for action in Action]
    return network(encode([view]), np.array([mask]))[0]


def recording(sizes):
    def bot(observations, masks):
        sizes.append(len(masks))
        return np.ones(len(masks), int)

    return bot


@pytest.mark.parametrize("duplicate", [False, True])
def test_a_seeded_result_does_not_depend_on_the_batch_size(duplicate):
    def rows(size):
        bot = BatchBot(network, batch_size=size)
        bots = [bot, "pro", bot, lambda view: Action.CALL, BatchBot(network)]
        return simulate(bots, 400, seed=1, duplicate=duplicate, rows=True).rows["net"].tolist()

    assert rows(1) == rows(7) == rows(4096)


def test_action_values_do_not_depend_on_the_batch_size():
    view = play(dealt("Qs Qd 2c", "Ah 7d Kc"), "cr").view(0)
    bots = [BatchBot(network, batch_size=size) for size in (3, 4096)]
    assert action_values(view, policy=bots[0], seed=1) == action_values(
        view, policy=bots[1], seed=1
    )


def test_it_wins_what_the_same_policy_does_as_a_python_bot():
    ours, theirs = (
        simulate([bot, "call"], 6000, seed=1)[0] for bot in (BatchBot(network), one_at_a_time)
    )
    assert ours.big_bets_per_100 == pytest.approx(theirs.big_bets_per_100, abs=2 * ours.ci95)


def test_it_plays_the_same_on_an_executor_and_in_play_hand():
    bots, hands = [BatchBot(network), "tight"], []
    local = simulate(bots, 3000, seed=1, on_hand=hands.append)
    with ProcessPoolExecutor(2) as pool:
        assert simulate(bots, 3000, seed=1, executor=pool) == local
    assert play_hand(bots, 2345, seed=1).moves == hands[2345].moves


def test_it_is_given_what_an_environment_gives():
    given = []
    bot = BatchBot(lambda *arrays: given.append(arrays) or np.ones(len(arrays[1]), int))
    simulate([bot, bot], 50, seed=1)
    step = VectorEnv(50, seed=1).reset()
    for ours, theirs in zip(given[0], (step.observation, step.mask), strict=True):
        assert ours.dtype == theirs.dtype
        assert sorted(ours.tolist()) == sorted(theirs.tolist())


@pytest.mark.parametrize(
    "work",
    [
        lambda bot: simulate([bot, "call"], 20_000),
        lambda bot: action_values(dealt("As 2s 3s", "Kd Kh Qc").view(0), policy=bot),
        lambda bot: infer(play(dealt("As 2s 3s", "Kd Kh Qc"), "cc").view(0), 1, bot),
    ],
    ids=["simulate", "action_values", "infer"],
)
def test_calls_are_large_and_within_the_batch_size(work):
    sizes = []
    work(BatchBot(recording(sizes), batch_size=500))
    assert max(sizes) == 500
    assert np.mean(sizes) > 300


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        (lambda masks: np.ones(len(masks) + 1, int), r"shape \(11,\), and not .* shape \(10,\)"),
        (lambda masks: np.ones(len(masks)), "float64 of shape"),
        (lambda masks: masks[:, :3], r"shape \(10, 3\)"),
        (lambda masks: None, "returned None"),
        (lambda masks: masks * np.nan, "is nan"),
        (lambda masks: masks * 3.0, "add up to 6"),
        (lambda masks: np.full(len(masks), 3), "chose RAISE_BIG, which is illegal"),
        (lambda masks: np.full(len(masks), -1), "chose -1"),
        (lambda masks: np.full(masks.shape, 0.25), "FOLD has probability 0.25 but is illegal"),
        (lambda masks: 1 / 0, "ZeroDivisionError"),
    ],
)
def test_a_bad_answer_is_a_bot_error(answer, cause):
    bot = BatchBot(lambda observations, masks: answer(masks), name="net")
    with pytest.raises(BotError, match=f"'net' failed in hand 0 of seed 1: .*{cause}"):
        simulate([bot, bot], 10, seed=1)


def test_the_error_names_the_hand_of_the_bad_row():
    def fails_with_the_ace_of_spades(observations, masks):
        return np.where(observations[:, 51], 9, 1)

    with pytest.raises(BotError) as caught:
        simulate([BatchBot(fails_with_the_ace_of_spades), "call"], 1000, seed=1)
    number = caught.value.number
    assert 51 in play_hand(["call", "call"], number, seed=1).cards[number % 2][:3]


def test_bad_arguments_are_named():
    with pytest.raises(TypeError, match="callable"):
        BatchBot("net")
    with pytest.raises(Stud8Error, match="batch_size"):
        BatchBot(network, batch_size=0)
    hand = Hand(Rules(), [900, 900], seed=1)
    with pytest.raises(Stud8Error, match="not the turn"):
        BatchBot(network)(hand.view(1 - hand.actor))


def test_encode_takes_many_views():
    views = [Hand(Rules(), [900, 900], seed=seed).view(0) for seed in range(3)]
    assert encode(views).tolist() == [encode(view).tolist() for view in views]
    assert encode([]).shape == (0, layout().itemsize)
