"""Takes the pictures of docs/players.md, from a session of bots. It needs Chromium, and the
packages of the extra `test`.

python scripts/draw_pages.py docs/images
"""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from stud8 import Rake, Rules
from stud8.cli import main
from stud8.review import review

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from browser import launch
from sessions import session

BOTS = ["tight", "pro", "shark", "pro", "tight", "pro"]
NAMES = ["Hero", *(f"{bot} {number}" for number, bot in enumerate(BOTS[1:], 1))]

images = Path(sys.argv[1])
with TemporaryDirectory() as folder, launch("chromium") as browser, browser.tab() as tab:
    report, chart = Path(folder, "report.html"), Path(folder, "chart.html")
    rules = Rules(rake=Rake(percent=5, cap=100, from_street=4))
    review(session(BOTS, 300, names=NAMES, rules=rules)).save(report)
    tab.open(report, (1100, 720))
    (images / "report.png").write_bytes(tab.picture(height=1240))
    tab.open(report, (1240, 700))
    tab.click(".mistake")
    (images / "replay.png").write_bytes(tab.picture())
    main(["chart", "2c Kd 9h 5s Jc 8d", "--seat=4", f"--output={chart}"], standalone_mode=False)
    tab.open(chart, (860, 810))
    (images / "chart.png").write_bytes(tab.picture())
