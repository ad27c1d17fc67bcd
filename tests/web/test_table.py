import json
import re
import threading
from contextlib import ExitStack, closing
from dataclasses import replace
from pathlib import Path
from random import Random
from types import SimpleNamespace

import pytest

pytest.importorskip("uvicorn")

from serving import QUICK, SETTING, Seat, act, call_down, deal, dial, fetch, next_turn, serving
from websockets import ConnectionClosed, InvalidStatus

from stud8 import Action, Rake, Rules, Table, history
from stud8.table.amounts import read_amount
from stud8.web import limits
from stud8.web.house import House

CARD = re.compile(r"\b[2-9TJQKA][cdhs]\b")


@pytest.fixture
def room(tmp_path, monkeypatch):
    """Starts a server, at whose table Ann sits with these bots and, unless she is alone, Bob."""
    monkeypatch.chdir(tmp_path)
    with ExitStack() as stack:

        def start(*opponents, alone=False, rate=10**6, **settings):
            monkeypatch.setattr(limits, "RATE", rate)
            settings = {"pace": QUICK, "seed": 1, "save": "hands.phhs"} | settings
            server = stack.enter_context(serving(**settings))

            def enter(token=None):
                return stack.enter_context(closing(Seat(server, token)))

            people = [ann := enter()]
            ann.open(*opponents)
            if not alone:
                people.append(enter(ann.invite()))
                people[1].sit("Bob", 1)
                ann.until(lambda table: not table["coach"])
            bob = None if alone else people[1]
            return SimpleNamespace(server=server, ann=ann, bob=bob, people=people, enter=enter)

        yield start


def any_action(rng, seat):
    offers = [offer["action"] for offer in seat.you["offers"]]
    return rng.choices(offers, [(8, 3, 1, 1)[action] for action in offers])[0]


def rebuy_if_short(people):
    for each in people:
        if each.you["is_broke"]:
            each.say("rebuy")
            each.until(lambda table: not table["you"]["is_broke"])


def visible(names, hand, name, street, is_over, is_looking_back=False):
    """From the whole hand and the rule book, and not from any view."""
    cards = {hand.community} if street == 7 else set()
    shown = {event.seat for event in hand.events if event.kind == "show"} if is_over else set()
    shown |= {each.seat for each in hand.showdown} if is_looking_back else set()
    for seat, board in enumerate(hand.boards):
        is_open = names[seat] == name or seat in shown
        last = street if seat in hand.live else min(street, 2 + len(board) + (len(board) == 4))
        cards.update(hand.cards[seat][:last] if is_open else board[: street - 2])
    return set(map(str, cards))


def test_over_1000_hands_no_seat_is_sent_a_hidden_card_or_a_seed(room, monkeypatch):
    dealt, real_deal, rng = {}, Table.deal, Random(1)

    def noted_deal(table):
        hand = real_deal(table)
        dealt[hand.number] = table.dealt_in, hand
        return hand

    monkeypatch.setattr(Table, "deal", noted_deal)
    at = room("tight", seed=2**255 + 12345)
    onlooker = at.enter(at.ann.invite())
    for number in range(1, 1001):
        deal(at.people)
        while actor := next_turn(at.people):
            act(at.people, actor, any_action(rng, actor))
        if number % 100 == 1:
            for each in at.people:
                for kind in "look_back", "download":
                    assert each.ask(kind, number=number)["type"] == kind
            assert onlooker.ask("look_back", number=number)["type"] == "refusal"
        rebuy_if_short(at.people)
    onlooker.until(lambda table: table["turn"] == at.ann.table["turn"])

    assert sum(bool(hand.showdown) for _, hand in dealt.values()) > 50
    key = at.server.table.room.table.seed
    seeds = {
        f"{seed:{base}}" for seed in (key, *(h.seed for _, h in dealt.values())) for base in "dx"
    }
    for name, seat in ("Ann", at.ann), ("Bob", at.bob), (None, onlooker):
        numbers = set()
        for text in seat.heard:
            message, allowed = json.loads(text), set()
            if message["type"] in ("look_back", "download"):
                allowed = visible(*dealt[message["number"]], name, 7, True, is_looking_back=True)
            elif hand := (message.get("table") or {}).get("hand"):
                allowed = visible(*dealt[hand["number"]], name, hand["street"], hand["is_over"])
                numbers.add(hand["number"])
            for token in at.bob.token, onlooker.token:
                text = text.replace(token, "") if seat is at.ann else text
            assert set(CARD.findall(text)) <= allowed, text
            assert not seeds.intersection(re.findall(r"[0-9a-f]{12,}", text))
        assert len(numbers) == 1000 if name else len(numbers) > 500
        assert at.server.visitors.host.token not in "".join(seat.heard)


