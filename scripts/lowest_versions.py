"""Prints pip constraints that hold each of the users' dependencies to its lowest version."""

import tomllib
from pathlib import Path

PROJECT = tomllib.loads((Path(__file__).parents[1] / "pyproject.toml").read_text("utf-8"))[
    "project"
]
EXTRAS = PROJECT["optional-dependencies"]

for requirement in (*PROJECT["dependencies"], *EXTRAS["rl"], *EXTRAS["rows"], *EXTRAS["web"]):
    name, lowest = requirement.split(">=")
    print(f"{name}=={lowest}")
