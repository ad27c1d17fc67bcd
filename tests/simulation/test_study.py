import runpy
from pathlib import Path

import numpy as np
import pytest

from stud8 import Card, simulate

pytest.importorskip("pandas")
STUDY = runpy.run_path(Path(__file__).parents[2] / "examples" / "starting_hands.py")


def test_a_starting_hand_is_of_the_first_kind_that_fits():
    hands = ["7c 7d 7h", "As 2d Ah", "8s As 3s", "2s Ah 8d", "8c 2d 5h", "Jc As Jd", "Tc 2d Th"]
    cards = np.array([list(map(Card, hand.split())) for hand in [*hands, "9s As 2s"]], np.uint8)
    kinds = STUDY["kinds_of"]({f"card{i + 1}": cards[:, i] for i in range(3)})
    assert list(kinds) == list(kinds.categories)


def test_the_study_accounts_for_every_hand_and_all_the_rake(capsys):
    found, rules = STUDY["study"](5000), STUDY["RULES"]
    rake = sum(bot.rake for bot in simulate(["tight"] * 6, 5000, rules=rules, seed=1))
    assert found.hands.sum() == 30_000
    assert (found.net * found.hands).sum() == pytest.approx(-rake / rules.big_bet)
    STUDY["print_table"](found)
    assert [line.count("|") for line in capsys.readouterr().out.splitlines()] == [11] * 10