def test_chips_add_up_after_random_disconnections_and_doubled_clicks(room, monkeypatch):
    at, rng, bought, real_rebuy = room("random", "call"), Random(2), [], Table.rebuy
    monkeypatch.setattr(
        Table, "rebuy", lambda *given: bought.append(given[2]) or real_rebuy(*given)
    )
    for _ in range(40):
        deal(at.people)
        while actor := next_turn(at.people):
            if rng.random() < 0.3:
                before = (dropped := rng.choice(at.people)).table
                dropped.close()
                dropped.connect()
                assert (dropped.table["hand"], dropped.you) == (before["hand"], before["you"])
            action, turn = any_action(rng, actor), actor.table["turn"]
            actor.choose("act", action=action)
            if rng.random() < 0.3:  # he can't tell whether it arrived, and clicks again
                actor.close()
                actor.connect()
                actor.say("act", turn=turn, action=action)
            at.ann.until(lambda table, turn=turn: table["turn"] > turn)
        rebuy_if_short(at.people)
        at.ann.close()
        at.ann.connect()
        stacks = [read_amount(player["stack"]) for player in at.ann.table["players"]]
        assert sum(stacks) == 4 * 20_000 + sum(bought)
    records = list(history.read("hands.phhs"))
    assert len(records) == 40
    net = sum(record.hand.payoffs[record.names.index("Ann")] for record in records)
    assert read_amount(at.ann.you["net"].lstrip("+-")) == abs(net) > 0


def test_a_doubled_click_acts_once_even_if_the_turn_comes_straight_back(room):
    at = room("raise", alone=True)
    deal(at.people)
    turn = next_turn(at.people).table["turn"]
    act(at.people, at.ann)
    log = next_turn(at.people).table["hand"]["log"]
    at.ann.say("act", turn=turn, action=1)
    at.ann.ask("hands")
    assert len(at.server.table.room.table.hand.actions) == sum(kind != "deal" for kind, _ in log)


def test_nobody_acts_for_another_or_against_the_rules(room):
    at = room()
    deal(at.people)
    actor = next_turn(at.people)
    (other,) = set(at.people) - {actor}
    turn = actor.table["turn"]
    assert "not the turn" in other.ask("act", turn=turn, action=1)["text"]
    for action in 0, 3, 4, -1, True, "1", None:
        assert actor.ask("act", turn=turn, action=action)["type"] == "refusal"
    assert at.server.table.room.table.hand.actions == ()


def test_a_guest_has_one_seat_and_nothing_of_the_hosts(room):
    at = room("call")
    deal(at.people)
    while (actor := next_turn(at.people)) is not at.bob:
        act(at.people, actor)
    for kind in "open", "close", "invite", "withdraw", "unseat":
        fields = SETTING | {"known": 1, "token": at.bob.token}
        assert at.bob.ask(kind, **fields)["text"] == "only the host can do that"
    assert {each.ask("hint")["type"] for each in at.people} == {"refusal"}
    second_tab = at.enter(at.bob.token)
    second_tab.say("sit", name="Cy", seat=2, chips="1")
    second_tab.ask("hands")
    assert len(at.server.table.room.table.players) == 3
    assert second_tab.you["name"] == "Bob"
    assert not re.search(r"hands\.phhs|\"host\"|\"facts\"", "".join(at.bob.heard))
    assert fetch(at.server, "/study/socket", at.bob.token).status == 403


@pytest.mark.parametrize("name", ["ann", "CALL", "Bob", " ", "x" * 21, "a\x1b[2J", "\ud800", 7])
def test_a_name_must_be_new_and_printable(room, name):
    at = room("call")
    at.bob.say("leave")  # whoever took his name could look back at his hands
    at.bob.until(lambda table: table["you"]["seat"] is None)
    assert "name" in at.enter(at.ann.invite()).ask("sit", name=name, seat=2, chips="1")["text"]


