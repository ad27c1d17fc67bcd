import gc
import pickle
import random
from collections import Counter
from itertools import combinations

import pytest
from support import assert_uniform, dealt, play, played_out, random_hand, turns

from stud8 import Action, Card, Hand, Rules, Stud8Error, View, card_mask
from stud8.engine.internal import recorded_hand

TABLE = ("As 2s 3s 4d", "Kd Kh Qc", "7c 7d 9h 9s")
PUBLIC = [name for name in dir(View) if name[0] != "_" and name not in ("payoffs", "stacks")]


def everything_in(view):
    values = [getattr(view, name) for name in PUBLIC if not callable(getattr(view, name))]
    sample = view.sample(seed=1).cards
    return *values, view.stacks, view.key(), pickle.dumps(view), str(view), repr(view), sample


def with_other_hidden_cards(hand, seat, rng):
    """The same hand as `seat` sees it, made without the help of a view."""
    seen = [
        [card if other == seat or 2 <= i < 6 else None for i, card in enumerate(own)]
        for other, own in enumerate(hand.cards)
    ]
    stub = [*set(range(52)) - {card for own in seen for card in own} - {hand.community}]
    rng.shuffle(stub)
    cards = [[stub.pop() if card is None else card for card in own] for own in seen]
    twin = Hand(hand.rules, hand.starting_stacks, cards=cards, community=hand.community, seed=0)
    for action in hand.actions:
        twin.act(action)
    return twin


def test_views_are_identical_whenever_only_hidden_cards_differ():
    rng = random.Random(1)
    for _ in range(150):
        for hand in turns(random_hand(rng), rng):
            if rng.random() < 0.25:
                seat = rng.randrange(hand.players)
                view, twin = hand.view(seat), with_other_hidden_cards(hand, seat, rng).view(seat)
                assert view == twin
                assert hash(view) == hash(twin)
                assert everything_in(view) == everything_in(twin)


def test_a_view_refers_to_nothing_but_its_rules():
    view = dealt(*TABLE).view(0)
    assert [item for item in gc.get_referents(view) if item is not View] == [view.rules]
    assert not hasattr(view, "seed")


def test_a_view_remembers_folded_up_cards_and_outlives_its_turn():
    hand = play(dealt(*TABLE), "cfc r")
    view = hand.view(0)
    play(hand, "f")
    assert view.cards == tuple(map(Card, TABLE[0].split()))
    assert view.dead == view.boards[1] == (Card("Qc"),)
    assert (view.live, view.pot, view.price, view.to_call) == ((0, 2), 16, 10, 10)
    assert view.legal_actions == (Action.FOLD, Action.CALL, Action.RAISE)


def test_a_seat_has_no_actions_out_of_turn():
    view = dealt(*TABLE).view(1)
    assert (view.legal_actions, view.to_call, view.actor) == ((), 0, 0)


def test_keys_tell_apart_all_that_a_seat_can_tell_apart():
    rng = random.Random(2)
    views = {}
    for _ in range(1500):
        rules = Rules(ante=rng.choice([0, 1]), open_fold=rng.random() < 0.5)
        hand = Hand(rules, [rng.choice([700, 9000]), 9000, 9000], seed=rng.randrange(3))
        for _ in turns(hand, rng):
            view = hand.view(rng.randrange(3))
            assert views.setdefault(view.key(), view) == view
    assert max(map(len, views)) < 70


def test_a_key_ignores_the_order_of_the_hole_cards_but_not_of_the_up_cards():
    def key(cards):
        return play(dealt(cards, "Kd Kh Qc Qd Qh"), "cc cc").view(0).key()

    assert key("As 2s 3s 4d 5d") == key("2s As 3s 4d 5d") != key("As 2s 3s 5d 4d")


def test_a_bot_at_another_table_builds_the_same_view_from_what_it_observes():
    hand = play(dealt(*TABLE), "cfc r")
    seen = ["As 2s 3s 4d", "?? ?? Qc", "?? ?? 9h 9s"]
    assert View(hand.rules, [500] * 3, seat=0, cards=seen, actions=hand.actions) == hand.view(0)


@pytest.mark.parametrize(
    ("cards", "actions", "cause"),
    [
        (["As 2s 3s", "Kd"], [], "sees card 3 of seat 1"),
        (["?? 2s 3s", "?? ?? Kd"], [], "sees card 1 of seat 0"),
        (["As 2s 3s", "?? ?? Kd"], [1, 1], "on fourth street, seat 0 sees card 4"),
        (["As 2s 3s 4s", "?? ?? Kd"], [], "seat 0 has 3 cards"),
        (["As 2s 3s", "?? ?? Kd"], [0], "action 0: seat 0 may not FOLD"),
    ],
)
def test_observations_that_do_not_fit_are_refused(cards, actions, cause):
    with pytest.raises(Stud8Error, match=cause):
        View(Rules(), [900, 900], seat=0, cards=cards, actions=actions)


def test_a_sample_gives_the_same_view_and_plays_to_the_end():
    rng = random.Random(3)
    for _ in range(300):
        hand = random_hand(rng)
        views = [now.view(rng.randrange(hand.players)) for now in turns(hand, rng)]
        for view in [*views[::3], hand.view(0)]:
            sample = view.sample(seed=rng.getrandbits(64))
            assert sample.view(view.seat) == view
            cards = [card for own in played_out(sample, rng).cards for card in own]
            assert len({*cards} - {None}) == len(cards)


def test_samples_are_uniform_over_the_unseen_cards():
    view = play(dealt(*TABLE), "cfc").view(0)
    unseen = sorted(set(range(52)) - {*view.cards, *view.boards[1], *view.boards[2]})
    holes, folded, next_card = Counter(), Counter(), Counter()
    for seed in range(30_000):
        cards = play(view.sample(seed=seed), "cc").cards
        holes[tuple(sorted(cards[2][:2]))] += 1
        folded[cards[1][0]] += 1
        next_card[cards[0][4]] += 1
    assert_uniform(holes, list(combinations(unseen, 2)))
    assert_uniform(folded, unseen)
    assert_uniform(next_card, unseen)


def test_a_sample_of_a_recorded_hand_deals_unknown_door_cards_to_fit_the_bring_in():
    hand = recorded_hand(Rules(), [900] * 3, ["As 2s Ks", "", "?? ?? 4c"], openers={3: 1})
    doors = {hand.view(0).sample(seed=seed).boards[1][0] for seed in range(200)}
    assert doors == set(range(Card("4c"))) - {Card("2s")}


def test_the_mask_and_the_moves_say_what_the_cards_and_the_events_do():
    rng = random.Random(4)
    for _ in range(50):
        hand = played_out(random_hand(rng), rng)
        view = hand.view(1)
        moves = tuple((e.street, e.seat, e.action) for e in hand.events if e.action is not None)
        assert (view.mask, view.moves, hand.moves) == (card_mask(view.cards), moves, moves)
        assert all(type(action) is Action for _, _, action in view.moves)


def test_a_view_that_is_kept_never_changes_and_one_that_is_dropped_leaves_no_trace():
    hand, other = dealt(*TABLE), play(dealt(*TABLE[::-1], ante=1), "crr")
    kept = hand.view(0)
    before = everything_in(kept)
    other.view(1).key()
    assert everything_in(hand.view(0)) == everything_in(kept) == before
