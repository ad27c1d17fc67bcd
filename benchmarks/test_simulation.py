import sys
from statistics import median

import numpy as np
import pytest

from stud8 import Action, Rake, Rules, View, compare, infer, low_value, simulate
from stud8.bots import BatchBot, action_values, load
from stud8.engine.internal import rewound
from stud8.estimates import watched_ci95
from stud8.policy.policy import policy_of
from stud8.rl import VectorEnv, layout

DEALING = {"unit": "hands", "target": 0.8}
SIX = ["tight"] * 6
VIEW = View(Rules(), [8000] * 3, seat=0, cards=["As 2s 8s", "?? ?? 3d", "?? ?? Kh"], actions=[1, 2])


def simulating(threads=1, **options):
    return lambda: simulate(SIX, 100_000 * threads, seed=1, threads=threads, **options).hands


@pytest.mark.parametrize(("threads", "where"), [(1, "one thread"), (2, "two threads")])
def test_rows(race, threads, where):
    ours, theirs = simulating(threads, on_rows=lambda rows: None), simulating(threads)
    work = f"`simulate` with `on_rows`, six `tight`, {where}"
    race(work, ours, "without rows", theirs, unit="hands", target=0.75)


def test_rake(race):
    ours = simulating(rules=Rules(rake=Rake(5, 300, 4)))
    race("`simulate` with rake, six `tight`", ours, "without rake", simulating(), unit="hands")


@pytest.mark.skipif(sys.platform == "win32", reason="it has no getrusage")
def test_memory_for_rows_does_not_grow_from_a_million_hands_to_ten(
    benchmark, capsys, peak_megabytes
):
    def peak(hands):
        options = "seed=1, threads=2, on_rows=lambda rows: None"
        return peak_megabytes(f"import stud8; stud8.simulate({SIX}, {hands}, {options})")

    short, long = peak(10**6), benchmark.pedantic(peak, [10**7], rounds=1)
    with capsys.disabled():
        print(f"\nPeak with on_rows: {short:.0f} MB for 10^6 hands, {long:.0f} MB for 10^7")
    assert long < short + 30  # a batch is 3 MB, and up to eight may be under way


def test_inference(race):
    def valuing(count, infer):
        options = {"policy": "tight", "rollouts": count, "seed": 1, "infer": infer, "threads": 1}
        return lambda: action_values(VIEW, **options).rollouts

    work = "`action_values` with `infer`, three `tight` on third street"
    race(work, valuing(10_000, True), "without", valuing(20_000, False), unit="rollouts")


@pytest.mark.parametrize("players", [2, 6])
def test_compare(race, players):
    """Every hand counts that is dealt, to either bot."""
    field, hands = ["tight"] * (players - 1), 400_000 // players

    def comparing():
        return 2 * compare("tight", "tight", field, hands=hands, within=0, seed=1, threads=1).hands

    def plain():
        return simulate(["tight", *field], 2 * hands, seed=1, threads=1).hands

    race(f"`compare`, all `tight`, {players} players", comparing, "`simulate`", plain, **DEALING)


@pytest.mark.parametrize("players", [2, 6])
def test_cards(race, players):
    """All call, so that the hands are as long whatever their cards."""

    def dealing(**options):
        return lambda: simulate(["call"] * players, 200_000, seed=1, threads=1, **options).hands

    work = f"`simulate` with `cards`, all `call`, {players} players"
    race(work, dealing(cards={0: "A23"}), "without", dealing(), **DEALING)


def test_start(race):
    def dealing(**options):
        return lambda: simulate(["call"] * 3, 200_000, seed=1, threads=1, **options).hands

    work = "`simulate` from a `start` on third street, three `call`"
    race(work, dealing(start=VIEW), "from the deal", dealing(), **DEALING)


@pytest.mark.parametrize("bots", [["shark", "pro"], ["tight"] + ["pro"] * 5], ids=len)
def test_without_luck(race, bots):
    """The ratio of the variances stands in the row's name."""
    plain = simulate(bots, 400_000, seed=1)
    fair = simulate(bots, 12_000, seed=1, without_luck=True)
    ratio = plain[0].ci95 ** 2 * plain.hands / (fair[0].ci95 ** 2 * fair.hands)

    def dealing(hands, **options):
        return lambda: simulate(bots, hands, seed=1, threads=1, **options).hands

    work = f"`{bots[0]}` against {len(bots) - 1} `pro` without luck: 1/{ratio:.1f} of the variance"
    race(work, dealing(200, without_luck=True), "with it", dealing(20_000), unit="hands", rounds=3)


