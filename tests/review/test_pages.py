"""The report and the chart, in real browsers."""

import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from importlib.resources import files
from itertools import count
from random import Random
from shutil import copytree
from unittest.mock import patch

import pytest
from browser import DESKTOP, DOWN, ENTER, ESCAPE, LEFT, PHONE, RIGHT, SHIFT, TAB, UP
from sessions import session

from stud8.engine.internal import decision, rewound
from stud8.history import Record
from stud8.review import Grade, review

NAMES = ["<img src=x onerror=alert(1)>", "</script><b>é", "{{ 7 * 7 }} &amp;", "W" * 30]
NAMES += ["Jack", "Jackie", "Smith, J", "Big Tony"]
BOTS = ["random", "call", "tight", "random", "tight", "random", "tight", "tight"]
REASONS = ("You need 11% & have <b>24%</b>.", "Two outs are dead.", "It depends on the read.")
KINDS = {"a big pair with no low": 0.25, "a made low": 0.4, "<i>air</i>": 0.001, "a flush": 0}
CUT_OFF = """[...document.querySelectorAll(`${arguments[0]} *`)].filter((node) => {
    const box = node.getBoundingClientRect(), style = getComputedStyle(node);
    const spills = node.scrollWidth > node.clientWidth + 1 && style.overflowX !== "visible";
    const isOutside = box.left < 0 || box.right > innerWidth;
    return node.checkVisibility() && !node.matches("select, svg, .wide")
        && (spills || (isOutside && !node.closest(".wide")));
}).map((node) => node.outerHTML.slice(0, 80))"""
sizes = pytest.mark.parametrize("size", [PHONE, DESKTOP], ids=["phone", "desktop"])


def made_up_grades(hand, seat, losses, *, id, **_):
    """No two mistakes cost the same, and a third action is nearly as good as the best."""
    grades, chance = [], Random(str(hand.actions))
    for move, (street, actor, action) in enumerate(hand.moves):
        if actor != seat:
            continue
        view = rewound(hand, move).view(seat)
        taken, words = decision(view, action), [decision(view, x) for x in view.legal_actions]
        best = chance.choice([word for word in words if word != taken])
        loss = chance.choice([0.01, 1 + next(losses) * 37 % 499 / 100])
        values = dict.fromkeys(words, 11.99) | {best: 12, taken: 12 - loss}
        ranges = {rival: KINDS for rival in view.live if rival != seat}
        figures = values, loss, 0.02, "rollouts", REASONS, ranges
        grades.append(Grade(id, move, street, view.cards, taken, best, *figures))
    return grades


def renumbered(records, ids):
    return [
        Record(each.hand, names=each.names, id=id, currency="USD", hero=each.hero)
        for each, id in zip(records, ids, strict=True)
    ]


def reviewed(records):
    with patch("stud8.review.session.grade_hand", partial(made_up_grades, losses=count())):
        return review(records, threads=1)


@pytest.fixture(scope="session")
def records():
    return renumbered(session(BOTS, 40, names=NAMES), range(40))


@pytest.fixture(scope="session")
def found(records):
    return reviewed(records)


@pytest.fixture(scope="session")
def report(found, tmp_path_factory):
    path = tmp_path_factory.mktemp("pages") / "report.html"
    found.save(path)
    return path


@pytest.fixture
def chart(cli, tmp_path):
    cli("chart", "2c Kd 9h 5s Jc 8d 7h Qs", "--seat", 4, "-o", tmp_path / "chart.html")
    return tmp_path / "chart.html"


def listed(tab):
    return [text.split()[1] for text in tab.texts("#list .about")]


def opened(tab):
    """The title of the open hand, if any."""
    return "".join(tab.texts("dialog[open] #title"))


def at(grade):
    return f"#hand-{grade.id}/{grade.move}"


def own_cards(record):
    return [str(card) for card in record.hand.cards[record.names.index(record.hero)]]


def search(tab, text):
    tab.run(
        "Object.assign(document.querySelector('#search'), {value: arguments[0]})"
        ".dispatchEvent(new Event('input'))",
        text,
    )
    tab.run("document.querySelector('#more').hidden || document.querySelector('#more').click()")
    return {int(id) for id in listed(tab)}


def answer(tab, grade, action):
    tab.press(str(list(grade.values).index(action) + 1))
    return tab.texts("#replay h3")[0]


@sizes
def test_the_report_cuts_off_nothing_and_keeps_names_as_text(tab, report, size):
    tab.open(report, size)
    assert tab.texts("h1") == NAMES[:1]
    assert sorted(tab.texts(".rivals .name")) == sorted(NAMES[1:])
    assert tab.run(CUT_OFF, "body") == []
    tab.click("#list .hand")
    assert sorted(tab.texts(".seat .name")) == sorted(NAMES)
    assert tab.run(CUT_OFF, "#replay") == []
    assert tab.texts("img") == []


