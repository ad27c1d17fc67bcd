import re
from collections import Counter
from random import Random

import pytest
from question_laws import check_question

from stud8 import Action, Hand, Rake, Rules, Stud8Error
from stud8.cards.text import format_cards, known
from stud8.table.questions import Question, read_question, write_question
from stud8.table.stories import told_spot

CARDS = ["(A7)3-8-J", "Q", "K-9-9", "T", "6-4-2"]
THIRD = "bring in, fold, complete, fold, call, call"
ACTION = f"{THIRD} / bet, call, call / bet, raise"
EXAMPLE = f"'(A7)3-8-J' Q K-9-9 T 6-4-2 --action '{ACTION}'"


def told(cards=CARDS, action=ACTION, **options):
    return told_spot(Rules(), cards.split() if isinstance(cards, str) else cards, action, **options)


def ranks(cards):
    return "".join(str(card)[0] for card in cards)


def longest_suit(cards):
    return max(Counter(card.suit for card in known(cards)).values())


def test_a_story_gives_the_spot_that_it_tells():
    spot = told()
    view = spot.view()
    assert (view.seat, view.street, view.live, view.pot, view.to_call) == (
        0,
        5,
        (0, 2, 4),
        2600,
        800,
    )
    assert [ranks(view.cards), *map(ranks, view.boards[1:])] == ["A738J", "Q", "K99", "T", "642"]
    assert spot.notes == ("The missing suits were chosen so that they make no flush.",)


@pytest.mark.parametrize(
    "own",
    [
        *("A7/3 8 J", "[A7]38J", "(a7)38j", "(A,7) 3,8,J", "{A 7} 3 8 J", "A-7-3-8-J", "A738J"),
        *(
            "(Ax7x)3x8xJx",
            "A7 / 3 / 8 / J",
            "[A7][38J]",
            "(A7)3\u20138\u2013J",
            "\uff08A7\uff0938J",
        ),
    ],
)
def test_the_heros_cards_are_read_however_they_are_written(own):
    assert told([own, *CARDS[1:]]).view() == told().view()


@pytest.mark.parametrize(
    "rival",
    ["K99", "k 9 9", "xx-K-9-9", "XXK99", "(xx)K99", "xx/K99", "K/9/9", "(??)K99", "?? ?? K99"],
)
def test_so_are_a_rivals(rival):
    assert told([*CARDS[:2], rival, "10", "6,4,2,"]).view() == told().view()


@pytest.mark.parametrize("own", ["(As7d) 3h8cJd", "(A♠7♦)3♥-8♣-J♦", "as 7d/3H 8♣\ufe0f J♢"])
def test_suits_that_are_given_stand(own):
    assert format_cards(told([own, *CARDS[1:]]).view().cards) == "As 7d 3h 8c Jd"


@pytest.mark.parametrize("own", ["(A7)38JK(2)", "A7/38JK/2", "(A72)38JK", "(A7)38JK2", "A738JK2"])
def test_the_seventh_card_goes_last_or_with_the_hole_cards(own):
    view = told([own, "xx4569x" if "(" in own else "4569"], "bring in, c / x x / x x / x x").view()
    assert (view.street, ranks(view.cards)) == (7, "A738JK2")


@pytest.mark.parametrize(
    "action",
    [
        ACTION.replace(" /", ","),
        ACTION.replace(",", "").upper(),
        ACTION.replace(",", " /"),
        ACTION.replace("/", "|").replace(",", ";") + " /",
        "Brings in. Folds. Opens. Folds. Calls. Calls.\nBets, calls, calls\nbets, raises",
        "f r f c c / b c c / b r",
    ],
)
def test_the_action_is_read_however_it_is_parted(action):
    assert told(action=action).view() == told().view()


@pytest.mark.parametrize("word", ["open", "Opens", "brings in for the full bet", "complete"])
def test_the_bring_in_may_open_for_the_full_bet(word):
    view = told("2 K (AA)9", f"{word}, call").view()
    assert (view.seat, view.actions, view.to_call) == (2, (Action.RAISE, Action.CALL), 200)


def test_a_bring_in_that_goes_unsaid_is_told():
    assert told("(A2)3 K", "").view().actions == ()
    spot = told("3 (A2)K", "")
    assert spot.view().actions == (Action.CALL,)
    assert "start after seat 1 brought in" in spot.notes[-1]


