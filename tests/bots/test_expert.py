import pickle
import random
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from plain_solver import after, checked_to, with_down_cards
from support import dealt, play, random_hand, turns

import stud8
from stud8 import Action, Hand, Rules, Stud8Error
from stud8.advice.wildness import wildness
from stud8.bots import expert as module, load
from stud8.engine.internal import recorded_hand
from stud8.policy.calling import decide
from stud8.policy.memory import may_remember

FOLD, CALL, RAISE = Action.FOLD, Action.CALL, Action.RAISE
expert, pro = load("expert"), stud8.strategy.load()
WHEEL = "?? ?? Kd Kc 9h 4d", "As 3h 2s 4s 5c Qh"


def test_it_is_a_built_in_bot_that_pickles_and_remembers_nothing():
    assert pickle.loads(pickle.dumps(expert)) is expert
    assert not may_remember(expert)


def test_a_seed_repeats_a_match_on_an_executor_and_whatever_it_solved_before():
    bots = ["expert", "call"]
    alone = stud8.simulate(bots, 8, seed=1, duplicate=True)
    module._sketch.cache_clear()
    with ThreadPoolExecutor(2) as pool:
        shared = stud8.simulate(bots, 8, seed=1, duplicate=True, executor=pool)
    assert (alone[0].net, alone.decisions) == (shared[0].net, shared.decisions)


@pytest.mark.parametrize("seed", range(12))
def test_it_gives_a_legal_mix_under_any_rules(seed):
    rng = random.Random(seed)
    for hand in turns(random_hand(rng, players=rng.choice([2, 2, 3, 8])), rng):
        if rng.random() < 0.3 and isinstance(mix := expert(hand.view(hand.actor)), dict):
            assert (*mix,) == hand.legal_actions
            assert min(mix.values()) >= 0
            assert sum(mix.values()) == pytest.approx(1)


@pytest.mark.parametrize("street", [5, 6, 7])
def test_it_reads_only_its_view(street):
    mixes = []
    for rival in "Ks Kh Kd Kc 9h 4d 2c", "7c 8d Kd Kc 9h 4d Th":
        hand = dealt(rival, "As 9c 2s 4s 5c Qh Jd", ante=47)
        module._sketch.cache_clear()
        mixes.append(expert(play(hand, "cc" * (street - 3) + "r").view(1)))
    assert mixes[0] == mixes[1]


@pytest.mark.parametrize("line", ["r", "rrr", "crr", "cc r", "rrrrc r", "crrrrc rrr"])
def test_no_line_makes_it_fold_a_wheel(line):
    assert expert(play(checked_to(6, *WHEEL), line).view(1))[FOLD] < 0.001


def test_a_wild_rival_is_no_reason_to_fold_where_the_search_would_not(monkeypatch):
    view = play(checked_to(6, *WHEEL), "r").view(1)
    monkeypatch.setattr(module, "wildness", lambda view, seat: 1.0)
    solved, folding = np.eye(4, dtype=np.float32)[[RAISE, FOLD]]
    assert module._hedged(view, solved, folding).tolist() == [0, 1, 0, 0]


def test_one_solve_serves_a_hand_and_all_its_holdings():
    spot = play(checked_to(6, *WHEEL), "rc r")
    module._sketch.cache_clear()
    held = stud8.infer(spot.view(1), 0, "expert")
    expert(spot.view(1))
    assert module._sketch.cache_info().misses == 1
    assert held.weights.min() > 0
    assert held["Ks Kh 7c"] != stud8.infer(spot.view(1), 0, "pro")["Ks Kh 7c"]


def test_a_lock_plays_as_it_does_at_the_table():
    spot, down = checked_to(7), ("Ah", "3d", "9c")
    solution = stud8.solve(spot, {0: "A2*", 1: "A3*"}, locks={1: "expert"})
    for line in (), (CALL, RAISE):
        view = after(with_down_cards(spot, {1: down}), line).view(1)
        assert solution.probabilities(down, line) == pytest.approx(expert(view), abs=1e-6)


def test_a_best_response_wins_less_from_its_endgame_than_from_the_networks():
    spot = play(dealt("?? ?? Kd Kc 9h 4d", "?? ?? 2s 7s 5c Qh", ante=2), "crc rc rc")

    def given_up(bot):
        return sum(stud8.solve(spot, locks={1 - seat: bot}).values[seat] for seat in (0, 1))

    assert 0 < given_up("expert") < given_up("pro")


def test_rollouts_overrule_a_network_that_is_clearly_wrong(monkeypatch):
    view = play(dealt("?? ?? Kd Kc 9h", "As 3h 2s 4s 5c"), "crc rc r").view(1)
    calls = stud8.policy.policy.policy_of(load("call"))
    monkeypatch.setattr(module, "_NETWORK", calls)
    monkeypatch.setattr(module, "wildness", lambda view, seat: 0.25)
    assert expert(view) == {FOLD: 0, CALL: 0.25, RAISE: 0.75}


def test_a_rival_who_never_stops_raising_looks_ever_wilder():
    hand = dealt("?? ?? Td 6c 9h Qd", "?? ?? 2s 4s 5c Ah", ante=2)
    before, later = wildness(hand.view(1), 0), []
    for _ in range(3):
        street = hand.street
        while hand.street == street:
            hand.act(hand.legal_actions[-1])
        later.append(wildness(hand.view(1), 0))
    assert before < later[0] < later[-1]
    assert later[-1] > 0.9


@pytest.mark.parametrize("street", [5, 6, 7])
@pytest.mark.parametrize("board", ["Kd Kc 9h 4d", "Kd Kc ?? 4d"])
def test_it_answers_a_record_that_lacks_up_cards(street, board):
    cards = f"?? ?? {board} ??", "As 3h 2s 4s 5c Qh 9c", "?? ?? Tc ??"
    hand = play(dealt(*cards, ante=2), "ccc rcf" + "cc" * (street - 5) + "r")
    known = [" ".join(each.split()[:street]) for each in cards]
    record = recorded_hand(
        hand.rules,
        hand.starting_stacks,
        known,
        actions=hand.actions,
        openers=dict.fromkeys(range(4, street + 1), 0),
    )
    assert None in record.boards[2]
    answer = expert(record.view(1))
    assert answer in record.legal_actions if "??" in board else answer[FOLD] < 0.01


@pytest.mark.parametrize("solo", [False, True])
def test_the_vector_environments_seat_it_as_a_match_does(solo):
    bots = [None, "expert", "tight"]
    env = (stud8.rl.vector.SoloEnv if solo else stud8.rl.VectorEnv)(3, bots=bots, seed=4)
    env.reset()
    for _ in range(4):
        env.step(np.full(3, CALL))
    for table in range(3):
        played = env.hand(table)
        hand = Hand(Rules(), played.starting_stacks, seed=played.seed, number=played.number)
        first = (hand.number % 3 + hand.number // 3) % 3 if solo else 0
        for action in played.actions:
            bot = bots[hand.actor - first]
            assert action == (decide(load(bot), hand) if bot else CALL)
            hand.act(action)


def test_it_must_be_its_turn():
    with pytest.raises(Stud8Error, match="not the turn"):
        expert(checked_to(7).view(0))
    with pytest.raises(TypeError, match="a View"):
        expert(checked_to(7))
