import base64
import copy
import pickle
import random

import pytest
from support import DATA, call_down, played_out, random_rules, turns

from stud8 import Action, Hand, Player, Rules, Stud8Error, Table
from stud8.limits import MAX_STACK
from stud8.table.cash_game import restore_table


def seated(seed=1, rules=None, **stacks):
    table = Table(rules or Rules(), seed=seed)
    for name, stack in stacks.items():
        table.join(name, stack)
    return table


@pytest.fixture
def table():
    return seated(ann=8000, bob=8000, cy=8000)


def stacks(table):
    return {name: player.stack for name, player in table.players.items()}


def fold_one(table):
    """Deals, and plays until someone has folded. Returns his name."""
    hand = table.deal()
    hand.act(Action.CALL)
    name = table.dealt_in[hand.actor]
    hand.act(Action.FOLD)
    return name


def test_the_occupied_seats_in_order_are_the_hands_seats():
    table = Table(Rules(), seed=7)
    table.join("ann", 700, seat=7)
    table.join("bob", 200, seat=2)
    assert table.join("cy", 900) == Player("cy", 0, 900)
    hand = table.deal()
    assert table.dealt_in == tuple(table.players) == ("cy", "bob", "ann")
    assert (hand.starting_stacks, table.seen_by("ann").seats) == ((900, 200, 700), (0, 2, 7))


def test_the_button_never_moves_and_each_hand_has_the_next_deal_of_the_seed(table):
    for number in (1, 2, 3):
        hand = table.deal()
        assert table.dealt_in == ("ann", "bob", "cy")
        assert hand.cards == Hand(Rules(), [8000] * 3, seed=1, number=number).cards
        call_down(hand)


def test_stacks_follow_the_hand_and_carry_over(table):
    hand = table.deal()
    assert set(stacks(table).values()) == {8000 - 40}
    call_down(hand)
    assert tuple(stacks(table).values()) == hand.stacks != hand.starting_stacks
    assert table.deal().starting_stacks == hand.stacks


def test_a_player_who_joins_during_a_hand_is_dealt_into_the_next(table):
    hand = table.deal()
    table.join("di", 500)
    with pytest.raises(Stud8Error, match="not dealt in"):
        table.seen_by("di")
    call_down(hand)
    assert table.deal().starting_stacks[3] == 500


def test_sitting_out_starts_with_the_next_hand_and_costs_no_ante(table):
    hand = table.deal()
    table.sit_out("bob")
    call_down(hand)
    call_down(table.deal())
    assert table.dealt_in == ("ann", "cy")
    assert table.players["bob"] == Player("bob", 1, hand.stacks[1], sitting_out=True)
    table.sit_in("bob")
    assert table.deal().players == 3


def test_only_a_player_who_has_folded_may_leave_or_add_chips_during_a_hand(table):
    folded = fold_one(table)
    live = table.dealt_in[table.hand.actor]
    for change in (table.leave, lambda name: table.rebuy(name, 1)):
        with pytest.raises(Stud8Error, match="until he folds"):
            change(live)
    table.rebuy(folded, 100)
    assert table.leave(folded) == 8000 - 40 + 100
    assert table.join(folded, 10).stack == 10
    call_down(table.hand)
    assert table.players[folded].stack == 10


def test_a_broke_player_keeps_his_seat_and_gets_no_cards_until_he_rebuys():
    table = seated(ann=8000, bob=40)
    while table.players["bob"].stack:
        call_down(table.deal())
    with pytest.raises(Stud8Error, match="needs 2 players.*has 1"):
        table.deal()
    table.rebuy("bob", 300)
    assert table.deal().starting_stacks == (8040, 300)


def test_a_loser_mucks_unless_he_shows_before_the_next_deal(table):
    hand = call_down(table.deal())
    while sum(not shown.shown for shown in hand.showdown) < 2:
        hand = call_down(table.deal())
    shower, mucker = (shown.seat for shown in hand.showdown if not shown.shown)
    table.show(table.dealt_in[shower])
    table.deal()
    hand.show(mucker)
    for spot in (table.look_back("ann")[-1].view, table.look_back("ann")[-1].as_hand()):
        assert [shown.seat for shown in spot.showdown if not shown.shown] == [mucker]
    with pytest.raises(Stud8Error, match="only when the hand is over"):
        table.show("ann")


def test_the_last_50_finished_hands_are_kept(table):
    for _ in range(53):
        call_down(table.deal())
    assert [seen.number for seen in table.look_back("ann")] == list(range(4, 54))
    table.deal()
    assert [seen.number for seen in table.look_back("ann")] == list(range(4, 54))


def test_a_player_looks_back_only_at_hands_that_he_was_dealt_into(table):
    call_down(table.deal())
    table.leave("bob")
    table.join("di", 500, seat=1)
    assert table.look_back("di") == ()
    call_down(table.deal())
    numbers = {name: [seen.number for seen in table.look_back(name)] for name in ("bob", "di")}
    assert numbers == {"bob": [1], "di": [2]}


def test_looking_back_shows_every_hand_of_the_showdown_and_no_folded_one():
    rng, met = random.Random(1), set()
    for seed in range(150):
        players = {f"p{n}": rng.randint(1, 900) for n in range(rng.choice([2, 3, 8]))}
        table = seated(seed, random_rules(rng), **players)
        hand = played_out(table.deal(), rng)
        reached = {shown.seat for shown in hand.showdown}
        for viewer, name in enumerate(table.dealt_in):
            (seen,) = table.look_back(name)
            saved = seen.as_hand()
            assert seen.view == hand.view(viewer)
            assert (saved.payoffs, saved.showdown) == (hand.payoffs, hand.showdown)
            assert (saved.boards, saved.community) == (hand.boards, hand.community)
            assert (saved.seed, saved.number) == (0, 0)
            for seat, cards in enumerate(saved.cards):
                if seat == viewer or seat in reached:
                    assert cards == hand.cards[seat]
                else:
                    assert set(cards[:2] + cards[6:]) == {None}
        met |= {"muck" for shown in hand.showdown if not shown.shown}
        met |= {"community" if hand.community else "showdown" if reached else "uncontested"}
    assert met == {"muck", "community", "showdown", "uncontested"}