def test_on_a_phone_the_grade_is_in_sight_with_eight_players(tab, report, tmp_path):
    reviewed(session(BOTS, 3)).save(short_names := tmp_path / "report.html")
    for page, seats in (report, [".acting"]), (short_names, [".seat", ".seat:nth-child(8)"]):
        tab.open(page, PHONE)
        tab.click(".mistake")
        for part in "#replay h3", ".value:last-child", "#later", *seats:
            assert tab.is_in_sight(part), part


def test_a_real_review_opens_at_its_costliest_mistake(tab, tmp_path):
    found = review(session(["random", "tight", "call"], 4), threads=1)
    found.save(tmp_path / "report.html")
    worst = found.mistakes[0]
    tab.open(tmp_path / "report.html")
    tab.click(".mistake")
    assert opened(tab) == f"Hand {worst.id}"
    assert f"{worst.loss:.2f} big bets lost" in tab.texts("#replay h3")[0]
    assert len(tab.texts(".hero .card")) == worst.street
    assert tab.texts(".hero .equity")[0].endswith("% equity")
    assert tab.texts(".reasons p") == list(worst.reasons)


def test_a_grade_gives_its_reasons_and_each_rivals_range(tab, report, found, records):
    worst = found.mistakes[0]
    tab.open(report, at=at(worst))
    assert tab.texts(".reasons p") == list(REASONS)
    names = records[int(worst.id)].names
    assert tab.texts(".range h4") == [f"{names[seat]} probably has" for seat in worst.ranges]
    kinds = ["40%a made low", "25%a big pair with no low", "<1%<i>air</i>"]
    assert tab.texts(".range .kind") == kinds * len(worst.ranges)


def test_a_close_decision_doesnt_read_as_advice_against_calling(tab, report, found):
    close = next(each for each in found.grades if not each.is_mistake and each.best == "fold")
    tab.open(report, at=at(close))
    assert tab.texts("#replay h3") == ["About as good as folding"]


def test_every_hand_steps_through_to_an_empty_pot(tab, report):
    tab.open(report)
    tab.click("#list .hand")
    ends = tab.run("""Array.from({length: 40}, (_, __, $ = (x) => document.querySelector(x)) => {
        while (!$("#replay .next").matches("[aria-disabled=true]")) $("#replay .next").click();
        const end = ["#title", "#replay h3", ".pot b"].map((part) => $(part).textContent);
        $("#later").click();
        return end;
    })""")
    assert {title for title, _, _ in ends} == {f"Hand {id}" for id in range(40)}
    assert all(" wins " in line for _, line, _ in ends)
    assert {pot for _, _, pot in ends} == {"Pot $0"}


def test_search_finds_a_hand_by_its_number_cards_or_opponent(tab, report, records):
    def where(test):
        ids = {int(each.id) for each in records if test(each)}
        assert 0 < len(ids) < len(records)
        return ids

    def ranks(record):
        return [card[0] for card in own_cards(record)]

    def against(*names):
        plays = {"check", "call", "complete", "bet", "raise", "win"}
        return where(
            lambda r: any(e.kind in plays and r.names[e.seat] in names for e in r.hand.events)
        )

    tab.open(report)
    assert search(tab, "23") == search(tab, "Hand #23") == {23}
    assert search(tab, "a-k") == search(tab, "K A") == where(lambda r: {"A", "K"} <= {*ranks(r)})
    assert search(tab, "QQ") == where(lambda r: ranks(r).count("Q") > 1)
    assert search(tab, "10♠") == search(tab, "Ts") == where(lambda r: "Ts" in own_cards(r))
    aces = where(lambda r: "A" in ranks(r)[:2])
    assert search(tab, "(A)") == aces
    assert search(tab, "jack") == against("Jack")
    assert search(tab, "ack") >= against("Jack", "Jackie")
    assert search(tab, "Smith, J") == against("Smith, J")
    assert search(tab, "(A), jackie") == aces & against("Jackie")
    assert search(tab, "[*") == search(tab, "-") == set()
    assert tab.texts("#found") == ["No hand matches."]


def test_a_kind_of_mistake_shows_and_sorts_by_its_own_losses(tab, report, found):
    losses = {}
    for each in found.mistakes:
        if each.kind == found.leaks[0].kind:
            losses[each.id] = losses.get(each.id, 0) + each.loss
    assert any(each.id in losses and each.kind != found.leaks[0].kind for each in found.mistakes)
    tab.open(report)
    tab.click(".leak")
    ids = sorted(losses, key=losses.get, reverse=True)[:15]
    assert listed(tab) == ids
    assert tab.texts("#list .badge") == [f"{losses[id]:.2f} big bets lost" for id in ids]


