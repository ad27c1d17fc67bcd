import copy
import random

import pyspiel
import pytest
from pokerkit import Automation, FixedLimitSevenCardStudHighLowSplitEightOrBetter
from support import build_cython_bot

from stud8 import Action, Hand, Rules, simulate

RULES = Rules()
POKERKIT = FixedLimitSevenCardStudHighLowSplitEightOrBetter(
    tuple(Automation), True, RULES.ante, RULES.bring_in, RULES.small_bet, RULES.big_bet
)
HOLDEM = pyspiel.load_game(
    "universal_poker(betting=limit,numPlayers=2,numRounds=4,blind=10 5,raiseSize=10 10 20 20,"
    "firstPlayer=2 1 1 1,maxRaises=3 4 4 4,numSuits=4,numRanks=13,numHoleCards=2,"
    "numBoardCards=0 3 1 1)"
)
OPENSPIEL = "OpenSpiel's limit hold'em"


def simulating(bots, hands, threads=1):
    return lambda: simulate(bots, hands, seed=1, threads=threads).hands


def pokerkit_calling(players, hands):
    def play():
        for _ in range(hands):
            state = POKERKIT(20_000, players)
            state.post_bring_in()
            while state.status:
                state.check_or_call()
        return hands

    return play


def openspiel_calling(hands):
    """Returns the steps taken. As in any program that drives it, the deals are steps too."""
    steps = 0
    for _ in range(hands):
        state = HOLDEM.new_initial_state()
        while not state.is_terminal():
            state.apply_action(
                random.choice(state.legal_actions()) if state.is_chance_node() else 1
            )
            steps += 1
        state.returns()
    return steps


@pytest.mark.parametrize(("players", "target"), [(2, 10_000), (8, 20_000)])
def test_all_calling(race, players, target):
    ours = simulating(["call"] * players, 600_000 // players)
    theirs = pokerkit_calling(players, 40 // players)
    work = f"`simulate`, all `call`, {players} players"
    race(work, ours, "PokerKit", theirs, unit="hands", target=target)


@pytest.mark.parametrize(("bot", "players"), [("tight", 2), ("random", 6), ("shark", 2)])
def test_real_play(race, bot, players):
    hands = 10_000 if bot == "shark" else 100_000
    decisions = simulate([bot] * players, hands, seed=1).decisions / hands
    work = f"`simulate`, all `{bot}`, {players} players ({decisions:.1f} decisions a hand)"
    theirs = pokerkit_calling(players, 40 // players)
    race(work, simulating([bot] * players, hands), "PokerKit, all calling", theirs, unit="hands")


def test_two_threads(race):
    one, two = (simulating(["tight"] * 2, 1_000_000, threads) for threads in (1, 2))
    race("`simulate` on two threads", two, "one thread", one, unit="hands", target=1.8, rounds=41)


def test_stepping(race):
    def ours():
        call = Action.CALL
        for number in range(20_000):
            hand = Hand(RULES, [8000, 8000], seed=1, number=number)
            while not hand.is_over:
                hand.act(call)
            _ = hand.payoffs
        return 20_000

    def theirs():
        openspiel_calling(1000)
        return 1000

    race("Whole hands stepped with `Hand.act`", ours, OPENSPIEL, theirs, unit="hands", target=10)


def test_python_bot(race):
    call = Action.CALL

    def caller(view):
        return call

    race(
        "A trivial Python bot",
        lambda: simulate([caller, caller], 20_000, seed=1).decisions,
        f"{OPENSPIEL}, its deals counted as decisions",
        lambda: openspiel_calling(1000),
        unit="decisions",
        target=5,
    )


def test_copy(race):
    hand, state = Hand(RULES, [20_000] * 6, seed=1), POKERKIT(20_000, 6)
    state.post_bring_in()
    hand.act(Action.CALL)
    for _ in range(12):
        state.check_or_call()
        hand.act(Action.CALL)

    def ours():
        for _ in range(200_000):
            hand.copy()
        return 200_000

    def theirs():
        return len([copy.deepcopy(state) for _ in range(20)])

    work = "`Hand.copy`, six players on fifth street"
    race(work, ours, "PokerKit's `deepcopy`", theirs, unit="copies", target=1000)


def test_cython_bot(race, tmp_path):
    def deciding(bot):
        return lambda: simulate([bot, bot], 200_000, seed=1, threads=1).decisions

    ours, theirs = deciding(build_cython_bot(tmp_path)), deciding("tight")
    race("The Cython example bot", ours, "built-in `tight`", theirs, unit="decisions", target=0.8)
