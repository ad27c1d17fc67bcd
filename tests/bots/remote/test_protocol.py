import dataclasses
import io
import json
import random
import re
from pathlib import Path

import pytest
from support import call_down, random_hand, turns

from stud8 import Action, Hand, Rake, Rules, View
from stud8.bots import load
from stud8.bots.remote.protocol import read_message, read_view, write_view
from stud8.bots.remote.serving import serve
from stud8.limits import MAX_MESSAGE_BYTES

ACT = {"type": "act", "starting_stacks": [8000, 8000], "seat": 0, "cards": ["As 2s 3s", "????Kd"]}


def some_views(hands=80):
    rng = random.Random(1)
    for _ in range(hands):
        hand = random_hand(rng)
        rules = dataclasses.replace(hand.rules, rake=rng.choice([None, Rake(2.5, 9, 4), Rake(5)]))
        hand = Hand(rules, hand.starting_stacks, seed=hand.seed)
        yield from (hand.view(hand.actor) for _ in turns(hand, rng))
        yield hand.view(rng.randrange(hand.players))


def served(bot, *messages, seed=1):
    lines = [each if isinstance(each, bytes) else json.dumps(each).encode() for each in messages]
    answers = io.BytesIO()
    serve(load(bot), io.BytesIO(b"\n".join(lines)), answers, seed)
    return [json.loads(line) for line in answers.getvalue().splitlines()]


def test_a_view_comes_through_a_message_whole():
    views = list(some_views())
    assert any(view.community for view in views)
    assert [read_view(read_message(write_view(view))) for view in views] == views


def test_the_fields_that_follow_from_the_others_are_those_of_the_view():
    for view in some_views(40):
        expected = {
            "moves": [[street, seat, action.name.lower()] for street, seat, action in view.moves],
            **{name: getattr(view, name) for name in ("street", "pot")},
            **{name: list(getattr(view, name)) for name in ("bets", "live")},
        }
        if view.is_over:
            expected |= {"type": "end", "payoffs": list(view.payoffs)}
        else:
            legal = [action.name.lower() for action in view.legal_actions]
            expected |= {"type": "act", "to_call": view.to_call, "legal": legal}
            expected |= {"stacks": list(view.stacks)}
        assert json.loads(write_view(view)).items() >= expected.items()


def test_a_message_is_the_same_whatever_the_seat_cannot_see():
    for view in some_views(20):
        assert {write_view(view.sample(seed=seed).view(view.seat)) for seed in (1, 2)} == {
            write_view(view)
        }


def test_the_manuals_message_is_what_is_sent_and_its_session_what_is_answered():
    page = (Path(__file__).parents[3] / "docs/protocol.md").read_text("utf-8")
    blocks = dict(re.findall(r"^```(\w+)\n(.*?)^```", page, re.M | re.S))
    hand = Hand(Rules(), [8000, 8000], cards=["As 2s 3s", "Kd Kh Qc"])
    hand.act(Action.RAISE)
    assert json.loads(write_view(hand.view(1))) == json.loads(blocks["json"])
    session = [json.loads(line) for line in blocks["console"].splitlines()[1:]]
    assert served("tight", *session[::2]) == session[1::2]


def test_a_served_bot_needs_only_what_it_has_seen():
    assert served("raise", ACT) == [{"action": "raise", "cost": 200}]
    assert served("call", ACT | {"rules": {"bring_in": 70}}) == [{"action": "call", "cost": 70}]


def test_a_line_may_come_from_windows_and_a_blank_one_is_passed_over():
    line = json.dumps(ACT).encode()
    assert served("call", b"\xef\xbb\xbf" + line + b"\r", b"\r", line) == served("call", ACT, ACT)


@pytest.mark.parametrize(
    ("message", "cause"),
    [
        (b"call", "'call' is not one JSON object"),
        (b"\xff\xfe\xfd", "not one JSON object"),
        (b"[" * 50_000, "not one JSON object"),
        (b" " * MAX_MESSAGE_BYTES, "at most 65,536 bytes"),
        (b"7" * 3 * MAX_MESSAGE_BYTES, "at most 65,536 bytes"),
        ({}, '"type" must be'),
        ({"type": "act"}, "has no 'starting_stacks'"),
        (ACT | {"version": 2}, "version 1 of the protocol, not 2"),
        (ACT | {"type": "end"}, "it is the turn of seat 0"),
        (ACT | {"actions": ["call"]}, "it is the turn of seat 1"),
        (ACT | {"actions": ["raise", "fold"]}, "the hand is over"),
        (ACT | {"actions": ["fold"]}, "may not FOLD"),
        (ACT | {"actions": ["check"]}, "'check' is no action: use fold, call, raise, raise_big"),
        (ACT | {"actions": "call"}, "actions must be a list"),
        (ACT | {"cards": ["As 2s 3s", "?? ?? As"]}, "As appears twice"),
        (ACT | {"seat": "0"}, "seat must be an integer"),
        (ACT | {"rules": {"anti": 1}}, "'anti' is not one of ante, "),
        (ACT | {"rules": {"ante": [1]}}, "ante must be an integer"),
        (ACT | {"rules": {"rake": {"percent": 101}}}, "from 0 to 100"),
        (ACT | {"rules": "full-tilt"}, "rules must be an object"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_message_is_answered_with_its_cause_and_the_next_is_played(message, cause):
    refusal, answer = served("call", message, ACT)
    assert cause in refusal["error"]
    assert answer["action"] == "call"


def test_a_bot_that_fails_is_answered_for():
    def quits(view):
        raise SystemExit(0)

    assert served(quits, ACT) == [{"error": "the bot failed: it called sys.exit(0)"}]
    assert "may not FOLD" in served(lambda view: Action.FOLD, ACT)[0]["error"]


@pytest.mark.parametrize("bot", ["random", lambda view: [0, 0.5, 0.5, 0]])
def test_a_seed_repeats_the_choices_of_a_bot_that_mixes(bot):
    first, again, other = (served(bot, *[ACT] * 40, seed=seed) for seed in (1, 1, 2))
    assert first == again != other


def test_a_bot_that_listens_says_so_and_hears_even_of_a_showdown_that_it_did_not_see():
    def bot(view):
        return Action.CALL

    assert served(bot, {"type": "hello"}) == [{"version": 1, "hand_end": False}]
    heard = []
    bot.on_hand_end = heard.append
    hand = call_down(Hand(Rules(), [8000] * 2, seed=1))
    cards = [hand.cards[0], [None, None, *hand.boards[1], None]]
    views = [hand.view(0), View(Rules(), [8000] * 2, seat=0, cards=cards, actions=hand.actions)]
    answers = served(bot, {"type": "hello"}, *map(write_view, views))
    assert (answers, heard) == ([{"version": 1, "hand_end": True}, {}, {}], views)
    assert json.loads(write_view(views[1]))["payoffs"] is None