def test_the_next_hand_is_that_of_the_list_that_one_came_from(tab, report, found):
    tab.open(report)
    tab.click(".mistake")
    for mistake in found.mistakes[1:4]:
        tab.click("#later")
        assert opened(tab) == f"Hand {mistake.id}"
        assert f"{mistake.loss:.2f} big bets lost" in tab.texts("#replay h3")[0]
    tab.go(-1)
    tab.click(".leak")
    tab.click("#list .hand")
    tab.click("#later")
    assert opened(tab) == f"Hand {listed(tab)[1]}"


def test_an_address_opens_the_hand_of_that_number(tab, report):
    tab.open(report, at="#hand-15")
    assert opened(tab) == "Hand 15"
    tab.press(ESCAPE)
    tab.wait("location.hash === '' && location.protocol === 'file:'")
    for address, title in ("#hand-0", "Hand 0"), ("#hand-40", ""), ("#hand-%", ""):
        tab.run("location.hash = arguments[0]", address)
        tab.settle()
        assert opened(tab) == title


def test_every_hand_has_an_address_of_its_own(tab, records, tmp_path):
    ids = [None, "1", "a/b-3 #é%", "1 (2)", None]
    found = reviewed(renumbered(records[:5], ids))
    found.save(tmp_path / "report.html")
    tab.open(tmp_path / "report.html")
    titles = set()
    for link in tab.each("#list .hand, .mistake", "node.hash"):
        tab.run("location.hash = arguments[0]", link)
        tab.settle()
        titles.add(opened(tab).removeprefix("Hand "))
    assert titles == {"1 (3)", "1", "a/b-3 #é%", "1 (2)", "5"}


@pytest.mark.parametrize("way", ["back", "escape", "button"])
def test_closing_a_hand_returns_to_its_row_and_leaves_no_dead_entry(tab, report, way):
    row = "#list .hand:nth-child(25)"
    tab.open(report)
    tab.click("#more")
    for _ in range(2):
        tab.click(row)
        place = tab.run("scrollY")
        closers = {"escape": partial(tab.press, ESCAPE), "button": partial(tab.click, "#close")}
        closers.get(way, partial(tab.go, -1))()
        tab.wait("document.activeElement.matches(arguments[0]) && !location.hash", row)
        assert (opened(tab), len(listed(tab)), tab.run("scrollY")) == ("", 40, place)
    tab.go(1)
    assert opened(tab) == f"Hand {listed(tab)[24]}"
    tab.go(-2)
    tab.wait("location.href === 'about:blank'")


def test_back_from_another_page_keeps_the_place_in_the_list(tab, report, chart):
    tab.open(report)
    tab.click("#more")
    tab.run("document.querySelector('#list .hand:nth-child(30)').scrollIntoView({block: 'center'})")
    tab.send("browsingContext.navigate", url=chart.as_uri(), wait="complete")
    tab.go(-1)
    tab.wait("document.querySelector('#list .hand') && document.readyState === 'complete'")
    tab.settle()
    assert len(listed(tab)) == 40
    assert tab.is_in_sight("#list .hand:nth-child(30)")


def test_the_focus_returns_to_the_last_hand_seen_even_past_the_rows_shown(tab, report):
    tab.open(report)
    tab.click("#list .hand:last-child")
    tab.press("n" * 12)
    title = opened(tab)
    tab.press(ESCAPE)
    tab.wait("document.activeElement.matches('#list .hand:nth-child(27)')")
    assert title == f"Hand {listed(tab)[26]}"
    assert tab.is_in_sight(":focus")


def test_a_reload_keeps_the_list_and_the_open_hand(tab, report):
    tab.open(report)
    tab.press("/tony" + ENTER + "n")
    before = listed(tab)
    tab.reload()
    assert (listed(tab), opened(tab)) == (before, f"Hand {before[1]}")
    tab.go(-1)
    tab.wait("document.querySelector('#search')?.value === 'tony'")
    assert (listed(tab), opened(tab)) == (before, "")


def test_the_keyboard_alone_steps_through_a_hand(tab, report, found):
    def current():
        return tab.each(".log button", "node.ariaCurrent").index("true")

    tab.open(report)
    tab.press("/23" + ENTER)
    assert opened(tab) == "Hand 23"
    tab.press(LEFT * (current() + 1) + RIGHT * 2)
    assert current() == 2
    tab.press(LEFT * 2)
    tab.press(RIGHT, holding=SHIFT)
    assert current() == tab.each(".log button", "node.matches('.graded')").index(True)
    tab.press(RIGHT * len(tab.texts(".log button")))
    assert tab.texts(":focus") == ["Next ›"]
    tab.press(TAB)
    assert tab.texts(":focus") == ["Hand »"]


