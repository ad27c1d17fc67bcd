import numpy as np
import pytest
from click.testing import CliRunner
from support import DATA, dealt, play

from stud8 import Rules, Stud8Error, infer, simulate
from stud8.cli import main
from stud8.engine.internal import recorded_hand
from stud8.history import Record, read, write
from stud8.policy.reading import Reading
from stud8.policy.shipped import shipped
from stud8.policy.tilted import Tilted
from stud8.strategy import fit, fitting, load
from stud8.strategy.evidence import Evidence

VIEW = play(dealt("Ks Kd 2c 9d Td Js", "Ah 2d 3c 5s 7h Qc"), "crc crc crc").view(0)


def session(bot, hands, *, shown=lambda hand, seat: False, rules=None):
    """Ann against Bob and Cy, who are `pro`."""
    played, records = [], []
    rows = simulate(
        [bot, "pro", "pro"], hands, rules=rules, seed=1, on_hand=played.append, rows=True
    ).rows
    for number, (hand, who) in enumerate(zip(played, rows["bot"].reshape(-1, 3), strict=True)):
        cards = [
            own if shown(hand, seat) else [None, None, *own[2:6], None][: len(own)]
            for seat, own in enumerate(hand.cards)
        ]
        known = recorded_hand(hand.rules, hand.starting_stacks, cards, actions=hand.actions)
        records.append(Record(known, names=[("Ann", "Bob", "Cy")[i] for i in who], id=number))
    return records


def distance(first, second):
    return abs(first.weights - second.weights).sum() / 2


def test_the_gradient_is_that_of_the_likelihood():
    rng = np.random.default_rng(1)
    records = session("shark", 60, rules=Rules.named("open-pair", 10))
    evidence = Evidence(filter(None, (fitting._line(each, 0, False, rng) for each in records)))

    def judged(point):
        power, floor, tilts = *np.exp(point[:2]), point[2:].reshape(-1, 2).tolist()
        return evidence.judge(Tilted(shipped()[0], power, floor, tilts, ""), power, floor)

    point = fitting._USUAL + rng.normal(0, 0.5, len(fitting._USUAL))
    slopes = [
        (judged(point + h)[0] - judged(point - h)[0]) / 2e-5 for h in np.eye(len(point)) / 1e5
    ]
    assert judged(point)[1].sum(axis=0) == pytest.approx(slopes, abs=1e-4)


@pytest.mark.parametrize(("is_shown", "most"), [(True, 0.08), (False, 0.16)])
def test_a_known_style_is_found_again(is_shown, most):
    truth = load(DATA / "stored/style-1.style")
    found = fit(session(truth, 1500, shown=lambda hand, seat: is_shown), "Ann")
    assert distance(infer(VIEW, 1, found), infer(VIEW, 1, truth)) < most


def test_with_no_hands_or_a_handful_it_reads_about_as_a_stranger():
    stranger, records = infer(VIEW, 1), session("raise", 200)
    assert infer(VIEW, 1, fit([], "Ann")) == stranger
    few, many = (distance(infer(VIEW, 1, fit(records[:n], "Ann")), stranger) for n in (3, 200))
    assert few < min(0.1, many / 2)


def test_a_style_is_one_of_the_ways_of_its_reading():
    style = fit(session("pro", 200), "Ann")
    ways = Reading(VIEW, 1, style).ways()
    assert ways[0].bot is style
    mixed = sum(way.probability * way.holdings.weights for way in ways)
    assert mixed == pytest.approx(infer(VIEW, 1, style).weights)


@pytest.mark.parametrize(
    ("bot", "words"),
    [
        ("call", "loose, passive early, hard to bluff, passive late"),
        ("raise", "loose, aggressive early, hard to bluff, aggressive late"),
        ("pro", "no clear difference from pro"),
    ],
)
def test_its_words(bot, words):
    assert str(fit(session(bot, 300), "Ann")).splitlines()[0].endswith(f" hands: {words}")


def test_a_hand_counts_once():
    records = session("tight", 40)
    assert fit(records * 2, "Ann")._encoded() == fit(iter(records), "Ann")._encoded()


def test_cards_that_are_shown_only_when_they_win_change_nothing():
    def fitted(shown):
        return fit(session("shark", 100, shown=shown), "Ann")._encoded()

    blind = fitted(lambda hand, seat: False)
    assert fitted(lambda hand, seat: hand.payoffs[seat] > 0) == blind
    assert fitted(lambda hand, seat: len(hand.live) > 1 and seat in hand.live) != blind


def test_a_session_is_fitted_in_one_pass():
    records = session("tight", 50)
    styles = fitting.fit_each([*records, Record(records[0].hand)], without=["Cy"], threads=2)
    assert {name: each._encoded() for name, each in styles.items()} == {
        name: fit(records, name)._encoded() for name in ("Ann", "Bob")
    }


def test_every_player_of_every_site_can_be_fitted():
    records = [*read(DATA / "histories")]
    for name in {name for record in records for name in record.names}:
        assert fit(records, name).hands <= sum(name in record.names for record in records)


def test_unknown_up_cards_are_drawn():
    cards = ["?? ?? ??", "?? ?? 3c", "?? ?? Kd"]
    hand = recorded_hand(Rules(), [900] * 3, cards, actions=[1, 0, 0], openers={3: 1})
    assert [fit([hand], name).hands for name in ("p1", "p2", "p3")] == [1, 1, 1]


def test_bad_arguments():
    with pytest.raises(Stud8Error, match=r"'ann' is in none of these hands.*'Ann'"):
        fit(session("call", 3), "ann")
    for arguments in ("hands.txt", "Ann"), ([], 0), ([3], "Ann"):
        with pytest.raises(TypeError):
            fit(*arguments)


def test_the_command(tmp_path, monkeypatch):
    def run(*options):
        return CliRunner().invoke(main, ["fit", "hands.phhs", "--player", *options])

    monkeypatch.chdir(tmp_path)
    write("hands.phhs", session("call", 20, shown=lambda hand, seat: True))
    assert run("Ann", "-o", "ann.style").output == f"{load('ann.style')}\nWrote ann.style\n"
    assert "exists" in run("Bob", "-o", "ann.style").output
    assert run("Bob", "-o", "hands.phhs", "--force").exit_code == 2
    assert (run("Di", "-o", "ann.style", "--force").exit_code, load("ann.style").name) == (2, "Ann")
