"""The network of `pro`, which is read once. Styles are built on it too."""

from functools import cache
from pathlib import Path

from stud8.network import strategy_file
from stud8.network.network import Network
from stud8.network.strategy_file import TrainingRun

PATH = Path(strategy_file.__file__).with_name("pro.strategy")


@cache
def shipped() -> tuple[Network, tuple[TrainingRun, ...]]:
    packed, runs = strategy_file.decode(PATH.read_bytes(), str(PATH))
    return Network(packed), runs
