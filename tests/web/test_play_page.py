import re
from contextlib import closing

import pytest

pytest.importorskip("uvicorn")

from browser import ENTER, ESCAPE, LEFT, PHONE, SHIFT, TAB
from serving import QUICK, Seat, serving

from stud8 import history
from stud8.table.amounts import read_amount

IS_SHOWN = "document.querySelector(arguments[0])?.checkVisibility()"
MAY_CHOOSE = 'document.getElementById("actions").ariaBusy !== "true"'
HELD_KEY = {"key": "c", "repeat": True, "bubbles": True}
# Whatever is off the screen, spills from its box, or lies over another seat.
MISPLACED = """[...document.querySelectorAll(`${arguments[0]} *`)].filter((node) => {
    const box = node.getBoundingClientRect(), place = node.closest(".place");
    const lies = (other) => box.left < other.right - 1 && other.left < box.right - 1
        && box.top < other.bottom - 1 && other.top < box.bottom - 1;
    const covers = place && !node.matches(".puck") && [...document.querySelectorAll(".place")].some(
        (each) => each !== place && lies(each.getBoundingClientRect()));
    const spills = node.clientWidth && node.scrollWidth > node.clientWidth + 1;
    return node.checkVisibility() && !node.closest(".unseen, input, select, #hands")
        && (covers || spills || box.left < 0 || box.right > innerWidth);
}).map((node) => node.outerHTML.slice(0, 80))"""


@pytest.fixture
def file(tmp_path):
    return str(tmp_path / "hands.phhs")


def see(tab, selector):
    tab.wait(IS_SHOWN, selector)


def click(tab, selector):
    see(tab, selector)
    tab.wait(MAY_CHOOSE)
    tab.click(selector)


def press(tab, key, selector):
    see(tab, selector)
    tab.wait(MAY_CHOOSE)
    tab.press(key)


def fill(tab, selector, text):
    tab.click(selector)
    tab.run("document.querySelector(arguments[0]).select()", selector)
    tab.press(text)


def misplaced(tab, selector="body"):
    tab.run("document.getAnimations().forEach((each) => each.finish())")
    return tab.run(MISPLACED, selector)


def at_turn(server, tabs):
    """The tab whose turn it is, once every bot before it has acted. None at the end of the hand."""
    room = server.table.room
    while (name := room.sitting.to_act) and name not in tabs:
        next(iter(tabs.values())).settle()
    return tabs.get(name)


def choose(server, do, *how):
    turn = server.table.room.turn
    do(*how)
    for _ in range(500):
        if server.table.room.turn > turn:
            return
        how[0].settle()
    pytest.fail("nothing came of the choice")


def test_two_people_play_through_an_all_in_a_side_pot_and_a_reload(new_tab, file):
    with serving(pace=QUICK, seed=3, save=file, opponents=["raise", "call"]) as server:
        ann, bob = new_tab(), new_tab()
        ann.open(server.link)
        see(ann, "#lobby")
        assert "token" not in ann.run("location.href")
        fill(ann, "#name", "Ann")
        ann.click("#seat-2")
        click(ann, "#players")
        click(ann, "#invite")
        see(ann, ".invitation")
        bob.open(ann.each(".invitation input", "node.value")[0])
        ann.press(ESCAPE)
        see(bob, "#lobby")
        fill(bob, "#name", name := "<img src=x>Bob")
        fill(bob, "#chips", "3")
        bob.click("#seat-3")
        click(bob, "#next")
        choose(server, click, ann, "#next")
        assert not any(tab.run(IS_SHOWN, "#coach") for tab in (ann, bob))
        assert not bob.run(IS_SHOWN, "#nav")

        tabs, turns, pots = {"Ann": ann, name: bob}, 0, []
        while tab := at_turn(server, tabs):
            see(tab, "#action-1")
            if (turns := turns + 1) <= 3:
                before = tab.texts(".own .card, #actions, #status, #lines")
                tab.reload()
                see(tab, "#action-1")
                assert tab.texts(".own .card, #actions, #status, #lines") == before
            hidden = tab.each(".place:not(.own) .card.down", "node.matches('.back')")
            assert len(hidden) >= 6
            assert all(hidden)
            pots = tab.texts(".pots span")
            choose(server, click, tab, "#action-1")

        (record,) = history.read(file)
        main, side = record.hand.pots
        assert (pots[0], pots[1][:6], main.amount) == ("Main $12", "Side $", 1200)
        for tab in ann, bob:
            see(tab, "#lines .win")
            log = " ".join(tab.texts("#lines li"))
            assert re.search(f"{name} calls .* and is all-in.*main pot.*side pot", log)
            assert sum(read_amount(each) for each in tab.texts(".stack")) == 60_300
            assert set(tab.each(".winning .cards", "node.children.length")) == {5}
            assert tab.texts("img") == []
        assert tab.texts(".total") == [
            f"Pot ${(main.amount + side.amount) / 100:.2f}".removesuffix(".00")
        ]

        click(bob, "#rebuy")
        bob.wait("document.querySelector('.own .stack').textContent === '$200'")
        click(bob, "#next")
        choose(server, click, ann, "#next")
        while tab := at_turn(server, tabs):
            see(tab, "#action-1")
            choose(
                server, click, tab, "#action-0" if tab.run(IS_SHOWN, "#action-0") else "#action-1"
            )
        assert len(list(history.read(file))) == 2
        assert ann.errors() == bob.errors() == []