@sizes
def test_the_drill_hides_the_answer_until_one_is_given(tab, report, found, records, size):
    worst = found.mistakes[0]
    hand = records[int(worst.id)].hand
    tab.open(report, size)
    tab.click("#start-drill")
    tab.press(RIGHT * 3)
    assert tab.texts(".log button")[-1] == f"{NAMES[0]} is to act"
    assert len(tab.texts(".log button:not(.deal, .turn)")) == worst.move
    assert tab.texts(".pot b") == [
        f"Pot ${rewound(hand, worst.move).pot / 100:.2f}".replace(".00", "")
    ]
    assert tab.texts("#replay :is(.grade, .graded, .seat:not(.hero) .down:not(.back))") == []
    assert "net" not in tab.texts("#about")[0]
    assert tab.is_in_sight(".answers")
    assert tab.run(CUT_OFF, "#replay") == []
    assert answer(tab, worst, worst.best) == f"Right: it is best to {worst.best.replace('_', ' ')}"
    assert tab.texts(".reasons p") == list(REASONS)
    assert tab.is_in_sight(".onward")
    assert tab.run(CUT_OFF, "#replay") == []


def test_the_drill_asks_a_missed_spot_again_and_scores_first_tries(tab, report, found):
    by_hand = [[each for each in found.mistakes if each.id == str(id)] for id in range(40)]
    first, second = next(two for two in by_hand if len(two) == 2 and len(two[1].values) == 3)
    (near,) = second.values.keys() - {second.best, second.action}
    tab.open(report)
    search(tab, first.id)
    tab.click("#drill-these")
    assert answer(tab, first, first.action).startswith("No:")
    tab.press(ENTER * 2)
    assert answer(tab, second, near).startswith("Close enough:")
    assert tab.texts("#among") == ["1 of 2 right · 1 to go"]
    tab.press(ENTER)
    assert answer(tab, first, first.best).startswith("Right:")
    tab.press(ENTER)
    assert tab.texts(".drill p") == ["1 of 2 spots right at the first try."]
    tab.press(ENTER)
    assert tab.texts("#among") == ["1 to go"]
    tab.press(ESCAPE)
    tab.wait("document.activeElement.id === 'drill-these'")


def test_the_cards_felt_and_replayer_can_be_served_as_they_are(new_tab, tmp_path):
    copytree(files("stud8.review") / "templates", tmp_path, dirs_exist_ok=True)
    (tmp_path / "index.html").write_text('<!doctype html><link rel="icon" href="data:,">')
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        try:
            tabs = new_tab(), new_tab()
            for tab in tabs:
                tab.open(f"http://127.0.0.1:{server.server_port}/")
            seat = {"name": "Ann", "stack": "$9", "cards": [None, "Tc", "As", "2d", "3h"]}
            table = {"street": "Fifth street", "pot": "$3", "seats": [seat]}
            show = "document.body.append((await import('./felt.js')).drawFelt(table))"
            tabs[0].run(f"(async (table) => {show})(arguments[0])", table)
            assert tabs[1].run("import('./replayer.js').then((m) => !!new m.Replayer().stage)")
        finally:
            server.shutdown()
    assert tabs[0].texts(".card") == ["", "T♣", "A♠", "2♦", "3♥"]
    assert tabs[0].each(".down", "node.ariaLabel") == ["face-down card", "10 of clubs"]
    assert tabs[0].errors() == tabs[1].errors() == tabs[1].texts(".card") == []


def test_a_page_can_load_nothing_and_its_errors_are_noticed(tab, report, request):
    tab.open(report)
    tab.run("void (new Image().src = 'missing.png')")
    tab.run("document.head.append(Object.assign(document.createElement('script'), {text: 'oh'}))")
    tab.settle()
    errors = " ".join(tab.errors())
    assert "tried to load" in errors or "firefox" in request.node.name
    assert "oh is not defined" in errors


@sizes
def test_the_charts_figures_are_in_sight_beside_the_chosen_hand(tab, chart, size):
    tab.open(chart, size)
    for name in "A2s", "KK", "AA":
        tab.click(f"#hand-{name}")
        assert tab.texts("#figures h2") == [f"({name}) 5s"]
        assert tab.is_in_sight("#figures")
        assert tab.is_in_sight(f"#hand-{name}")
    assert tab.run(CUT_OFF, "body") == []


@sizes
def test_arrow_keys_move_through_the_chart_past_its_gaps(tab, chart, size):
    tab.open(chart, size)
    tab.press(TAB)
    for keys, name in (UP + LEFT, "AA"), (RIGHT * 4, "A6s"), (DOWN * 13, "6K"), (LEFT, "5K"):
        tab.press(keys)
        assert tab.run("document.activeElement.id") == f"hand-{name}"
        assert tab.texts("#figures h2") == [f"({name}) 5s"]
        assert tab.is_in_sight(":focus")
        assert tab.is_in_sight("#figures")
