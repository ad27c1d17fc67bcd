import json
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

import numpy as np
import pytest
from click.testing import CliRunner

from stud8 import Action, BotError, Rake, Rules, Stud8Error, compare, play_hand, simulate
from stud8.bots import BatchBot, load
from stud8.cli import main
from stud8.estimates import watched_ci95

TIGHT = load("tight")


def timid(view):
    """As `tight`, but it folds to a bet on fifth street."""
    is_bet_into = view.street == 5 and Action.FOLD in view.legal_actions
    return Action.FOLD if is_bet_into else TIGHT(view)


@pytest.fixture(scope="module")
def found():
    return compare("tight", timid, seed=1)


def test_it_says_which_is_better_and_where(found):
    assert (found.better, found.stopped, found.names) == (0, "different", ("tight", "timid"))
    assert found.difference - found.ci95 > 0
    assert 0 < found.differed < found.hands / 5
    assert {(each.street, each.actions[1]) for each in found.partings} == {(5, Action.FOLD)}
    assert sum(each.hands for each in found.partings) == found.differed
    assert sum(each.difference for each in found.partings) == pytest.approx(found.difference)
    assert str(found).startswith("tight is better than timid, by ")
    assert "fifth street, facing a bet: tight calls and timid folds" in str(found)


def test_the_order_of_the_two_only_turns_the_sign(found):
    other = compare(timid, "tight", seed=1)
    assert (other.better, other.difference, other.hands) == (1, -found.difference, found.hands)
    assert other.costliest == found.costliest


def test_it_is_the_difference_of_the_two_matches():
    options = {"seed": 1, "rules": Rules(rake=Rake(5)), "stacks": [900, 5000, 20_000]}
    found = compare("tight", "random", ["pro", "random"], hands=90, **options)
    a, b = (simulate([bot, "pro", "random"], found.hands, **options)[0] for bot in found.names)
    assert found.difference == pytest.approx(a.big_bets_per_100 - b.big_bets_per_100)


def test_the_costliest_hands_are_those_that_play_hand_shows(found):
    def nets(bot):
        rows = simulate([bot, "pro"], found.hands, seed=1, rows=True).rows
        return rows["net"][rows["bot"] == 0]

    gains = nets("tight") - nets(timid)
    assert found.costliest == tuple(np.argsort(-gains, kind="stable")[:5])
    number = found.costliest[0]
    assert play_hand([timid, "pro"], number, seed=1).moves[-1] == (5, number % 2, Action.FOLD)


def test_a_bot_that_mixes_cancels_exactly_against_itself():
    found = compare("pro", "pro", ["random"], within=2)
    assert (found.difference, found.differed, found.better, found.stopped) == (0, 0, None, "equal")
    assert found.ci95 <= 2
    assert "equal to within 2 big bets" in str(found)


def test_hands_is_an_upper_limit():
    found = compare("tight", "shark", hands=101, seed=1)
    assert (found.hands, found.better, found.stopped) == (101, None, "limit")
    assert "undecided" in found.verdict


@pytest.mark.parametrize("without_luck", [False, True])
def test_threads_and_executors_change_nothing(without_luck):
    def run(**options):
        return compare("tight", "random", seed=1, without_luck=without_luck, **options)

    with ProcessPoolExecutor(2, get_context("spawn")) as pool:
        assert run(threads=1) == run(threads=3) == run(executor=pool)


def even(weights):
    """The same mix for any weights, but other actions for the same random word."""

    def bot(observations, masks):
        odds = masks * np.array([0.2, 1, 1, 0])
        picks = weights.random(len(masks))[:, None] * odds.sum(axis=1, keepdims=True)
        return (picks >= odds.cumsum(axis=1)).sum(axis=1)

    return BatchBot(bot, batch_size=256)


def test_equal_bots_that_mix_from_different_streams_are_seldom_called_different():
    def better(seed):
        a, b = (even(np.random.default_rng([seed, side])) for side in range(2))
        return compare(a, b, ["call"], hands=1500, seed=seed).better

    assert sum(better(seed) is not None for seed in range(400)) <= 28


@pytest.mark.parametrize("rival", ["call", "tight", "pro"])
def test_the_interval_covers_the_true_difference_wherever_it_stops(rival):
    a, b = (simulate([bot, rival], 600_000, seed=0)[0] for bot in ("tight", "random"))
    truth = a.big_bets_per_100 - b.big_bets_per_100
    runs = [compare("tight", "random", [rival], seed=seed, threads=1) for seed in range(1, 101)]
    assert sum(abs(run.difference - truth) > run.ci95 for run in runs) <= 10


