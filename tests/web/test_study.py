import json
from urllib.parse import quote

import pytest

pytest.importorskip("uvicorn")

from browser import ENTER, LEFT, PHONE
from serving import dial, fetch, hear, say, serving
from sessions import session
from support import DATA

import stud8
from stud8.history import write
from stud8.table.questions import read_question
from stud8.web import limits

RIVER = "(AsAd)Kc-Kh-7d-9s(2c) 4h-5h-Jd-Qc --action 'bring in, call / x, x / x, x / x, x'"
ANSWERED = 'document.querySelector(".answering").ariaBusy === "false"'
CUT_OFF = """[...document.querySelectorAll("body *")].filter((node) => node.checkVisibility()
    && (node.getBoundingClientRect().right > innerWidth || node.getBoundingClientRect().left < 0)
).map((node) => node.outerHTML.slice(0, 80))"""


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    write(path := tmp_path_factory.mktemp("study") / "hands.phhs", session(["call", "tight"], 2))
    with serving(histories=[str(path)]) as server:
        yield server


@pytest.fixture
def socket(server):
    with dial(server, "/study/socket") as socket:
        yield socket


def until(socket, *kinds):
    while (message := hear(socket))["type"] not in (*kinds, "refusal"):
        pass
    return message


def paste(socket, text, styles=()):
    say(socket, "paste", text=text, styles=styles, asked=1)
    return until(socket, "spot")


def test_a_pasted_hand_gets_the_advice_of_the_library_and_the_solvers_play(socket):
    spot = paste(socket, RIVER, ["", "tight"])
    advice, view = until(socket, "advice"), read_question(RIVER).view
    assert read_question(spot["text"]).view == view
    assert [*advice["values"].values()] == [*stud8.advise(view, {1: "tight"}, 0).values.values()]
    assert sum(share for _, share, _ in until(socket, "solution")["kinds"]) == pytest.approx(1)


def test_a_pasted_seed_is_used_and_outlasts_a_change(socket):
    spot = paste(socket, f"{RIVER} --seed {(seed := 2**64 - 1)}")
    advice, view = until(socket, "advice"), read_question(RIVER).view
    assert [*advice["values"].values()] == [*stud8.advise(view, seed=seed).values.values()]
    say(socket, "spot", **spot["state"] | {"styles": ["", "call"]}, asked=2)
    assert read_question(until(socket, "spot")["text"]).seed == seed


def test_a_history_can_be_pasted(socket):
    text = (DATA / "histories/pokerstars.txt").read_text("utf-8")
    assert "paste one hand" in paste(socket, text)["text"]
    spot = paste(socket, text.strip().split("\n\n\n")[0])
    assert spot["actor"] == spot["state"]["hero"]


def test_actions_that_no_longer_fit_a_changed_card_are_dropped(socket):
    state = paste(socket, "(As3d)5s 2c Kd --action 'bring in, complete'")["state"]
    state["boards"][1][0], state["boards"][2][0] = "Kd", "2c"
    say(socket, "spot", **state, asked=2)
    spot = until(socket, "spot")
    assert (spot["state"]["moves"], spot["actor"], len(spot["notes"])) == ([], 2, 1)


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"ranges": ["", "tight"]}, "range"),
        ({"table": "--bot 2=tight"}, "can't be used here"),
        ({"down": ["As", "As"]}, "twice"),
        ({"down": [7]}, "list of texts"),
        ({"boards": [[]] * 9}, "players"),
        ({"moves": [[0, 9]]}, "no spot"),
        ({"moves": [3]}, "no spot"),
        ({"hero": True}, "'hero'"),
        ({"at": -1}, "at"),
    ],
)
def test_a_bad_spot_is_refused(socket, changes, cause):
    state = paste(socket, "(As3d)2s Kd")["state"]
    say(socket, "spot", **state | changes, asked=2)
    assert cause in until(socket)["text"]


@pytest.mark.parametrize("label", ["like Bob", "exec:true", "my_bot.py:bot"])
def test_a_style_that_is_not_on_offer_is_a_stranger_and_names_no_bot(socket, label):
    spot = paste(socket, "(As3d)2s Kd", ["", label])
    assert spot["state"]["styles"] == ["", ""]
    assert "not among the styles" in spot["notes"][0]
    assert until(socket, "advice")["type"] == "advice"


def test_a_range_that_cannot_be_read_is_refused_out_of_turn_too(socket):
    state = paste(socket, "(As3d)5s 2c --action 'bring in'")["state"]
    say(socket, "spot", **state | {"at": 0, "ranges": ["", "zz"]}, asked=2)
    assert until(socket, "spot")["type"] == "refusal"


