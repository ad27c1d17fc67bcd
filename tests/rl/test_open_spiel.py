import random
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import stud8
from stud8.rl import open_spiel_game
from stud8.strategy import load

pyspiel = pytest.importorskip("pyspiel")


@pytest.mark.parametrize("players", [2, 3, 8])
@pytest.mark.parametrize("is_short", [False, True])
def test_passes_open_spiels_own_checks(players, is_short):
    rules = stud8.Rules.named("open-pair", cap=8) if is_short else None
    stacks = [30 + 350 * seat for seat in range(players)] if is_short else None
    game = open_spiel_game(players, rules=rules, stacks=stacks)
    pyspiel.random_sim_test(game, num_sims=16 // players, serialize=True, verbose=False)


@pytest.mark.parametrize("players", [2, 8])
def test_a_line_of_raises_fits_the_tensor_and_the_stated_length(players):
    game = open_spiel_game(players, rules=stud8.Rules(cap=8))
    hand = stud8.play_hand(["raise"] * players, rules=game.rules, seed=1)
    assert len(hand.actions) <= game.max_game_length()
    seen = game.state_of(hand).information_state_tensor(0)
    assert sum(seen[-4 * game.max_game_length() :]) == len(hand.actions)


def test_loads_by_name_with_rules_and_stacks():
    game = open_spiel_game(3, rules=stud8.Rules(ante=2), stacks=[30, 40, 50])
    again = pyspiel.load_game(str(game))
    assert (again.rules, again.stacks) == (stud8.Rules(ante=2), (30, 40, 50))


@pytest.mark.parametrize("players", [2, 3, 8])
def test_pays_as_a_hand_does_on_the_same_cards(players):
    game = open_spiel_game(players)
    hand = stud8.Hand(game.rules, game.stacks, seed=players)
    while not hand.is_over:
        hand.act(stud8.Action.CALL)
    state = game.state_of(hand)
    assert state.returns() == [chips / game.rules.big_bet for chips in hand.payoffs]
    assert (state.community is not None) == (players == 8)


def test_an_information_state_has_every_seen_card_and_no_hidden_one():
    game, rng = open_spiel_game(3), random.Random(1)
    hand = stud8.Hand(game.rules, game.stacks, seed=1)
    while not hand.is_over:
        state = game.state_of(hand)
        other = state.resample_from_infostate(0, rng.random)
        assert other.cards != state.cards
        assert other.information_state_string(0) == state.information_state_string(0)
        assert other.information_state_tensor(0) == state.information_state_tensor(0)
        seen = {*hand.cards[0], *hand.cards[1][2:6], *hand.cards[2][2:6]}
        assert set().union(*state.seen_by(0)) == seen
        folds = hand.actor == 2 and hand.to_call and stud8.Action.FOLD in hand.legal_actions
        hand.act(stud8.Action.FOLD if folds else stud8.Action.CALL)


def by_the_order_of_its_cards(view):
    cards = view.cards
    is_rising = cards[0] < cards[1] and (len(cards) < 7 or cards[6] > cards[0])
    return {stud8.Action.CALL: 1} if is_rising else dict.fromkeys(view.legal_actions[-1:], 1)


@pytest.mark.parametrize(
    ("bot", "mix"), [("pro", load().probabilities), (by_the_order_of_its_cards,) * 2]
)
def test_a_bot_plays_the_same_as_a_policy_and_back(bot, mix):
    game = open_spiel_game(3)
    back = game.bot(game.policy(bot))
    for number in range(8):
        hand = stud8.Hand(game.rules, game.stacks, seed=1, number=number)
        while not hand.is_over:
            view = hand.view(hand.actor)
            assert back(view) == pytest.approx(dict.fromkeys(view.legal_actions, 0) | mix(view))
            hand.act(stud8.Action.CALL)


@pytest.mark.parametrize("bot", ["tight", "shark", "expert"])
def test_any_built_in_bot_is_a_policy(bot):
    game = open_spiel_game()
    result = stud8.simulate([game.bot(game.policy(bot)), "call"], 3, seed=1)
    assert result.decisions >= 6


def test_what_open_spiels_cfr_learns_can_be_seated():
    from open_spiel.python.algorithms.outcome_sampling_mccfr import OutcomeSamplingSolver

    np.random.seed(1)
    solver = OutcomeSamplingSolver(game := open_spiel_game())
    for _ in range(10):
        solver.iteration()
    assert stud8.simulate([game.bot(solver.average_policy()), "pro"], 20, seed=1).hands == 20


def test_the_example_plays_pro():
    example = Path(__file__).parents[2] / "examples/open_spiel_search.py"
    assert "\npro " in subprocess.check_output([sys.executable, example, "2"], text=True)


@pytest.mark.parametrize(
    ("parameters", "cause"),
    [
        ({"players": 9}, "players"),
        ({"stacks": "10 20 30"}, "2 players but 3 stacks"),
        ({"rules": "antes:2"}, "no rule 'antes'"),
        ({"rules": "bring_in:900"}, "impossible stakes"),
    ],
)
def test_bad_parameters_are_named(parameters, cause):
    open_spiel_game()
    with pytest.raises(stud8.Stud8Error, match=cause):
        pyspiel.load_game("stud8", parameters)


def test_a_rake_is_refused():
    with pytest.raises(stud8.Stud8Error, match="zero-sum"):
        open_spiel_game(rules=stud8.Rules(rake=stud8.Rake(5)))
