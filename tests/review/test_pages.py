"""The report and the chart, in a real browser."""

import browser as driver
import pytest
from sessions import session

from stud8.review import review

pytestmark = pytest.mark.skipif(not driver.IS_INSTALLED, reason="needs chromium and chromedriver")

NAMES = ["<img src=x onerror=alert(1)>", "</script><b>é", "{{ 7 * 7 }} &amp;", "W" * 60]
RIGHT_ARROW, ESCAPE = "\ue014", "\ue00c"
sizes = pytest.mark.parametrize("size", [driver.PHONE, driver.DESKTOP], ids=["phone", "desktop"])


@pytest.fixture(scope="module")
def browser():
    with driver.chromium() as opened:
        yield opened


@pytest.fixture(scope="module")
def found():
    return review(session(["random", "pro", "tight", "call"], 20, names=NAMES))


@pytest.fixture(scope="module")
def report(found, tmp_path_factory):
    path = tmp_path_factory.mktemp("pages") / "report.html"
    found.save(path)
    return path


def overflow(browser, selector):
    node = f"document.querySelector('{selector}')"
    return browser.run(f"{node}.scrollWidth - {node}.clientWidth")


@sizes
def test_the_report_fits_the_screen_loads_nothing_and_keeps_names_as_text(browser, report, size):
    browser.open(report, size)
    assert browser.texts("h1") == NAMES[:1]
    assert sorted(browser.texts(".rivals .name")) == sorted(NAMES[1:])
    assert (browser.run("innerWidth"), overflow(browser, "html")) == (size[0], 0)
    browser.click("#list .hand")
    assert sorted(browser.texts("#seats .name")) == sorted(NAMES)
    assert overflow(browser, "#replay") == 0
    assert browser.texts("img") == browser.errors() == []


def test_a_mistake_opens_its_hand_at_that_decision(browser, report, found):
    worst = found.mistakes[0]
    browser.open(report)
    browser.click(".mistake")
    assert browser.texts("#title") == [f"Hand {worst.id}"]
    assert f"{worst.loss:.2f} big bets lost" in browser.texts("#grade h3")[0]
    assert len(browser.texts(".hero .card")) == worst.street
    assert browser.texts(".hero .equity")[0].endswith("% equity")
    browser.press(ESCAPE)
    assert not browser.run("replay.hand && document.querySelector('dialog').open")


def test_every_hand_steps_through_to_its_end(browser, report):
    browser.open(report)
    browser.click("#more")
    assert len(browser.texts("#list .hand")) == 20
    browser.click("#list .hand")
    at = browser.run("replay.index")
    browser.press(RIGHT_ARROW)
    assert browser.run("replay.index") == at + 1
    last_lines = browser.run(
        "hands.map((hand) => { replay.open(hand, 0); while (!$('next').disabled) $('next').click();"
        " return $('grade').textContent })"
    )
    assert len(last_lines) == 20
    assert all(" wins " in line for line in last_lines)
    assert browser.errors() == []


def test_a_kind_of_mistake_lists_its_hands(browser, report, found):
    browser.open(report)
    browser.click(".leak")
    ids = {each.id for each in found.mistakes if each.kind == found.leaks[0].kind}
    assert {text.split()[1] for text in browser.texts("#list .about")} == ids


@sizes
def test_the_chart_fits_the_screen_and_gives_a_hands_figures(browser, cli, tmp_path, size):
    cli("chart", "2c Kd 9h 5s", "--seat", 4, "-o", tmp_path / "chart.html")
    browser.open(tmp_path / "chart.html", size)
    browser.click("#hand-A2s")
    shown = browser.run("[...document.querySelectorAll('.detail')].filter((d) => d.offsetHeight)")
    assert len(shown) == 1
    assert browser.texts(":focus .detail")[0].startswith("(A2s) 5s")
    assert (browser.run("innerWidth"), overflow(browser, "html")) == (size[0], 0)
    assert browser.errors() == []
