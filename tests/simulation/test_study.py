import runpy
from pathlib import Path

import pytest

pytest.importorskip("pandas")
STUDY = runpy.run_path(Path(__file__).parents[2] / "examples" / "starting_hands.py")


def test_the_kinds_share_out_every_hand_and_their_results_add_up_to_the_rake(capsys):
    found = STUDY["study"](6000)
    shares = found.share.groupby(level=0, sort=False).first()
    assert (shares.sum(), shares["Rolled up"]) == pytest.approx((1, 52 / 22_100))
    weights = found.share * found.hands / 6000
    assert (weights * found.net).sum() == pytest.approx(-(weights * found.rake).sum(), abs=0.04)
    STUDY["print_table"](found)
    assert [line.count("|") for line in capsys.readouterr().out.splitlines()] == [11] * 10