@pytest.mark.parametrize(
    ("ranges", "cause"),
    [
        (["", "QQ2"], "seat 2 shows Kd"),
        (["", "", "AsAd"], "seat 3 has a card of yours"),
        (["", "AhAd", "AhAc"], "of seat 2 and the range of seat 3"),
    ],
)
def test_a_range_that_cannot_be_held_names_its_seat_and_leaves_a_sound_text(socket, ranges, cause):
    state = paste(socket, "(As3d)2s Kd Qd")["state"]
    say(socket, "spot", **state | {"ranges": ranges}, asked=2)
    assert read_question(until(socket, "spot")["text"]).view.players == 3
    assert cause in until(socket, "advice")["text"]


def test_nobody_wins_a_showdown_against_unknown_cards(socket):
    state = paste(socket, RIVER)["state"]
    moves = [*state["moves"], [0, 1], [1, 1]]
    say(socket, "spot", **state | {"moves": moves, "at": len(moves)}, asked=2)
    spot = until(socket, "spot")
    assert (spot["actor"], spot["stacks"]) == (None, ["$199.10"] * 2)


def test_only_the_last_of_many_questions_is_worked_to_its_end(socket):
    for number in range(1, 31):
        say(socket, "paste", text="(As3d)2s Kd 9c", styles=[], asked=number)
    answered = [until(socket, "chart")["asked"]]
    while answered[-1] != 30:
        answered.append(until(socket, "chart")["asked"])
    assert len(answered) < 10


def reviewed(socket, source):
    earlier = until(socket, "reviews").get("number")
    say(socket, "review", source=source, hero="")
    while True:
        message = until(socket, "reviews")
        is_new = message.get("number") != earlier
        if message["type"] == "refusal" or (is_new and message["state"] in ("ready", "failed")):
            return message


def test_dropped_files_that_are_no_histories_say_so(server, socket):
    assert fetch(server, "/study/upload?first", method="POST", body=b"Dear diary").status == 204
    assert reviewed(socket, "uploads")["state"] == "failed"


def test_a_dropped_history_is_reviewed_and_its_players_become_styles(server, socket):
    body = (DATA / "histories/pokerstars.txt").read_bytes()
    fetch(server, "/study/upload?first", method="POST", body=body)
    found = reviewed(socket, "uploads")
    assert found["text"] == "2 hands reviewed"
    assert any(label.startswith("like ") for label in found["styles"])
    assert b"Open as a spot" in fetch(server, "/study/report").body
    assert fetch(server, "/study/report", "").status == 403


def test_a_review_can_name_no_file(socket):
    assert "a review is of" in reviewed(socket, "hands.phhs")["text"]


def open_study(tab, server, at="#spot=(As3d)2s+Kd", **options):
    tab.open(server.link.replace("/?", "/study?"), at=at, **options)
    tab.wait(ANSWERED)


def changed(tab, do, *arguments):
    do(*arguments)
    tab.wait(ANSWERED)


def choose(tab, id, value):
    event = "node.dispatchEvent(new Event('change'))"
    changed(tab, tab.each, f"#{id}", f"(node.value = {json.dumps(value)}, {event})")


def test_a_spot_is_built_changed_and_opened_again_by_its_address(tab, server):
    open_study(tab, server)
    tab.wait('document.querySelectorAll(".chart > div").length === 169')
    for action in 1, 2:
        changed(tab, tab.click, f"#offer-{action}")
    assert tab.texts("#log button") == ["You: bring in", "Seat 2: complete"]
    answers = [tab.texts(".values")]
    tab.click("#card-0-0")
    assert tab.each("#deck :disabled", "node.name") == ["2s", "3d", "Kd"]
    changed(tab, tab.click, '#deck [name="Jh"]')
    answers.append(tab.texts(".values"))
    choose(tab, "style-1", "raise")
    answers.append(tab.texts(".values"))
    assert len({str(each) for each in answers}) == 3
    tab.reload()
    tab.wait(ANSWERED)
    assert tab.texts(".values") == answers[-1]
    changed(tab, tab.click, "#move-1")
    changed(tab, tab.click, "#offer-1")
    assert (tab.texts("#log button")[1], tab.errors()) == ("Seat 2: call", [])


