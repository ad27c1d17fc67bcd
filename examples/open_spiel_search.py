"""Plays OpenSpiel's information-set Monte Carlo tree search against two of stud8's bots.

    python examples/open_spiel_search.py [HANDS]

The search supposes that its rival holds any cards at all, so expect `pro` to beat it.
"""

import sys

import numpy as np
from open_spiel.python.algorithms.ismcts import ISMCTSBot
from open_spiel.python.algorithms.mcts import RandomRolloutEvaluator

import stud8
from stud8.rl import open_spiel_game

hands = int(sys.argv[1]) if sys.argv[1:] else 300
game, rng = open_spiel_game(), np.random.RandomState(1)
search = ISMCTSBot(game, RandomRolloutEvaluator(1, rng), 4.0, max_simulations=40, random_state=rng)
search.set_resampler(lambda state, player: state.resample_from_infostate(player, rng.uniform))
for rival in "random", "pro":
    print(stud8.simulate([game.bot(search), rival], hands, seed=1, names=["search", rival]))
