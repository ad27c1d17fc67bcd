"""Runs OpenSpiel's Monte Carlo CFR briefly, and plays the result against `pro`.

A table of information states is far too small a learner for stud, so expect it to lose.
"""

import numpy as np
from open_spiel.python.algorithms.outcome_sampling_mccfr import OutcomeSamplingSolver

import stud8
from stud8.rl import open_spiel_game

np.random.seed(1)  # OpenSpiel draws from the global generator
game = open_spiel_game()
solver = OutcomeSamplingSolver(game)
for _ in range(100):
    solver.iteration()
learner = game.bot(solver.average_policy())
print(stud8.simulate([learner, "pro"], hands=200, stacks=game.stacks, seed=1))