@pytest.mark.parametrize(("action", "seat"), [("bring in, call, fold", 0), ("bring in", 2)])
def test_the_action_settles_a_tie_for_the_bring_in(action, seat):
    spot = told("3 K 3 (AA)9", action)
    assert spot.view().moves[0][1] == seat
    assert f"the action shows that seat {seat + 1} was the bring-in" in spot.notes[-1]


def test_a_tie_that_the_action_leaves_open_is_told_and_a_suit_settles_it():
    action = "bring in, call, call"
    assert (
        "could be seat 1 or 2, and is taken to be seat 1" in told("34 35 (AA)9K", action).notes[-1]
    )
    spot = told("34 3c5 (AA)9K", action)
    assert (spot.view().moves[0][1], len(spot.notes)) == (1, 1)


def test_missing_suits_stay_clear_of_a_draw_that_was_given():
    view = told("(AhKh)3h8hJ 2-4-5", "bring in, call / x x").view()
    assert longest_suit(view.cards) == 4


def test_a_flush_that_cannot_be_avoided_is_told():
    spot = told("(AhKh)3h8hJ 2-Jc-Jd Js", "bring in, fold, call / x x / x")
    assert spot.notes == (
        "The missing suits were chosen, and the only ones left make you a flush.",
    )


@pytest.mark.parametrize(
    ("cards", "action", "message"),
    [
        (
            CARDS,
            "bring in, check",
            r"action 2, 'check', .* Seat 2 \(Q\) may fold, call or complete",
        ),
        (CARDS, f"{THIRD} / fold", r"action 7, 'fold', .*Seat 3 \(K-9-9\) may check or bet on fo"),
        (CARDS, "bring in, shove", r"action 2, 'shove', is no action .*: seat 2 \(Q\) may fold"),
        (CARDS, "bring in, fold, fold", r"action 3, 'fold', would be by seat 3 \(K-9-9\) on third"),
        (CARDS, "bring in, c, c, f, c / bet", r"seat 2 \(Q\) hasn't folded, and has no card"),
        (CARDS, "bring in, f, r, f, c / bet", "the / after action 5 comes too soon: you may fold"),
        (CARDS, f"{THIRD}, call / bet", "action 7, 'call', is one too many for third street"),
        (CARDS, f"{THIRD} / bet, call", "the cards go further than the action"),
        (
            CARDS,
            f"{THIRD} / b c c / bet",
            r"stop at your turn, .*seat 5 \(6-4-2\) may fold, call or",
        ),
        (CARDS, f"{ACTION}, fold", "action 12, 'fold', would be your own fold"),
        (CARDS, f"{ACTION}, call, call", "it is sixth street, but you have no card"),
        ("(A2)3 K", "open, r, r, r, r", r"action 5, 'r', can't be played: .* You may fold or call"),
        ("(A2)3 K", "bring in, fold", "the hand is over after that action"),
        ("(A2)3 K", "bring in, fold, bet", "action 3, 'bet', comes when the hand is over"),
        ("(99)9 9 9", "", "5 cards of the rank 9"),
        ("(As2)3 As", "", "As appears twice"),
        ("(A2)3 K-4", "", r"seat 2 \(K-4\) has more up cards than you"),
        ("(A2)3 (KK)4", "", "both have down cards"),
        ("3 K", "", "nobody has down cards"),
        ("(A)3 K", "", "needs two hole cards"),
        ("K (A2)", "", "no door card"),
        ("(A23)4 K", "", "third down card"),
        ("(A2)3-4 K-?", "", "unknown up card"),
        ("(A2)345678 K", "", "too many cards"),
        ("(A1)3 K", "", "can't read '1'"),
        ("(A2)3", "", "2 to 8 players"),
        ("(A2)3 4 5 6 7 8 9 T J", "", "2 to 8 players"),
    ],
)
def test_a_wrong_story_gets_its_first_fault(cards, action, message):
    with pytest.raises(Stud8Error, match=message):
        told(cards, action)


