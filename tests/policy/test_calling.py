import pickle
import sys

import pytest

import stud8
from stud8 import Action, BotError, play_hand, simulate
from stud8.bots import action_values, load


def nets(bot, seed=1):
    return [each.net for each in simulate([bot, "random"], 200, seed=seed)]


@pytest.mark.parametrize("name", ["random", "shark"])
def test_a_python_bot_that_only_calls_a_built_in_one_gets_its_results(name):
    assert nets(lambda view: load(name)(view)) == nets(name)


@pytest.mark.parametrize(
    "draw",
    [
        lambda view: view.sample().cards,
        lambda view: stud8.equity(view, trials=128, threads=1)[0].equity,
        lambda view: dict(action_values(view, rollouts=20)) if view.legal_actions else None,
        lambda view: stud8.Hand(view.rules, [900, 900]).cards,
        lambda view: simulate(["random", "random"], 20, threads=1)[0].net,
    ],
)
def test_whatever_a_bot_leaves_unseeded_repeats_with_the_run(draw):
    def drawn(seed):
        def bot(view):
            values.extend([draw(view), draw(view)])
            return Action.CALL

        values, bot.on_hand_end = [], bot
        simulate([bot, "call"], 3, seed=seed)
        return values

    first = drawn(1)
    assert first == drawn(1) != drawn(2)
    assert first[::2] != first[1::2]


def test_a_bots_mix_is_drawn_apart_from_its_own_draws():
    def bot(view):
        if view.moves:
            return Action.CALL
        advice.append(load("random")(view))
        return [0, 0.5, 0.5, 0]

    advice, hands = [], []
    simulate([bot, bot], 100, seed=1, on_hand=hands.append)
    assert len({(own, hand.actions[0]) for own, hand in zip(advice, hands, strict=True)}) == 4


def test_after_a_run_that_failed_the_unseeded_is_fresh_again():
    def seed_after_failure():
        with pytest.raises(BotError):
            simulate([lambda view: 1 / 0, "call"], 1, seed=1)
        return stud8.Hand(stud8.Rules(), [900, 900]).seed

    assert seed_after_failure() != seed_after_failure()


def test_a_bot_error_holds_what_it_takes_to_play_the_hand_again():
    def fussy(view):
        return sys.exit(0) if view.cards[0] == stud8.Card("As") else Action.CALL

    with pytest.raises(BotError, match=r"it called sys.exit\(0\)") as caught:
        simulate([fussy, "call"], 1000, seed=1)
    error = pickle.loads(pickle.dumps(caught.value))
    assert (error.bot, error.seed) == ("fussy", 1)
    with pytest.raises(BotError, match=f"hand {error.number} of"):
        play_hand([fussy, "call"], error.number, seed=error.seed)


def test_a_bot_that_exits_at_the_end_of_a_hand_has_failed_too():
    def bot(view):
        return Action.CALL

    bot.on_hand_end = lambda view: sys.exit()
    with pytest.raises(BotError, match=r"hand 0 .* it called sys.exit\(\)"):
        simulate([bot, "call"], 10)
