import json
import subprocess
import sys

ACT = {"type": "act", "starting_stacks": [8000, 8000], "seat": 0, "cards": ["As 2s 3s", "????Kd"]}
LINE = json.dumps(ACT) + "\n"
NOISY = """
import os, sys
print("loading")
def bot(view):
    os.write(1, b"thinking\\n")
    return 2 if sys.stdin.read() == "" else 1
"""


def test_nothing_that_a_bot_prints_or_reads_disturbs_the_lines(tmp_path):
    (tmp_path / "noisy.py").write_text(NOISY)
    command = [sys.executable, "-m", "stud8", "serve", f"{tmp_path / 'noisy.py'}:bot"]
    run = subprocess.run(command, input=LINE * 200, capture_output=True, text=True, check=True)
    assert run.stdout == '{"action":"raise","cost":200}\n' * 200
    assert run.stderr == "loading\n" + "thinking\n" * 200


def test_a_seed_repeats_the_answers(cli):
    first, again, other = (
        cli("serve", "random", "--seed", seed, input=LINE * 40).stdout for seed in (1, 1, 2)
    )
    assert first == again != other


def test_an_unknown_bot_is_refused_before_any_line_is_answered(cli):
    run = cli("serve", "loose", input=LINE)
    assert (run.exit_code, run.stdout) == (2, "")
    assert "unknown bot 'loose'" in run.stderr
