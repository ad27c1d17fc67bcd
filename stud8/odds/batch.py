"""Samples the equities of whole arrays of spots."""

from typing import Any, NoReturn

import numpy as np
from numpy.typing import ArrayLike, NDArray

from stud8.arguments import integer, seed_or_entropy, thread_count
from stud8.cards.batch import integer_array
from stud8.cards.text import DECK, Card, parse_cards, parse_partly_known
from stud8.errors import Stud8Error
from stud8.limits import MAX_PLAYERS, MAX_TRIALS, MIN_PLAYERS
from stud8.odds.matchup import add_shares, match_up
from stud8.parallel import map_on_threads
from stud8.ranges.sampler import BLOCK, POT

_UNKNOWN = 255
_JOB_TRIALS = 1 << 19  # Ctrl-C waits for the jobs under way


def equity_many(
    cards: ArrayLike,
    dead: ArrayLike | None = None,
    *,
    trials: int = 256,
    seed: int | None = None,
    threads: int | None = None,
) -> NDArray[np.float64]:
    """Each hand's sampled equity in each of many spots, as an array of shape (n, players).

    `cards` has shape (n, players, 7), with 255 for a card that is unseen or still to come. A card
    that is the seventh of every hand is the community card. `dead` has shape (n, k), filled out
    with 255, or is one list of cards for all the spots. Each spot gets `trials` of its own.
    `threads` defaults to one for each core, and changes no result.
    """
    hands = integer_array("cards", cards)
    if hands.ndim != 3 or hands.shape[2] != 7 or not MIN_PLAYERS <= hands.shape[1] <= MAX_PLAYERS:
        raise Stud8Error(
            f"cards must have shape (n, {MIN_PLAYERS} to {MAX_PLAYERS} players, 7), "
            f"not {hands.shape}"
        )
    spots, out = len(hands), _dead_cards(dead, len(hands))
    trials = integer("trials", trials, 1, MAX_TRIALS)
    seed, threads = seed_or_entropy(seed), thread_count(threads)
    blocks = -(-trials // BLOCK)
    step = max(_JOB_TRIALS // (blocks * BLOCK), 1)

    def play(rows: slice, some: range) -> tuple[slice, NDArray[np.float64]]:
        part, first = np.zeros(hands[rows].shape[:2]), rows.start * blocks + some.start // BLOCK
        bad = add_shares(
            _bytes(hands[rows]), _bytes(out[rows]), part, seed, first, blocks, len(some)
        )
        if bad >= 0:
            _refuse(hands, out, rows.start + bad)
        return rows, part

    for start in range(0, spots, step):  # a bad row is named before any time is spent
        play(slice(start, start + step), range(0))
    jobs = (
        (slice(start, start + step), range(first, min(first + _JOB_TRIALS, trials)))
        for start in range(0, spots, step)
        for first in range(0, trials, _JOB_TRIALS)
    )
    shares = np.zeros(hands.shape[:2])
    threads = threads if spots * trials > _JOB_TRIALS else 1
    for rows, part in map_on_threads(lambda job: play(*job), jobs, threads):
        shares[rows] += part
    shares /= POT * trials
    return shares


def _dead_cards(dead: ArrayLike | None, spots: int) -> NDArray[Any]:
    cards = parse_cards(dead) if isinstance(dead, str) else () if dead is None else dead
    array = integer_array("dead", cards)
    if array.ndim not in (1, 2) or array.shape[:-1] not in ((), (spots,)):
        raise Stud8Error(f"dead must have shape ({spots}, k) or (k,), not {array.shape}")
    return np.broadcast_to(array, (spots, array.shape[-1]))


def _bytes(array: NDArray[Any]) -> NDArray[np.uint8]:
    """A number that doesn't fit in a byte must not wrap round to a card."""
    narrow = np.ascontiguousarray(array, np.uint8)
    if array.dtype != np.uint8:
        narrow[narrow != array] = len(DECK)
    return narrow


def _refuse(hands: NDArray[Any], dead: NDArray[Any], row: int) -> NoReturn:
    def read(numbers: NDArray[Any]) -> tuple[Card | None, ...]:
        for number in numbers.tolist():
            if number != _UNKNOWN and not 0 <= number < len(DECK):
                raise Stud8Error(f"a card is from 0 to 51, or {_UNKNOWN} if unknown, not {number}")
        return parse_partly_known(None if card == _UNKNOWN else card for card in numbers)

    try:
        lists = [read(hand) for hand in hands[row]]
        community = lists[0][6] if len({cards[6] for cards in lists}) == 1 else None
        dealt = [cards[:6] if cards[6] == community else cards for cards in lists]
        match_up(dealt, read(dead[row][dead[row] != _UNKNOWN]), 0, community, None)
    except Stud8Error as error:
        raise Stud8Error(f"row {row}: {error}") from None
    raise Stud8Error(f"row {row} changed while it was being read")
