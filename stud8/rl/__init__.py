"""Environments for reinforcement learning, and the observation that they share."""

from stud8.rl.environments import aec_env, gym_env, gym_vector_env, open_spiel_game
from stud8.rl.observation import encode, layout
from stud8.rl.vector import Step, VectorEnv

__all__ = [
    "Step",
    "VectorEnv",
    "aec_env",
    "encode",
    "gym_env",
    "gym_vector_env",
    "layout",
    "open_spiel_game",
]
