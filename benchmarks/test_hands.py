import copy
import random

import pyspiel
import pytest
from pokerkit import Automation, FixedLimitSevenCardStudHighLowSplitEightOrBetter
from support import build_cython_bot

import stud8
from stud8 import Action, Hand, Rules, Tracker, simulate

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
    """Returns the steps taken, of which the deals are some. Its cards are drawn beforehand."""
    deals = [random.sample(range(52), 9) for _ in range(hands)]

    def play():
        steps = 0
        for cards in map(iter, deals):
            state = HOLDEM.new_initial_state()
            while not state.is_terminal():
                state.apply_action(next(cards) if state.is_chance_node() else 1)
                steps += 1
            state.returns()
        return steps

    return play


def stepping(players, hands, *, read_events=False):
    def play():
        call, stacks = Action.CALL, [8000] * players
        for number in range(hands):
            hand = Hand(RULES, stacks, seed=1, number=number)
            while not hand.is_over:
                hand.act(call)
            _ = hand.events if read_events else hand.payoffs
        return hands

    return play


def deciding(bot, hands):
    return lambda: simulate([bot, bot], hands, seed=1, threads=1).decisions


def low_chaser(view):
    """As in the README."""
    if stud8.evaluate(view.cards).low and Action.RAISE in view.legal_actions:
        return Action.RAISE
    return Action.CALL


@pytest.mark.parametrize(("players", "target"), [(2, 20_000), (8, 20_000)])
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
    ours, target = simulating([bot] * players, hands), 15_000 if bot == "tight" else None
    race(work, ours, "PokerKit, all calling", theirs, unit="hands", target=target)


def test_two_threads(race):
    one, two = (simulating(["tight"] * 2, 1_000_000, threads) for threads in (1, 2))
    race("`simulate` on two threads", two, "one thread", one, unit="hands", target=1.8, rounds=41)


def test_stepping(race):
    calling = openspiel_calling(1000)
    work, theirs = "Whole hands stepped with `Hand.act`", lambda: calling() and 1000
    race(work, stepping(2, 20_000), OPENSPIEL, theirs, unit="hands", target=10)


def test_events(race):
    work, ours = "A six-handed hand and its `events`", stepping(6, 3000, read_events=True)
    race(work, ours, "playing it", stepping(6, 10_000), unit="hands", target=0.2)


def test_tracker(race):
    def heard(event):
        if event.action is not None:
            return Tracker.act, event.seat, event.action
        cards = [str(card) for card in event.cards]
        if event.kind == "deal" and event.seat == 1:
            cards = {3: ["??", "??", cards[-1]], 7: ["??"]}.get(event.street, cards)
        return getattr(Tracker, event.kind), event.seat, " ".join(cards)

    hands = [stud8.play_hand(["call"] * 2, number, seed=1) for number in range(3000)]
    told = [[heard(e) for e in hand.events if e.kind not in ("ante", "win")] for hand in hands]

    def ours():
        for events in told:
            tracker = Tracker(RULES, [8000, 8000], seat=0)
            for method, seat, what in events:
                method(tracker, seat, what)
            _ = tracker.payoffs
        return len(told)

    work = "A hand followed by a `Tracker`, its cards as text"
    race(work, ours, "`Hand.act`", stepping(2, 20_000), unit="hands", target=0.2)


def test_python_bot(race):
    call = Action.CALL
    ours, peer = deciding(lambda view: call, 20_000), f"{OPENSPIEL}, deals counted as decisions"
    race("A trivial Python bot", ours, peer, openspiel_calling(1000), unit="decisions", target=5)


def test_python_bot_that_looks_at_its_cards(race):
    call = Action.CALL
    ours, theirs = deciding(low_chaser, 10_000), deciding(lambda view: call, 20_000)
    work = "The README's `low_chaser`"
    race(work, ours, "the trivial Python bot", theirs, unit="decisions", target=0.3)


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
    ours, theirs = deciding(build_cython_bot(tmp_path), 200_000), deciding("tight", 200_000)
    race("The Cython example bot", ours, "built-in `tight`", theirs, unit="decisions", target=0.8)