@pytest.mark.parametrize(
    "text",
    [
        f"$ stud8 advise {EXAMPLE} --json",
        EXAMPLE.replace("'", ""),
        EXAMPLE.replace("'", '"').replace("--action ", "\\\n  --action="),
        EXAMPLE.replace("'", "\u2019").replace("--", "\u2014"),
        f"(A7) 38J vs Q K99 T 642 --action {THIRD} --action bet call call --action bet raise",
        f"A7/3 8 J, Q, K 9 9, 10, 6 4 2 --action {ACTION}",
        f"(A, 7) 3 8 J\nQ\nK 9 9\nT\n6 4 2\n--action {ACTION}",
        f"(A7)38J,Q,K99,T,642 --action {ACTION}",
        f"'(A7)38J Q K99 T 642' --action {ACTION}",
    ],
)
def test_a_question_is_read_as_it_was_pasted(text):
    assert read_question(text) == Question(told().view())


def test_the_written_form_stays_readable():
    text = (
        "'(As2d)3h-4c' Kc-Kd 9s --action 'open, call, fold / raise big' --stakes 5/10 --ante 0.25 "
        "--open-pair-big-bet --rake 4.5 --rake-from-street 4 --rake-cap 3 --stack 80 "
        "--stack 1500.50 --stack 20 --range '2=KK*, AA*' --seed 7"
    )
    question = read_question(text)
    stakes = {"ante": 25, "bring_in": 125, "small_bet": 500, "big_bet": 1000}
    assert question.view.rules == Rules(**stakes, open_pair_big_bet=True, rake=Rake(4.5, 300, 4))
    assert (question.view.starting_stacks, question.view.to_call) == ((8000, 150050, 2000), 1000)
    assert (str(question.ranges[1]), question.seed) == ("KK*, AA*", 7)
    assert write_question(question) == text


@pytest.mark.parametrize(
    ("options", "message"),
    [
        *((f"--{name} 3=tight", "can't be used here") for name in ("bot", "style", "id")),
        ("--range 2=KK*", r"'2' is no live rival: choose from 3 \(K.* and 5"),
        ("--range 1=KK*", "no live rival"),
        ("--range 3=KK* --range 3=AA*", "two ranges"),
        ("--range 3=KK* --range AA* --range QQ*", "say whose each range is"),
        ("--range 3=QQQ", r"seat 3\b"),
        ("--range 3=Ah7dK", "the range of seat 3 has a card of yours"),
        ("--stack 20 --stack 30", "5 players but 2 stacks"),
        ("--seed x", "not a whole number"),
        ("--rake-cap 3", "needs --rake"),
        ("--open-fold K", "takes no value"),
    ],
)
def test_a_question_takes_no_bot_and_no_bad_option(options, message):
    with pytest.raises(Stud8Error, match=message):
        read_question(f"{EXAMPLE} {options}")


def random_decision(seed):
    random = Random(seed)
    rules = Rules.named(random.choice(["full-tilt", "open-pair"]), cap=random.choice([1, 4]))
    stacks = [random.choice([40, 300, 1500, 20_000, 20_000]) for _ in range(2 + seed % 7)]
    hand, views = Hand(rules, stacks, seed=seed), []
    while hand.actor is not None:
        views.append(hand.view(hand.actor))
        hand.act(random.choice([*hand.legal_actions, *[Action.CALL] * (seed % 9)]))
    return random.choice(views[len(views) // 2 :]) if views else None


def test_any_decision_can_be_written_and_read_again_even_without_its_suits():
    for view in filter(None, map(random_decision, range(150))):
        text = write_question(Question(view))
        assert check_question(text).view == view
        bare = read_question(re.sub("(?<=[2-9TJQKA])[cdhs]", "", text))
        assert (ranks(bare.view.cards), bare.view.street) == (ranks(view.cards), view.street)
        assert max(map(longest_suit, [bare.view.cards, *bare.view.boards])) <= 2
        assert bare.view.moves == view.moves or any("could be" in note for note in bare.notes)


def test_the_heros_last_card_is_everyones_when_the_deck_runs_short():
    hand = Hand(Rules(), [9000] * 8, seed=1)
    while hand.street < 7:
        hand.act(Action.CALL)
    view = hand.view(hand.actor)
    assert view.community is not None
    assert check_question(write_question(Question(view))).view == view
