"""Takes the picture of docs/web.md. It needs Chromium, and the packages of the extra `test`.

python scripts/draw_room.py docs/images/room.png
"""

import sys
import time
from itertools import count
from pathlib import Path

from stud8 import Action, Rules
from stud8.bots import load
from stud8.play.saving import HandLog
from stud8.play.sitting import Sitting, seat_players

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from browser import launch
from serving import QUICK, serving

BOTS = ["pro", "shark", "pro", "tight", "pro", "shark", "pro"]
MAY_CALL = '!document.getElementById("action-1").hidden && actions.ariaBusy !== "true"'


def is_lively(seed):
    """Whether calling down leads to a bet on sixth street, four-handed and with a low draw."""
    table, names = seat_players(Rules(), "Hero", 0, BOTS, None, seed)
    sitting = Sitting(table, "Hero", dict(zip(names, map(load, BOTS), strict=True)), HandLog())
    sitting.deal()
    while name := sitting.to_act:
        if name != "Hero":
            sitting.let_bot_act(name)
        elif (view := sitting.seen.view).street < 6:
            sitting.act(name, Action.CALL)
        else:
            lows = {card.rank for card in view.cards[:4]} - set(range(7, 12))
            return len(view.live) > 3 and view.to_call and len(lows) == 4
    return False


seed = next(filter(is_lively, count()))
with (
    serving(pace=QUICK, seed=seed, opponents=BOTS) as server,
    launch("chromium") as browser,
    browser.tab() as tab,
):
    tab.open(server.link, (1280, 760))
    tab.wait('!!document.getElementById("seat-0")')
    tab.click("#seat-0")
    tab.wait('!document.getElementById("next").hidden')
    tab.press("dn")
    tab.wait(MAY_CALL)
    while server.table.room.table.hand.street < 6:
        tab.press("c")
        tab.wait(MAY_CALL)
    tab.press("h")
    tab.wait('document.querySelector(".tip").textContent.startsWith("Best")')
    time.sleep(0.5)  # for the cards to land
    Path(sys.argv[1]).write_bytes(tab.picture())