def test_a_spot_is_built_by_keyboard_on_a_phone_with_eight_players(tab, server):
    open_study(tab, server, size=PHONE)
    choose(tab, "players", "8")
    while tab.texts(".pot span") != ["Seventh street"]:
        stays = tab.texts("#who")[0] in ("You", "Seat 2") or not tab.texts("#offer-0")
        changed(tab, tab.press, "c" if stays else "f")
    tab.run('document.getElementById("card-0-6").focus()')
    tab.press(ENTER)
    assert tab.run(CUT_OFF) == []
    free = tab.each("#deck :enabled", "node.name")[-1]
    changed(tab, tab.press, free.lower())
    assert tab.texts("#card-0-6")[0][0] == free[0]
    assert (tab.run("document.activeElement.id"), tab.run(CUT_OFF)) == ("card-0-6", [])
    changed(tab, tab.press, LEFT)
    assert tab.texts(".pot span") == ["Sixth street"]


def test_named_histories_open_as_a_review_whose_hands_open_as_spots(tab, server):
    tab.open(server.link.replace("/?", "/study?"), at="#review=histories")
    report = 'document.getElementById("report").contentDocument'
    tab.wait(f'{report}?.querySelector("#list a") && !document.getElementById("report").hidden')
    tab.run(f'{report}.querySelector("#list a").click()')
    tab.run(f'{report}.getElementById("study").click()')
    tab.wait('document.querySelector("#rivals select")?.value === "like rival 1"')
    tab.wait(ANSWERED)
    assert tab.texts("#advice h3")[0].endswith(" is best")
    tab.go(-1)
    tab.wait('!document.getElementById("review").hidden')


def test_a_spot_has_an_address_out_of_turn_too(tab, server):
    open_study(tab, server)
    changed(tab, tab.press, "C")
    tab.reload()
    tab.wait(ANSWERED)
    assert (tab.texts("#log button"), tab.texts("#who")) == (["You: bring in"], ["Seat 2"])
    open_study(tab, server, at="#draft={")
    assert tab.texts("#refusal") == ["This address is cut short."]


def test_the_community_card_is_shown_and_can_be_changed(tab, server):
    boards = "(2h3h)Ac-Ad-Ah-As(4h) 2-3-4-5 6-7-8-9 T-J-Q-K 3-4-5-6 7-8-9-T J-Q-K-2 5-7-9-J"
    actions = " / ".join(["bring in" + ", c" * 7, *[", ".join("x" * 8)] * 3])
    open_study(tab, server, at=f"#spot={quote(f'{boards} --action {actions}')}")
    assert tab.texts("#community") == ["4♥"]
    tab.click("#community")
    free = tab.each("#deck :enabled", "node.name")[-1]
    changed(tab, tab.click, f'#deck [name="{free}"]')
    assert f"({free})" in tab.each("#text", "node.value")[0]


@pytest.mark.parametrize("held", [0, 500])
def test_a_range_and_the_click_that_leaves_its_field_both_count(tab, server, held):
    open_study(tab, server)
    tab.click("#range-1")
    tab.press("KK*")
    tab.click("#offer-1", held)
    tab.wait(ANSWERED)
    assert (tab.texts("#who"), tab.each("#range-1", "node.value")) == (["Seat 2"], ["KK*"])


def test_the_rivals_fields_fit_a_phone(tab, server):
    open_study(tab, server, size=PHONE)
    fits = "(node.value = node.placeholder, node.scrollWidth <= node.clientWidth)"
    assert tab.each("#range-1", fits) == [True]


FILES = """((files = new DataTransfer()) => (
    files.items.add(new File([arguments[0]], "hands.txt")), files))()"""
STATUS = 'document.getElementById("status").textContent'


def test_files_can_be_dropped_on_an_open_report_and_at_the_rate_limit(tab, server, monkeypatch):
    tab.open(server.link.replace("/?", "/study?"), at="#review=histories")
    frame = 'document.getElementById("report").contentWindow'
    tab.wait(
        f'{frame}.document.querySelector("#list a") && {frame}.document.readyState == "complete"'
    )
    monkeypatch.setattr(limits, "BURST", 1)
    drop = f'Object.assign(new Event("drop", {{cancelable: true}}), {{dataTransfer: {FILES}}})'
    assert not tab.run(f"{frame}.dispatchEvent({drop})", "Dear diary")
    tab.wait('document.getElementById("status").matches(".bad")')


def test_the_same_file_can_be_chosen_again(tab, server):
    open_study(tab, server)
    chooser = 'document.getElementById("files")'
    event = f'({chooser}.files = {FILES}.files, {chooser}.dispatchEvent(new Event("change")))'
    tab.run(event, (DATA / "histories/pokerstars.txt").read_text("utf-8"))
    assert tab.each("#files", "node.value") == [""]
    tab.wait(f'{STATUS}.startsWith("Reviewing")')
    tab.wait(f'{STATUS} === "2 hands reviewed"')