def test_without_luck_it_agrees_and_needs_fewer_hands():
    plain, found = (compare("random", "pro", seed=1, without_luck=x) for x in (False, True))
    truth = simulate(["random", "pro"], 200_000, seed=2)[0].big_bets_per_100
    assert found.difference == pytest.approx(truth, abs=found.ci95)
    assert found.better == plain.better == 1
    assert found.hands < plain.hands


def test_a_watched_interval_holds_where_a_fixed_one_does_not():
    values = np.random.default_rng(1).normal(0, 2, (300, 20_000))
    counts = np.arange(100, 20_001, 100)
    means, squares = (np.cumsum(x, axis=1)[:, counts - 1] for x in (values, values**2))
    watched = np.vectorize(watched_ci95)(squares, counts, 256)
    assert (abs(means / counts) > watched).any(axis=1).mean() < 0.06
    assert (abs(means) > 1.96 * squares**0.5).any(axis=1).mean() > 0.2


class Recaller:
    def __init__(self):
        self.seen = set()

    def __call__(self, view):
        return Action.CALL

    def on_hand_end(self, view):
        assert view.boards not in self.seen
        self.seen.add(view.boards)


def test_no_bot_with_memory_sees_a_deal_twice(tmp_path):
    one, other = Recaller(), Recaller()
    assert compare(one, one, [other], hands=50, seed=1).hands == len(one.seen) == len(other.seen)
    third = Recaller()
    assert compare("call", third, [third], hands=50, seed=1).hands == 50
    (tmp_path / "two.py").write_text(
        "seen = set()\n"
        "def a(view):\n"
        "    assert view.key() not in seen\n"
        "    seen.add(view.key())\n"
        "    return 1\n"
        "b = lambda view: a(view)\n"
    )
    assert compare(f"{tmp_path}/two.py:a", f"{tmp_path}/two.py:b", hands=50, seed=1).hands == 50


def test_ctrl_c_gives_the_answer_so_far():
    def stop(done, total):
        if done > 50:
            raise KeyboardInterrupt

    found = compare("tight", "shark", seed=1, progress=stop)
    assert (found.stopped, found.better) == ("interrupted", None)
    assert found.difference == compare("tight", "shark", seed=1, hands=found.hands).difference


@pytest.mark.parametrize(
    ("options", "error", "cause"),
    [
        ({"field": []}, Stud8Error, "1 to 7 bots, not 0"),
        ({"field": ["pro"] * 8}, Stud8Error, "1 to 7 bots, not 8"),
        ({"field": "pro"}, TypeError, "field"),
        ({"within": -1}, Stud8Error, "within"),
        ({"hands": 0}, Stud8Error, "hands"),
        ({"without_luck": "yes"}, TypeError, "without_luck"),
        ({"field": [lambda view: 9]}, BotError, "'<lambda>' failed in hand"),
    ],
)
def test_bad_input_is_named(options, error, cause):
    with pytest.raises(error, match=cause):
        compare("tight", "call", **options)


def run(*words):
    return CliRunner().invoke(main, words)


def test_the_command_prints_the_verdict_or_json():
    words = [
        "compare",
        "tight",
        "random",
        "--field",
        "pro",
        "--field",
        "call",
        "--players",
        "4",
        "--seed",
        "1",
    ]
    expected = compare("tight", "random", ["pro", "call", "pro"], seed=1)
    printed, fields = run(*words).stdout, json.loads(run(*words, "--json").stdout)
    assert printed.startswith(expected.verdict)
    assert expected.partings[0].verbs[0] in printed
    assert [fields[name] for name in ("difference", "ci95", "hands", "better")] == [
        expected.difference, expected.ci95, expected.hands, 0,
    ]  # fmt: skip


def test_ctrl_c_at_the_command_prints_the_answer_so_far(tmp_path):
    (tmp_path / "bot.py").write_text(
        "calls = iter(range(500))\n"
        "def act(view):\n"
        "    if next(calls, None) is None:\n"
        "        raise KeyboardInterrupt\n"
        "    return 1\n"
    )
    result = run("compare", f"{tmp_path}/bot.py:act", "call", "--json")
    assert (result.exit_code, json.loads(result.stdout)["stopped"]) == (130, "interrupted")


def test_simulate_takes_cards_in_order_by_number_or_by_name():
    def printed(*cards):
        words = [word for each in cards for word in ("--cards", each)]
        return run("simulate", "tight", "call", "--hands", "500", "--seed", "1", "--json", *words)

    expected = simulate(["tight", "call"], 500, seed=1, cards={0: "A23", 1: "KK*"})[0].net
    for cards in ("A23", "KK*"), ("2=KK*", "1=A23"), ("A23", "call=KK*"):
        assert json.loads(printed(*cards).stdout)["bots"][0]["net"] == expected
    assert "is no bot" in printed("0=A23").stderr
    assert "too many" in printed("A23", "A23", "A23").stderr
