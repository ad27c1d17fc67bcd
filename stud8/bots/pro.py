"""The shipped strategy. Its weights are read when this is imported."""

from stud8.policy.strategy import load

PRO = load()
