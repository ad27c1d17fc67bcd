import hashlib
import random
from itertools import pairwise

import numpy as np
import pytest
from support import call_down, dealt, play, random_hand, turns

from stud8 import Action, Hand, Rules, Stud8Error, View
from stud8.limits import MAX_BET, MAX_STACK
from stud8.rl import encode, layout
from stud8.rl.observation import highest_values


def named(view):
    return encode(view).view(layout())[0]


def some_views(seed, hands):
    """Views in turn, out of turn and of finished hands, under all kinds of rules."""
    rng = random.Random(seed)
    for _ in range(hands):
        hand = random_hand(rng)
        for _ in turns(hand, rng):
            if rng.random() < 0.3:
                yield hand.view(rng.choice([hand.actor, rng.randrange(hand.players)]))
        yield hand.view(rng.randrange(hand.players))


def as_documented(view):
    """The observation as the manual describes it, from the public side of a view alone."""
    observation = np.zeros(1032, np.uint8)
    out = observation.view(layout())[0]

    def units(chips, per_big_bet):
        return min(-(-chips * per_big_bet // view.rules.big_bet), 255)

    def put_card(features, card):
        features["rank"][card // 4] = features["suit"][card % 4] = 1

    replay = view.sample(seed=1)
    replay = Hand(view.rules, view.starting_stacks, cards=replay.cards, community=view.community)
    seats = {(view.seat + i) % view.players: out["seats"][i] for i in range(view.players)}
    paid = [min(view.rules.ante, stack) for stack in view.starting_stacks]
    street = raises = 0
    for action in view.actions:
        own = seats[replay.actor]["betting"][replay.street - 3]
        if replay.street != street:
            street, raises, own["opened"] = replay.street, 0, 1
        if action == Action.FOLD:
            own["folded"] = 1
        elif action == Action.CALL:
            own["calls" if raises else "passed"] += 1
        else:
            raises += 1
            own["raises"][min(raises, 4) - 1] += 1
        if action == Action.RAISE_BIG:
            out["big_raise"] = raises
        paid[replay.actor] += replay.cost(action)
        replay.act(action)

    for seat, features in seats.items():
        for place, card in zip(features["board"], view.boards[seat], strict=False):
            put_card(place, card)
        features["live"], features["bet"] = seat in view.live, units(view.bets[seat], 8)
        features["paid"] = units(paid[seat], 8)
        features["stack"] = units(view.starting_stacks[seat] - paid[seat], 8)
    out["cards"][list(view.cards)] = out["dead"][list(view.dead)] = 1
    out["community"] = view.community is not None
    for card in [view.community] if out["community"] else view.cards[6:]:
        put_card(out["seventh"], card)
    out["street"][view.street - 3] = out["legal"][list(view.legal_actions)] = 1
    out["players"], out["seat"] = view.players, view.seat
    out["pot"], out["to_call"] = units(sum(paid), 2), units(view.to_call, 8)
    return observation


def test_version_1_keeps_its_layout():
    def offsets(record):
        return {name: offset for name, (_, offset) in record.fields.items()}

    record = layout(version=1)
    seat = record["seats"].base
    assert (record.itemsize, seat.itemsize, layout()) == (1032, 112, record)
    assert offsets(record) == {
        **{"cards": 0, "dead": 52, "seventh": 104, "community": 121, "street": 122, "legal": 127},
        **{"players": 131, "seat": 132, "pot": 133, "to_call": 134, "big_raise": 135, "seats": 136},
    }
    assert offsets(seat) == {
        **{"board": 0, "betting": 68},
        **{"live": 108, "stack": 109, "paid": 110, "bet": 111},
    }
    assert offsets(seat["board"].base) == offsets(record["seventh"]) == {"rank": 0, "suit": 13}
    assert offsets(seat["betting"].base) == {
        **{"opened": 0, "passed": 1, "calls": 2, "folded": 3, "raises": 4},
    }


def test_version_1_keeps_its_bytes():
    """Trained policies depend on them. A new encoding is a new version, never a new digest."""
    digest, reached = hashlib.sha256(), np.zeros(1032, bool)
    for number in range(2100):
        players, depth = 2 + number % 7, (9, 40, 150, 9000)[number % 4]
        rules = Rules.named(("full-tilt", "open-pair")[number % 5 % 2], 10, cap=1 + number % 11 % 8)
        hand = Hand(rules, [depth + 7 * seat for seat in range(players)], seed=1, number=number)
        for byte in hashlib.shake_128(b"%d" % number).digest(400):
            for seat in {hand.actor or 0, byte % players}:
                observation = encode(hand.view(seat), version=1)
                digest.update(observation)
                reached |= observation > 0
            if hand.is_over:
                break
            legal = hand.legal_actions
            hand.act(legal[0] if byte < 8 else legal[-1] if byte < 70 else Action.CALL)
    assert reached.mean() > 0.98
    assert digest.hexdigest() == "491535803d1d2d1726353341b8112366b1f07f352215ce513bcb9d9df94653fd"


def test_a_spot_worked_out_by_hand():
    hand = dealt("As 2s 3s 4d", "Kd Kh Qc Qd", "9c 9d 2h", stacks=[500, 100, 500], ante=1)
    out = named(play(hand, "crcf r").view(0))
    mine, queens, folded, empty = out["seats"][:4]
    assert np.flatnonzero(out["cards"]).tolist() == sorted(hand.cards[0])
    assert np.flatnonzero(out["dead"]).tolist() == [2]  # the 2h
    assert queens["board"]["rank"].argmax(axis=1).tolist() == [10, 10, 0, 0]
    assert queens["board"]["suit"].tolist() == [[1, 0, 0, 0], [0, 1, 0, 0], [0] * 4, [0] * 4]
    assert mine["betting"][0]["raises"].tolist() == queens["betting"][1]["raises"].tolist()
    assert mine["betting"][0].tobytes() == bytes([0, 0, 0, 0, 1, 0, 0, 0])
    assert queens["betting"][:2].tobytes() == bytes(
        [0, 0, 1, 0, 0, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0]
    )
    assert folded["betting"][0].tobytes() == bytes([1, 1, 0, 1, 0, 0, 0, 0])
    assert [queens[name] for name in ("live", "stack", "paid", "bet")] == [1, 32, 9, 4]
    assert [out[name] for name in ("players", "seat", "pot", "to_call")] == [3, 0, 4, 4]
    assert (out["street"].tolist(), out["legal"].tolist()) == ([0, 1, 0, 0, 0], [1, 1, 1, 0])
    assert not any(empty.tobytes())


def test_every_feature_is_what_the_manual_says_and_within_its_bound():
    most = highest_values(1)
    for view in some_views(1, 300):
        observation = encode(view)
        assert observation.tobytes() == as_documented(view).tobytes()
        assert (observation <= most).all()
        assert not observation[136 + 112 * view.players :].any()


def test_the_community_card_is_everyones_seventh():
    hand = play(Hand(Rules(), [8000] * 8, seed=1), "c" * 24 + "r")
    folded = hand.actor
    assert named(hand.view(folded))["community"] == 0
    play(hand, "f cccccc")
    for seat, cards in [(hand.actor, 7), (folded, 6)]:
        out = named(hand.view(seat))
        assert (out["community"], out["cards"].sum()) == (1, cards)
        assert out["seventh"].tobytes() == named(hand.view(0))["seventh"].tobytes()
        assert out.tobytes() == as_documented(hand.view(seat)).tobytes()


def test_no_observation_changes_when_only_hidden_cards_do():
    changed = 0
    for view in some_views(2, 300):
        one, other = view.sample(seed=1), view.sample(seed=2)
        changed += one.cards != other.cards
        assert (encode(one.view(view.seat)) == encode(other.view(view.seat))).all()
    assert changed > 1000


def test_cards_shown_down_are_left_out():
    ends = [
        call_down(dealt("As 2s 3s 4d 5d 6d 7d", f"{down} Qc Qd Jc Jd {last}")).view(0)
        for down, last in [("Kd Kh", "Tc"), ("9c 9d", "2c")]
    ]
    assert (encode(ends[0]) == encode(ends[1])).all()


def test_the_betting_can_be_read_back_while_no_street_has_a_fifth_raise():
    read = 0
    for view in some_views(3, 400):
        out = named(view)
        seats = np.roll(out["seats"][: view.players], view.seat)["betting"]
        if seats["raises"].sum(axis=(0, 2)).max() > 4:
            continue
        hand = view.sample(seed=1)
        hand = Hand(view.rules, view.starting_stacks, cards=hand.cards, community=view.community)
        raises = [0] * 8
        while not hand.is_over:
            own, made = seats[hand.actor, hand.street - 3], raises[hand.street]
            answer = "calls" if made else "passed"
            if made < 4 and own["raises"][made] and not (answer == "passed" and own["passed"]):
                raises[hand.street] += 1
                is_big = hand.street == 4 and out["big_raise"] == made + 1
                hand.act(Action.RAISE_BIG if is_big else Action.RAISE)
            elif own[answer]:
                own[answer] -= 1
                hand.act(Action.CALL)
            elif own["folded"]:
                hand.act(Action.FOLD)
            else:
                break
        assert hand.actions == view.actions
        read += 1
    assert read > 1000


@pytest.mark.parametrize("big_bet", [2, 3, 400, MAX_BET - 1, MAX_BET])
def test_chips_round_up_exactly_and_stop_at_255(big_bet):
    rules = Rules(ante=0, bring_in=1, small_bet=2, big_bet=big_bet)
    edges = [eighths * big_bet // 8 + extra for eighths in range(258) for extra in (-1, 0, 1)]
    for pair in pairwise([*(chips for chips in edges if chips > 0), MAX_STACK]):
        stacks = named(Hand(rules, pair, seed=1).view(0))["seats"]["stack"][:2]
        assert stacks.tolist() == [min(-(-8 * chips // big_bet), 255) for chips in pair]


def test_an_unknown_card_sets_nothing():
    out = named(dealt("?? As 3s", "Kd Kh ??").view(0))
    assert out["cards"].sum() == 2
    assert not any(out["seats"][1]["board"].tobytes())


def test_only_a_dealt_view_and_a_known_version_are_encoded():
    hand = Hand(Rules(), [500, 500], seed=1)
    with pytest.raises(TypeError, match=r"hand.view\(seat\), not Hand"):
        encode(hand)
    with pytest.raises(Stud8Error, match="no hand was dealt"):
        encode(View.__new__(View))
    with pytest.raises(Stud8Error, match="only version 1 of the observation, not 2"):
        encode(hand.view(0), version=2)
    with pytest.raises(TypeError, match="version"):
        layout(version="1")
