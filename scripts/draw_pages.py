"""Takes the pictures of docs/players.md, from a session of bots. It needs Chromium.

python scripts/draw_pages.py docs/images
"""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from stud8 import Rake, Rules
from stud8.cli import main
from stud8.review import review

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from browser import chromium
from sessions import session

BOTS = ["tight", "pro", "shark", "pro", "tight", "pro"]
NAMES = ["Hero", *(f"{bot} {number}" for number, bot in enumerate(BOTS[1:], 1))]

images = Path(sys.argv[1])
with TemporaryDirectory() as folder, chromium() as browser:
    report, chart = Path(folder, "report.html"), Path(folder, "chart.html")
    rules = Rules(rake=Rake(percent=5, cap=100, from_street=4))
    review(session(BOTS, 300, names=NAMES, rules=rules)).save(report)
    browser.open(report, (1100, 720))
    (images / "report.png").write_bytes(browser.picture(height=1240))
    browser.click(".mistake")
    (images / "replay.png").write_bytes(browser.picture())
    main(["chart", "2c Kd 9h 5s Jc 8d", "--seat=4", f"--output={chart}"], standalone_mode=False)
    browser.open(chart, (680, 1010))
    (images / "chart.png").write_bytes(browser.picture())
