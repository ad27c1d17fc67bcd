import sys

import numpy as np
import poker_equity
import pytest

import stud8

GAME, PEER = "stud_hi_lo", "poker-equity"
HEADS_UP = ["As2s3s", "KdKhQc"]
FOUR_WAY = [*HEADS_UP, "4h5h6d", "9c9dTc"]
FIFTH_STREET = ["As2s3s4d9h", "KdKhQc7c7d"]


def sampling(hands, trials, threads=1):
    return lambda: stud8.equity(hands, trials=trials, seed=1, threads=threads).deals


def peer_sampling(hands, trials):
    return lambda: poker_equity.chunk_from_text(GAME, hands, samples=trials, seed=1, threads=1)[
        "samples"
    ]


def counting(hands, spots):
    return lambda: sum(stud8.equity(hands, exact=True, threads=1).exact for _ in range(spots))


def peer_counting():
    return poker_equity.exact_from_text(GAME, FIFTH_STREET, "", "")["exact"]


@pytest.mark.parametrize("hands", [HEADS_UP, FOUR_WAY], ids=["2", "4"])
def test_sampled(race, hands):
    work = f"Sampled equity, {' '.join(f'`{hand}`' for hand in hands)}"
    ours, theirs = sampling(hands, 2_000_000), peer_sampling(hands, 40_000)
    race(work, ours, PEER, theirs, unit="trials", target=60, rounds=21)


@pytest.mark.parametrize("players", [2, 6])
def test_short_sample_of_a_view(race, players):
    """The peer is given the same cards as text, which is the form that it takes."""
    view = stud8.Hand(stud8.Rules(), [8000] * players, seed=1).view(0)
    hands = ["".join(map(str, view.cards)), *(f"**{board[0]}" for board in view.boards[1:])]

    def ours():
        for seed in range(1000):
            stud8.equity(view, trials=256, seed=seed)
        return 1000

    def theirs():
        for seed in range(50):
            poker_equity.chunk_from_text(GAME, hands, samples=256, seed=seed, threads=1)
        return 50

    work = f"`equity(view, trials=256)`, {players} players"
    race(work, ours, PEER, theirs, unit="calls", target=15, rounds=21)


@pytest.mark.parametrize("players", [2, 6])
def test_many_spots(race, players):
    decks = np.random.default_rng(1).permuted(np.tile(np.arange(52), (2000, 1)), axis=1)
    cards = np.full((2000, players, 7), 255, np.uint8)
    cards[:, :, :3] = decks[:, : 3 * players].reshape(2000, players, 3)
    race(
        f"`equity_many`, 256 trials a spot, {players} hands on third street",
        lambda: 256 * len(stud8.equity_many(cards, seed=1, threads=1)),
        "one long sample",
        sampling(cards[0, :, :3], 256 * len(cards)),
        unit="trials",
        target=0.5,
        rounds=21,
    )


def test_exact_fifth_street(race):
    work = "Exact equity, `As2s3s4d9h` `KdKhQc7c7d`"
    race(work, counting(FIFTH_STREET, 100), PEER, peer_counting, unit="spots", target=300, rounds=7)


@pytest.mark.parametrize(
    ("hands", "target"), [(HEADS_UP, 8), (["As2s3s", "4h5h6d"], None)], ids=["one low", "two lows"]
)
def test_exact_third_street(race, peak_megabytes, hands, target):
    work = f"Exact equity on third street, `{hands[0]}` `{hands[1]}`"
    if sys.platform != "win32":
        peak = peak_megabytes(f"import stud8; stud8.equity({hands}, exact=True)")
        work += f", in {peak:.0f} MB" + (" (missed 100 MB)" if peak > 100 else "")
    peer = f"{PEER} on fifth street"
    race(work, counting(hands, 1), peer, peer_counting, unit="spots", target=target, rounds=7)


def test_two_threads(race):
    one, two = (sampling(HEADS_UP, 60_000_000, threads) for threads in (1, 2))
    race(
        "Sampled equity on two threads",
        two,
        "one thread",
        one,
        unit="trials",
        target=1.8,
        rounds=41,
    )