@pytest.mark.parametrize(
    "change",
    [
        *({"bots": [bot]} for bot in ("exec:touch ran", "stud8.bots:load", "a.py:bot", ["pro"])),
        *({"bots": ["call"] * 8}, {"seat": 8}, {"seat": 10**30}, {"rules": "razz"}),
        *({"stakes": "4/2"}, {"stakes": "0/0"}, {"chips": "0"}, {"chips": "9" * 5000}),
    ],
    ids=lambda change: str(change)[:30],
)
def test_a_table_that_cannot_be_set_is_refused(room, change):
    at = room(alone=True)
    at.ann.say("close")
    assert at.ann.ask("open", **SETTING | change)["type"] == "refusal"
    assert at.server.table.room is None
    assert not list(Path().iterdir())


def test_the_command_lines_rules_are_scaled_to_the_chosen_stakes(room):
    at = room(alone=True, rules=Rules(ante=20, cap=3, rake=Rake(5)))
    at.ann.say("close")
    while at.ann.table:
        at.ann.hear()
    at.ann.open(rules=at.ann.state["host"]["choices"]["rule_sets"][0], stakes="4/8")
    bets = {"ante": 40, "bring_in": 100, "small_bet": 400, "big_bet": 800}
    assert at.server.table.room.table.rules == Rules(**bets, cap=3, rake=Rake(5))


def test_a_bots_label_hides_its_path_and_its_command():
    (house := House()).offer(
        ["/a/b.py:pro", "x/me.style", "exec:run --key=1", "tight", "x/me.style"]
    )
    assert house.opponents == ["pro 2", "me", "program", "tight", "me"]
    assert (house.bots["pro"], house.bots["pro 2"]) == ("pro", "/a/b.py:pro")


def test_the_clock_acts_for_someone_who_has_gone_and_sits_him_out(room):
    at = room("raise")
    deal(at.people)
    while (actor := next_turn(at.people)) is not at.bob:
        act(at.people, actor)
    assert 590 < at.ann.table["seconds"] <= 600
    running = at.server.table.room
    running.pace = replace(QUICK, clock=0.01)
    at.bob.close()
    at.ann.until(lambda table: ["fold", "Bob folds"] in table["hand"]["log"])
    running.pace = QUICK
    at.bob.connect()
    assert (at.bob.you["seat"], at.bob.you["is_sitting_out"]) == (1, True)


def test_check_or_fold_acts_at_his_next_turn_on_that_street_only(room):
    at = room()
    deal(at.people)
    first = next_turn(at.people)
    (second,) = set(at.people) - {first}
    second.say("check_or_fold", hand=1, street=3, is_on=True)
    second.until(lambda table: table["you"]["checks_or_folds"])
    act(at.people, first)
    assert "folds" in str(first.until(lambda table: table["hand"]["is_over"])["hand"]["log"])
    next_turn(at.people)
    for each in at.people:
        each.say("check_or_fold", hand=1, street=3, is_on=True)
    deal(at.people)
    call_down(at.people)
    assert at.ann.table["hand"]["street"] == 7


def test_a_guest_who_leaves_in_mid_hand_folds_and_frees_his_seat_at_its_end(room):
    at = room("raise")
    deal(at.people)
    next_turn(at.people)
    at.ann.say("withdraw", token=at.bob.token)
    call_down([at.ann])
    table = at.ann.until(lambda table: len(table["players"]) == 2)
    assert ["fold", "Bob folds"] in table["hand"]["log"]
    with pytest.raises(ConnectionClosed, match="withdrawn"):
        at.bob.until(lambda table: False)
    with pytest.raises(InvalidStatus):
        at.bob.connect()


def test_a_hand_is_in_the_file_when_its_end_is_shown_even_if_the_host_sits_out(room):
    at = room("call")
    deal(at.people)
    call_down(at.people)
    at.ann.say("sit_out", is_on=True)
    at.bob.until(lambda table: table["players"][0]["state"] == "sitting out")
    deal([at.bob])
    call_down([at.bob])
    own, watched = history.read("hands.phhs")
    assert (own.hero, watched.hero, watched.names) == ("Ann", None, ("Bob", "call"))
    assert watched.hand.payoffs == at.server.table.room.table.hand.payoffs
    assert [record.id for record in at.server.table._house.saved_hands()] == [own.id]


def test_a_winner_who_was_not_called_may_show(room):
    at = room()
    deal(at.people)
    act(at.people, winner := next_turn(at.people))
    act(at.people, loser := next_turn(at.people), 0)
    next_turn(at.people)
    seat = str(winner.you["seat"])
    assert (winner.you["may_show"], loser.you["may_show"]) == (True, False)
    assert loser.table["hand"]["seats"][seat]["cards"][:2] == [None, None]
    winner.choose("show")
    cards = winner.table["hand"]["seats"][seat]["cards"]
    loser.until(lambda table: table["hand"]["seats"][seat]["cards"] == cards)
    assert loser.ask("look_back", number=1)["hand"]["cards"][int(seat)] == cards


