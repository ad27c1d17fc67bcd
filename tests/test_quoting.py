"""A command in the manual or the help must mean the same to bash, PowerShell and cmd."""

import re
from pathlib import Path

ROOT = Path(__file__).parents[1]
COMMAND = re.compile(
    r"""(?:^[ $]*|`|Examples?: |run: )((?:stud8 [a-z]+|pip install) [^`#\n]*)""", re.M
)
# cmd passes on a ', and the others change a $ or a ! even between double quotes.
MISREAD = re.compile(r"""(?<!\w)'[^'\n]+'|\$[A-Z]|!\S""")


def misread(text):
    found = [command.strip() for command in COMMAND.findall(text) if MISREAD.search(command)]
    return found + re.findall(r"in single quotes", text)


def test_the_faults_are_found():
    wrong = ["stud8 equity 'As 2s 3s' KKQ", 'stud8 equity "$L$L*" KKQ', "pip install '.[rl]'"]
    assert [misread(f"Type `{command}`.") for command in wrong] == [[each] for each in wrong]
    assert misread("""stud8 equity "As 2s 3s" "[8-]**"  # a player's 'low' hands""") == []


def test_every_command_is_quoted_for_every_shell():
    patterns = "README.md", "docs/*.md", "stud8/**/*.py", "examples/**/*.py", "examples/*.js"
    paths = [path for pattern in patterns for path in ROOT.glob(pattern)]
    assert [(path.name, each) for path in paths for each in misread(path.read_text("utf-8"))] == []
