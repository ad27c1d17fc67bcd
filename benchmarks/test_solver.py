import sys

import poker_equity
import pytest

import stud8

FIFTH_STREET = ["As2s3s4d9h", "KdKhQc7c7d"]
BOARDS = ["2d 5c 7h Jd", "3s 6s Th 8c"]  # both can make a low, a straight and a flush
FLUSH_DRAWS = ["2d 5d 7d Jc", "3s 6s Ts 8c"]  # suits matter, so merging them is only a start
ANY_CARDS = {0: "***", 1: "***"}


def solve(street, gap, threads=1, boards=BOARDS):
    """After a bet and a call on each street, with every hand that the 44 unseen cards can make."""
    hand = stud8.Hand(stud8.Rules(), [10_000] * 2, cards=[f"?? ?? {board}" for board in boards])
    while hand.street < street:
        hand.act(stud8.Action.RAISE)
        hand.act(stud8.Action.CALL)
    return stud8.solve(hand, ANY_CARDS, gap=gap, threads=threads).gap <= gap


def peer_counting():
    return poker_equity.exact_from_text("stud_hi_lo", FIFTH_STREET, "", "")["exact"]


@pytest.mark.parametrize(
    ("street", "gap", "target", "megabytes"), [(7, 0.001, 3, 100), (6, 0.005, 0.6, 1000)]
)
def test_full_ranges(race, peak_megabytes, street, gap, target, megabytes):
    work = f"`solve`, {'seventh' if street == 7 else 'sixth'} street, any cards, to {gap:.1%}"
    if sys.platform != "win32":
        peak = peak_megabytes(f"import test_solver; test_solver.solve({street}, {gap})")
        work += f", in {peak:.0f} MB" + (f" (missed {megabytes:,} MB)" if peak > megabytes else "")
    peer = "poker-equity, exact on fifth street"
    ours = lambda: solve(street, gap)  # noqa: E731
    race(work, ours, peer, peer_counting, unit="spots", target=target, rounds=5)


@pytest.mark.parametrize(
    ("boards", "gap", "spot"),
    [(BOARDS, 0.005, "sixth street"), (FLUSH_DRAWS, 0.0005, "flush draws to 0.05%")],
)
def test_two_threads(race, boards, gap, spot):
    one, two = (lambda threads=threads: solve(6, gap, threads, boards) for threads in (1, 2))
    work = f"`solve`, {spot}, on two threads"
    race(work, two, "one thread", one, unit="spots", target=1.7, rounds=5)


@pytest.mark.parametrize("players", [2, 6])
def test_expert(race, players):
    def playing(bot, hands):
        return lambda: (
            stud8.simulate([bot, *["pro"] * (players - 1)], hands, seed=1, threads=1).hands
        )

    work = f"`expert` at a table of `pro`, {players} players"
    race(work, playing("expert", 200), "`pro`", playing("pro", 50_000), unit="hands", rounds=3)
