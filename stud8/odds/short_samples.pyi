import numpy as np
from numpy.typing import NDArray

from stud8.cards.text import Card
from stud8.odds.results import EquityResult

def short_sample(
    hands: object, dead: tuple[Card | None, ...], trials: int, seed: int
) -> EquityResult | None: ...
def add_shares(
    cards: NDArray[np.uint8],
    dead: NDArray[np.uint8],
    shares: NDArray[np.float64],
    seed: int,
    first_block: int,
    blocks_apart: int,
    trials: int,
) -> int: ...