def test_chips_asked_for_twice_in_mid_hand_come_once_at_its_end(room):
    at = room()
    cy = at.enter(at.ann.invite())
    assert "$200" in cy.ask("sit", name="Cy", seat=2, chips="201")["text"]
    cy.sit("Cy", 2, "50")
    deal(people := [*at.people, cy])
    next_turn(people)
    cy.say("rebuy")
    cy.say("rebuy")
    assert cy.until(lambda table: table["you"]["wants_chips"])["players"][2]["stack"] == "$49.60"
    call_down(people)
    assert cy.until(lambda table: not table["you"]["wants_chips"])["players"][2]["stack"] == "$200"


def test_alone_there_are_hints_grades_and_a_score_but_no_clock(room):
    at = room("raise", alone=True)
    deal(at.people)
    assert next_turn(at.people).table["seconds"] is None
    advice = at.ann.ask("hint")["advice"]
    call_down(at.people)
    coach = at.ann.until(lambda table: "grades" in table["coach"])["coach"]
    assert coach["decisions"] == len(coach["grades"]) >= 5
    assert coach["lost"] == sum(grade["loss"] for grade in coach["grades"] if grade["mistake"])
    steps = at.ann.ask("look_back", number=1)["hand"]["steps"]
    grades = [step["grade"] for step in steps if "grade" in step]
    assert all(grade["reasons"] for grade in grades)
    assert grades[0]["best"] == advice["best"]


def test_a_slow_bot_holds_up_nothing_and_one_that_fails_leaves(room, caplog):
    is_thinking, may_go_on = threading.Event(), threading.Event()

    def bot(view):
        is_thinking.set()
        may_go_on.wait(30)
        raise ValueError("out of ideas")

    at = room("slow", alone=True, bots={"slow": bot}, seed=123456789)
    deal(at.people)
    if "offers" in at.ann.you:
        act(at.people, at.ann, Action.RAISE)
    assert is_thinking.wait(30)
    assert at.ann.ask("hands")["hands"] == []
    may_go_on.set()
    call_down(at.people)
    at.ann.until(lambda table: table["lacks_players"])
    assert "ValueError: out of ideas" in at.ann.state["host"]["trouble"] in caplog.text
    assert "123456789" not in "".join(at.ann.heard) + caplog.text


def test_a_hand_that_cannot_be_written_is_reported_and_written_later(room):
    at = room()
    Path("hands.phhs").mkdir()
    deal(at.people)
    call_down(at.people)
    assert "can't save" in at.ann.state["host"]["trouble"]
    Path("hands.phhs").rmdir()
    deal(at.people)
    call_down(at.people)
    assert len(list(history.read("hands.phhs"))) == 2
    assert at.ann.state["host"]["trouble"] is None


@pytest.mark.parametrize(
    "text", ["", "[]", '{"type":1}', "[" * 10**5, b"{}", " " * (limits.MAX_MESSAGE + 1)], ids=len
)
def test_a_bad_message_closes_only_its_own_socket(room, text):
    at = room()
    at.bob.socket.send(text)
    with pytest.raises(ConnectionClosed):
        at.bob.until(lambda table: False)
    at.ann.until(lambda table: table["players"][1]["state"] == "offline")


def test_sockets_and_messages_are_limited_for_each_token(room):
    at = room(rate=0)
    tabs = [at.enter(at.bob.token) for _ in range(limits.MAX_SOCKETS - 1)]
    with pytest.raises(InvalidStatus):
        at.enter(at.bob.token)
    for _ in range(limits.BURST - limits.MAX_SOCKETS - 2):
        assert tabs[0].ask("none")["type"] == "refusal"
    with pytest.raises(ConnectionClosed, match="Too many"):
        tabs[0].ask("none")
    assert at.ann.ask("hands")["type"] == "hands"


def test_the_socket_needs_a_token_and_this_sites_origin(room):
    server = room(alone=True).server
    for token, origin in ("", server.origin), (None, "http://127.0.0.1:1"):
        with pytest.raises(InvalidStatus), dial(server, "/table", token, origin=origin):
            pass