def test_the_keyboard_alone_does_everything(new_tab, file):
    def reach(tab, wanted, holding=""):
        for _ in range(60):
            tab.press(TAB, holding=holding)
            if tab.run("document.activeElement.id") == wanted:
                return tab.press(ENTER)
        pytest.fail(f"Tab never reaches {wanted}")

    with serving(pace=QUICK, seed=1, save=file, opponents=["raise"]) as server:
        (tab := new_tab()).open(server.link)
        see(tab, "#lobby")
        reach(tab, "seat-1")
        see(tab, "#next")
        choose(server, press, tab, ENTER, "#next")
        press(tab, "h", "#action-1")
        tab.wait("document.querySelector('.tip').textContent.startsWith('Best is to')")
        assert tab.each(".own", "node.dataset.place") == ["0"]
        tab.press("td")
        assert (tab.each(".own", "node.dataset.place"), tab.texts(".dead")) == (["1"], ["Deadnone"])
        choose(server, press, tab, "r", "#action-2")
        while at_turn(server, {"Hero": tab}):
            choose(server, press, tab, "c", "#action-1")
        press(tab, "l", "#advice button")
        see(tab, "#past .felt")
        tab.press(LEFT, holding=SHIFT)
        assert tab.texts("#past .reasons p")
        tab.press(ESCAPE + "o")
        see(tab, "#sit-out[aria-pressed=true]")
        reach(tab, "leave")
        reach(tab, "really-leave")
        see(tab, "#lobby")
        assert tab.errors() == []
    (record,) = history.read(file)
    assert record.details["seats"][record.names.index("Hero")] == 2


def test_a_double_click_or_a_repeated_key_acts_once(new_tab):
    with serving(pace=QUICK, seed=1, opponents=["raise"]) as server:
        (tab := new_tab()).open(server.link)
        click(tab, "#sit")
        click(tab, "#next")
        see(tab, "#action-1")
        tab.wait(MAY_CHOOSE)
        tab.run(
            """new Promise((done) => {
                const call = document.getElementById("action-1");
                const again = () => done(call.click());
                call.click();
                setTimeout(again, 150);
            })"""
        )
        tab.wait(MAY_CHOOSE)
        tab.run("document.body.dispatchEvent(new KeyboardEvent('keydown', arguments[0]))", HELD_KEY)
        see(tab, "#action-1")
        assert sum(line.startswith("Hero") for line in tab.texts("#lines li")) == 1


def test_nothing_is_cut_off_on_a_phone_with_eight_players(new_tab):
    with serving(pace=QUICK, seed=2, opponents=["call"] * 5 + ["raise"]) as server:
        (tab := new_tab()).open(server.link, PHONE)
        see(tab, "#lobby")
        assert misplaced(tab) == []
        fill(tab, "#stakes", "1000/2000")
        fill(tab, "#name", "Maximiliana Wolfgang")
        tab.click("#seat-7")
        click(tab, "#players")
        click(tab, "#invite")
        see(tab, ".invitation")
        assert misplaced(tab, "#guests") == []
        tab.press(ESCAPE + "d")
        with closing(guest := Seat(server, server.visitors.guests[0].token)):
            taken = {player["seat"] for player in guest.table["players"]}
            guest.sit("W" * 20, min(set(range(8)) - taken), "100")
            guest.choose("ready")
            choose(server, click, tab, "#next")
            while at_turn(server, {"Maximiliana Wolfgang": tab}):
                see(tab, "#action-1")
                assert misplaced(tab) == []
                tab.run("scrollTo(0, 0)")
                assert all(map(tab.is_in_sight, [".total", ".own .plate", "#action-1"]))
                choose(server, click, tab, "#action-1")
            see(tab, "#showdown")
            assert len(tab.texts(".place .name")) == 8
            assert misplaced(tab) == []
            click(tab, "#look")
            see(tab, "#past .felt")
            assert misplaced(tab, "#past") == []
        assert tab.errors() == []
