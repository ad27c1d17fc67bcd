import random
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np
import pytest
from support import random_rules

from stud8 import Hand, Rake, Rules, Stud8Error, play_hand, simulate
from stud8.limits import MAX_ROWS

BOTS = ["tight", "random", "call"]
KINDS = ("folds", "checks", "calls", "bets", "raises", "check_raises")


def turns_of(hand):
    """Each decision as (street, seat, kind), told from the chips and not from the moves alone."""
    again = Hand(hand.rules, hand.starting_stacks, seed=hand.seed, number=hand.number)
    for street, seat, action in hand.moves:
        opened = again.price > (hand.rules.bring_in if street == 3 else 0)
        if action == 1:
            kind = "posts" if not again.actions else "calls" if again.cost(action) else "checks"
        else:
            kind = "folds" if action == 0 else "raises" if opened else "bets"
        yield street, seat, kind
        again.act(action)


def expected_row(hand, seat):
    """A row from the public members of a hand, but for `hand` and `bot`."""
    turns = list(turns_of(hand))
    doors = [board[0] for board in hand.boards]
    first = turns[0][1] if turns else doors.index(min(doors))
    position = (seat - first) % hand.players
    mine = [(street, kind) for street, who, kind in turns if who == seat]
    counts = Counter(mine)
    for street in range(3, 8):
        counts[street, "check_raises"] = [k for s, k in mine if s == street][:2] == [
            "checks",
            "raises",
        ]
    third = [(who, kind) for street, who, kind in turns if street == 3]
    late = {(first - back) % hand.players for back in (1, 2)} - {first}
    could = tried = faced = gave_up = False
    for i, (who, kind) in enumerate(third):
        before = [(w in late, k) for w, k in third[:i] if k != "folds"]
        if who == seat and seat in late and before == [(False, "posts")]:
            could, tried = True, kind == "bets"
        if who == seat and before == [(False, "posts"), (True, "bets")]:
            faced, gave_up = True, kind == "folds"
    unraked = Hand(
        replace(hand.rules, rake=None), hand.starting_stacks, seed=hand.seed, number=hand.number
    )
    for action in hand.actions:
        unraked.act(action)
    won = sum(pot.high.get(seat, 0) + pot.low.get(seat, 0) for pot in hand.pots)
    contested = [pot for pot in hand.pots if seat in pot.seats and len(pot.seats) > 1]
    return {
        "players": hand.players,
        "seat": seat,
        "position": position,
        **{f"card{i + 1}": card for i, card in enumerate([*hand.view(seat).cards, *[255] * 4][:7])},
        "big_bet": hand.rules.big_bet,
        "paid": won - hand.payoffs[seat],
        "won": won,
        "net": hand.payoffs[seat],
        "rake": unraked.payoffs[seat] - hand.payoffs[seat],
        "settled": True,
        "street": hand.street if seat in hand.live else mine[-1][0],
        "folded": seat not in hand.live,
        "showdown": bool(contested),
        "high": any(seat in pot.high for pot in contested),
        "low": any(seat in pot.low for pot in contested),
        "scoop": bool(contested) and all({*pot.high, *pot.low} == {seat} for pot in contested),
        "entered": any(counts[3, kind] for kind in ("calls", "bets", "raises")),
        "could_steal": could,
        "tried_steal": tried,
        "faced_steal": faced,
        "folded_to_steal": gave_up,
        **{f"{kind}{street}": counts[street, kind] for street in range(3, 8) for kind in KINDS},
    }


def random_match(rng):
    players = rng.randint(2, 8)
    rake = Rake(rng.choice([2.5, 10, 100]), rng.choice([None, 7]), rng.randint(3, 7))
    return rng.choices(["tight", "random", "random", "call", "raise"], k=players), {
        "rules": replace(random_rules(rng), rake=rng.choice([None, rake, rake])),
        "stacks": [rng.randint(1, rng.choice([8, 60, 3000])) for _ in range(players)],
        "seed": rng.getrandbits(64),
        "duplicate": rng.random() < 0.3,
    }


def assert_same(rows, others):
    assert list(rows) == list(others)
    for name, column in rows.items():
        np.testing.assert_array_equal(column, others[name], name, strict=True)


def test_rows_agree_with_play_hand_over_random_rules_stacks_and_rakes():
    rng, used = random.Random(1), set()
    for _ in range(40):
        bots, options = random_match(rng)
        rows = simulate(bots, 200, rows=True, **options).rows
        rare = [name for name in rows if name not in used and rows[name].any()]
        used.update(rare)
        for number in {0, 1, 2, 3, *(int(rows["hand"][rows[name].argmax()]) for name in rare)}:
            hand = play_hand(bots, number, **options)
            for seat in range(len(bots)):
                row = {name: column[number * len(bots) + seat] for name, column in rows.items()}
                who = {"hand": number, "bot": (seat - number) % len(bots)}
                assert row == who | expected_row(hand, seat)
    assert set(rows) - used == {"checks3", "check_raises3"}


def test_chips_and_rake_are_conserved_and_the_results_are_those_of_the_rows():
    rng = random.Random(2)
    for _ in range(20):
        bots, options = random_match(rng)
        result = simulate(bots, 500, rows=True, **options)
        rows = result.rows
        assert not (rows["net"] + rows["rake"]).reshape(-1, len(bots)).sum(axis=1).any()
        assert rows["rake"].min() >= 0
        assert result == simulate(bots, 500, **options)
        for i, bot in enumerate(result):
            own = {name: column[rows["bot"] == i] for name, column in rows.items()}
            assert (bot.net, bot.rake) == (own["net"].sum(), own["rake"].sum())
            spread = 10 * own["net"].std(ddof=1) / result.rules.big_bet
            assert bot.std_per_100 == pytest.approx(spread)
            for name in ("showdown", "scoop", "high", "low"):
                assert getattr(bot, f"{name}_rate") == own[name].mean()


def test_rows_are_the_same_in_batches_on_threads_and_on_an_executor():
    options = {"seed": 1, "rules": Rules(rake=Rake(5)), "duplicate": True}
    whole = simulate(BOTS, 30_000, rows=True, threads=1, **options).rows
    with ThreadPoolExecutor(2) as pool:
        for where in ({"threads": 3}, {"executor": pool}):
            batches = []
            result = simulate(BOTS, 30_000, on_rows=batches.append, **options, **where)
            assert result.rows is None
            assert len(batches) > 3
            assert all(batch["seat"][0] == 0 for batch in batches)
            assert_same(whole, {name: np.hstack([b[name] for b in batches]) for name in whole})


def test_a_python_bot_gets_the_rows_of_its_native_twin():
    twin = simulate(["tight", "random", lambda view: 1], 300, seed=1, rows=True)
    assert_same(twin.rows, simulate(BOTS, 300, seed=1, rows=True).rows)


def test_changing_a_batch_leaves_the_kept_rows_whole():
    kept = simulate(BOTS, 300, seed=1, rows=True, on_rows=lambda batch: batch.pop("net").fill(0))
    assert_same(kept.rows, simulate(BOTS, 300, seed=1, rows=True).rows)


def test_pandas_takes_the_rows_as_they_are():
    pandas = pytest.importorskip("pandas")
    result = simulate(BOTS, 1000, seed=1, rows=True)
    assert list(pandas.DataFrame(result.rows).groupby("bot").net.sum()) == [b.net for b in result]


def test_too_many_rows_for_memory_are_refused_before_any_hand_is_played():
    with pytest.raises(Stud8Error, match="20,000,002.*on_rows"):
        simulate([pytest.fail, pytest.fail], MAX_ROWS // 2 + 1, rows=True)