def test_a_small_change_is_told_from_few_hands(benchmark, capsys):
    """Two duplicate matches are stopped by the rule of `compare`. Each count is a median."""
    tight = load("tight")

    def changed(view):
        is_bet_into = view.street == 6 and Action.FOLD in view.legal_actions
        is_weak = is_bet_into and not low_value(view.mask) and view.pot < 5 * view.rules.big_bet
        return Action.FOLD if is_weak and view.cards[0].suit < 2 else tight(view)

    def by_duplicate(seed, deals=1_000_000):
        first, second = (
            nets_of(bot, 2 * deals, seed + n) for n, bot in enumerate((tight, changed))
        )
        gains = (first - second).reshape(deals, 2).sum(axis=1) / Rules().big_bet
        totals, squares = gains.cumsum()[99::100], (gains**2).cumsum()[99::100]
        told = [
            abs(total) > watched_ci95(x, 1, 256) for total, x in zip(totals, squares, strict=True)
        ]
        return 200 * ([*told, True].index(True) + 1)

    def nets_of(bot, hands, seed):
        nets = []
        keep = lambda rows: nets.append(rows["net"][rows["bot"] == 0])  # noqa: E731
        simulate([bot, "pro"], hands, seed=seed, duplicate=True, on_rows=keep)
        return np.concatenate(nets)

    seeds = range(0, 10, 2)
    found = benchmark.pedantic(lambda: [compare(tight, changed, seed=n) for n in seeds], rounds=1)
    rarity = sum(each.hands for each in found) / sum(each.differed for each in found)
    ours, theirs = median(each.hands for each in found), median(map(by_duplicate, seeds))
    with capsys.disabled():
        print(f"\nA change in 1 hand of {rarity:.0f}: {ours:,} hands, and {theirs:,} by duplicate")


@pytest.mark.skipif(sys.platform == "win32", reason="it has no getrusage")
@pytest.mark.parametrize(
    "call",
    [
        "compare('random', 'random', ['call'], within=0, hands={})",
        "simulate(['tight'] * 2, {}, cards={{0: 'A23'}})",
    ],
    ids=["compare", "cards"],
)
def test_a_study_has_flat_memory(benchmark, capsys, peak_megabytes, call):
    def peak(hands):
        return peak_megabytes(f"import stud8; stud8.{call.format(hands)}")

    short, long = peak(10**6), benchmark.pedantic(peak, [10**7], rounds=1)
    with capsys.disabled():
        print(f"\nPeak of {call.format('N')}: {short:.0f} MB for 10^6 hands, {long:.0f} for 10^7")
    assert long < short + 30


def test_batch_bot(race):
    """Both seats are the network, so that every decision is one of its rows."""
    rng = np.random.default_rng(1)
    shapes = (layout().itemsize, 256), (256, 256), (256, 4)
    first, second, third = (rng.normal(0, 0.02, shape).astype(np.float32) for shape in shapes)

    def network(observations, masks):
        hidden = np.maximum(np.maximum(observations.astype(np.float32) @ first, 0) @ second, 0)
        odds = np.exp(hidden @ third) * masks
        return odds / odds.sum(axis=1, keepdims=True)

    bot, step = BatchBot(network, batch_size=1024), VectorEnv(1024, seed=1).reset()

    def playing():
        return simulate([bot, bot], 16_384, seed=1).decisions

    def bare():
        return sum(len(network(step.observation, step.mask)) for _ in range(60))

    work, peer = "A `BatchBot` of a 256-by-256 NumPy network", "its bare rate on batches of 1,024"
    race(work, playing, peer, bare, unit="decisions", target=0.7)


def test_mixes(race):
    """At the first decision of sixth street in hands of `pro` against itself."""
    hands, policy = [], policy_of(load("pro"))
    simulate(["pro"] * 2, 1000, seed=1, on_hand=hands.append)
    spots = []
    for hand in hands:
        if 6 in (streets := [street for street, *_ in hand.moves]):
            spot = rewound(hand, streets.index(6))
            spots.append((spot, infer(spot.view(spot.actor), spot.actor).masks))

    def mixing():
        return sum(policy.mixes(spot, masks).size // 4 for spot, masks in spots)

    def playing():
        return simulate(["pro"] * 2, 20_000, seed=1, threads=1).decisions

    work = "`pro`'s mixes for all 946 holdings on sixth street"
    race(work, mixing, "its decisions in `simulate`", playing, unit="decisions", target=3)