def test_no_chip_is_made_or_lost_however_players_come_and_go():
    rng = random.Random(2)
    table, bought, refused = Table(random_rules(rng), seed=2), 0, 0

    def stir():
        nonlocal bought, refused
        name, chips = f"p{rng.randrange(10)}", rng.randint(1, 150)
        before = table.players
        try:
            match rng.choice(["join", "join", "rebuy", "leave", "sit_out", "sit_in", "sit_in"]):
                case "join" | "rebuy" as change:
                    getattr(table, change)(name, chips)
                    bought += chips
                case change:
                    bought -= getattr(table, change)(name) or 0
        except Stud8Error:
            refused += 1
            assert table.players == before

    for _ in range(200):
        while sum(p.stack > 0 and not p.sitting_out for p in table.players.values()) < 2:
            stir()
        for hand in turns(table.deal(), rng):
            assert sum(stacks(table).values()) + hand.pot == bought
            stir()
        assert sum(stacks(table).values()) == bought
        assert min(stacks(table).values()) >= 0
    assert refused > 100


@pytest.mark.parametrize("clone", [copy.copy, lambda table: pickle.loads(pickle.dumps(table))])
def test_a_table_stored_in_mid_hand_goes_on_alike_and_on_its_own(table, clone):
    call_down(table.deal())
    table.sit_out(fold_one(table))
    twin = clone(table)
    for each in (table, twin):
        assert not each.hand.is_over
        call_down(each.hand)
        call_down(each.deal())
    assert (twin.players, twin.look_back("ann")) == (table.players, table.look_back("ann"))


def test_a_table_stored_by_a_later_version_is_refused(table):
    with pytest.raises(Stud8Error, match="unknown format, 3"):
        restore_table(3, "anything")


@pytest.mark.parametrize(
    ("players", "names", "cause"),
    [
        ([("ann", 0, 5, False), ("bob", 0, 5, False)], "ab", "seat 0 is taken"),
        ([("ann", 0, -5, False)], "ab", "stack must be from 0"),
        ([], "aa", "damaged"),
        ([], "abc", "damaged"),
    ],
)
def test_a_damaged_table_is_refused(players, names, cause):
    deals = [(tuple(names), (0, 1), Hand(Rules(), [900, 900]))]
    with pytest.raises(Stud8Error, match=cause):
        restore_table(1, Rules(), 1, players, deals)


def stored_example():
    """What tests/data/table-format-1.pickle.b64 holds."""
    table = seated(ann=8000, bob=8000, cy=8000)
    call_down(table.deal())
    table.sit_out(fold_one(table))
    return table


def test_a_table_pickled_in_format_1_opens_whole():
    old = pickle.loads(base64.b64decode((DATA / "table-format-1.pickle.b64").read_text()))
    new = stored_example()
    assert call_down(old.hand).events == call_down(new.hand).events
    assert (old.players, old.look_back("bob")) == (new.players, new.look_back("bob"))


def test_a_seen_hand_prints_with_table_seats_and_names_as_plain_text():
    table = seated(ann=8000)
    table.join("\x1b[2Jbob", 8000, seat=7)
    table.deal()
    _, _, ann, bob = str(table.seen_by("ann")).split("\n")
    assert ann.startswith("1 ann")
    assert "??" not in ann
    assert bob.startswith(r"8 \x1b[2Jbob  [?? ??]")


@pytest.mark.parametrize(
    ("call", "error", "cause"),
    [
        (lambda t: t.join("ann", 1), Stud8Error, "at the table already"),
        (lambda t: t.join("di", 1, seat=1), Stud8Error, "taken by 'bob'"),
        (lambda t: t.join("di", 1, seat=8), Stud8Error, "from 0 to 7"),
        (lambda t: t.join("di", 0), Stud8Error, "stack must be"),
        (lambda t: t.join("di", 1.5), TypeError, "stack must be"),
        (lambda t: t.join("di", MAX_STACK - 23_999), Stud8Error, "a table holds at most"),
        (lambda t: t.join(" ", 1), Stud8Error, "a name has"),
        (lambda t: t.join("x" * 101, 1), Stud8Error, "a name has"),
        (lambda t: t.join("\udcff", 1), Stud8Error, "not valid Unicode"),
        (lambda t: t.join(3, 1), TypeError, "must be a string"),
        (lambda t: t.leave(0), TypeError, "must be a string"),
        (lambda t: t.sit_out("di"), Stud8Error, "not at the table"),
        (lambda t: t.look_back("di"), Stud8Error, "not at the table"),
        (lambda t: t.show("di"), Stud8Error, "not dealt in"),
        (lambda t: t.deal(), Stud8Error, "hand 1 is not over"),
        (lambda t: Table("full-tilt"), TypeError, "must be a Rules"),
    ],
)
def test_bad_input_names_its_cause_and_changes_nothing(table, call, error, cause):
    table.deal()
    before = pickle.dumps(table)
    with pytest.raises(error, match=cause):
        call(table)
    assert pickle.dumps(table) == before


def test_a_table_has_eight_seats():
    table = seated(**{f"p{n}": 100 for n in range(8)})
    with pytest.raises(Stud8Error, match="all 8 seats"):
        table.join("ninth", 100)
