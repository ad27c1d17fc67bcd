import random

import pytest

import stud8
from stud8.rl import open_spiel_game

pyspiel = pytest.importorskip("pyspiel")


@pytest.mark.parametrize("players", [2, 3, 8])
def test_passes_open_spiels_own_checks(players):
    pyspiel.random_sim_test(open_spiel_game(players), num_sims=1, serialize=True, verbose=False)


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


def test_a_bot_plays_the_same_as_a_policy_and_back():
    game = open_spiel_game()
    hand = stud8.Hand(game.rules, game.stacks, seed=1)
    mix = game.bot(game.policy("raise"))(hand.view(hand.actor))
    assert mix[stud8.Action.RAISE] == 1


def test_a_rake_is_refused():
    with pytest.raises(stud8.Stud8Error, match="zero-sum"):
        open_spiel_game(rules=stud8.Rules(rake=stud8.Rake(5)))
