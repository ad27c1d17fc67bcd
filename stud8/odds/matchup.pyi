from typing import final

import numpy as np
from numpy.typing import NDArray

from stud8.cards.text import Card, CardsLike
from stud8.ranges.sampler import Sampler

@final
class Matchup(Sampler):
    @property
    def names(self) -> list[str]: ...
    @property
    def players(self) -> int: ...
    @property
    def known(self) -> list[int]: ...
    @property
    def unseen(self) -> int: ...
    @property
    def deal_community(self) -> bool: ...
    def next_cards(self) -> dict[Card, Matchup]: ...

def match_up(
    hands: object, dead: CardsLike, folded: int, community: object, ranges: object
) -> Matchup: ...
def add_shares(
    cards: NDArray[np.uint8],
    dead: NDArray[np.uint8],
    shares: NDArray[np.float64],
    seed: int,
    first_block: int,
    blocks_apart: int,
    trials: int,
) -> int: ...
