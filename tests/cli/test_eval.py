import json
import subprocess
import sys

import stud8


def test_eval_names_both_hands(cli):
    assert cli("eval", "Kh 8h 5c", "4h,3h", "2sAh").stdout.splitlines() == [
        "High: an ace-high flush (Ah Kh 8h 4h 3h)",
        "Low:  5-4-3-2-A (5c 4h 3h 2s Ah)",
    ]


def test_eval_prints_json(cli):
    best = json.loads(cli("eval", "Qs Qd 5c 5d 9h", "--json").stdout)
    assert (best["high"]["name"], best["low"]) == ("two pair, queens and fives", None)


def test_a_bad_card_exits_2_with_its_name(cli):
    result = cli("eval", "As", "Zz")
    assert (result.exit_code, result.stdout) == (2, "")
    assert "unknown card 'Zz'" in result.stderr


def test_the_package_runs_as_a_module():
    output = subprocess.check_output([sys.executable, "-m", "stud8", "--version"], text=True)
    assert output == f"stud8 {stud8.__version__}\n"
