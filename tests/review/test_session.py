import json
from dataclasses import replace
from datetime import date, time

import pytest
from history.samples import QUIRKS, SITES, records
from sessions import session
from support import DATA

from stud8 import Action, Hand, Rake, Rules, Stud8Error, history, simulate
from stud8.review import review
from stud8.review.selection import select


def fold(view):
    return view.legal_actions[0]


SMALL = session([fold, "tight", "call"], 12, a_day=4)
RAKED = session(["call", "raise"], 2, seed=2, rules=Rules.named("full-tilt", 1000, rake=Rake(5)))


def nets(hands):
    return [record.hand.payoffs[record.names.index("hero")] for record in hands]


def test_each_stakes_has_its_own_result():
    small, large = review(RAKED + SMALL).results
    assert (small.stakes, small.hands, small.net, small.rake) == ("$2/$4", 12, sum(nets(SMALL)), 0)
    assert small.won.mean == pytest.approx(100 * small.net / 400 / 12)
    assert (large.stakes, large.hands, large.net) == ("$10/$20", 2, sum(nets(RAKED)))
    assert 0 <= large.rake <= sum(record.rake for record in RAKED)
    assert large.won.mean - large.without_luck.mean == pytest.approx(large.luck / 40, abs=0.02)


@pytest.mark.parametrize(
    ("filters", "hands"),
    [
        ({"stakes": "$2/$4"}, 12),
        ({"stakes": "2.00 / 4"}, 12),
        ({"stakes": "2/4", "since": date(2026, 3, 2)}, 8),
        ({"since": date(2026, 3, 2), "until": date(2026, 3, 2)}, 4),
    ],
)
def test_filters(filters, hands):
    found = review(SMALL + RAKED, **filters)
    assert (found.hands, found.skipped) == (hands, 14 - hands)


def test_a_hand_in_two_files_counts_once():
    assert review(SMALL + SMALL).results == review(SMALL).results


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"hero": "Hero"}, "'Hero' is in none of these hands. The players are 'hero'"),
        ({"stakes": "3/6"}, r"no hand at '3/6', only at \$2/\$4"),
        ({"stakes": "€2/€4"}, "no hand at"),
        ({"stakes": "/"}, "not the small and the big bet"),
        ({"since": date(2027, 1, 1)}, "run from 2026-03-01 to 2026-03-03"),
        ({"since": date(2027, 1, 1), "until": date(2026, 1, 1)}, "later than"),
    ],
)
def test_a_filter_that_leaves_nothing_says_what_there_is(options, message):
    with pytest.raises(Stud8Error, match=message):
        review(SMALL, **options)


def test_bare_hands_need_a_hero():
    hands = []
    simulate(["tight", fold], 2, seed=1, on_hand=hands.append)
    with pytest.raises(Stud8Error, match="name a hero: 'p1', 'p2'"):
        review(hands)
    assert review(hands, hero="p2").hands == 2


def test_styles_count_chances_and_stand_beside_pros():
    hero, *rivals = review(session([fold, "raise", "call"], 60)).players
    enters = {style.name: style.frequencies["Enters"] for style in (hero, *rivals)}
    assert (enters["hero"].times, enters["hero"].chances) == (0, 60)
    assert enters["rival 1"].rate == 1
    assert enters["rival 1"].stands_out
    assert 0.2 < enters["hero"].pro == enters["rival 1"].pro < 0.9


def test_progress_counts_the_hands():
    calls = []
    review(SMALL, progress=lambda *call: calls.append(call))
    assert calls == [(done, 12) for done in range(1, 13)]


def test_the_luck_of_a_hand_is_the_same_whatever_comes_before_it():
    lucks = [review([record]).results[0].luck for record in SMALL]
    assert review(SMALL).results[0].luck == pytest.approx(sum(lucks), abs=len(SMALL) / 2)


def test_hands_that_all_went_alike_give_no_interval():
    hand = SMALL[0].hand
    assert "±" not in str(review([hand, hand.copy(), hand.copy()], hero="p1").results[0].won)


def test_every_real_hand_can_be_reviewed_from_a_seat_that_stayed_in(histories, tmp_path):
    for record in history.read(histories):
        hero = record.hero or record.names[record.hand.live[0]]
        found = review([record], hero=hero)
        found.save(tmp_path / "report.html")
        seat = record.names.index(hero)
        moves = [n for n, (_, actor, _) in enumerate(record.hand.moves) if actor == seat]
        if record.hero and seat not in record.unordered:
            assert [grade.move for grade in found.grades] == moves


@pytest.fixture
def saved(tmp_path):
    history.write(tmp_path / "hands.phhs", SMALL)
    return tmp_path / "hands.phhs"


def test_the_command_prints_a_summary(cli, saved):
    done = cli("review", saved, "--since", "2026-03-02")
    assert done.exit_code == 0
    assert all(text in done.output for text in ("Review of hero", "$2/$4", "rival 2", "4 left out"))


def test_the_command_prints_a_line_of_json_for_each_decision(cli, saved):
    lines = list(map(json.loads, cli("review", saved, "--json").stdout.splitlines()))
    for line, grade in zip(lines, review(saved).grades, strict=True):
        for name in "id", "street", "action", "best", "loss", "stderr":
            assert line[name] == getattr(grade, name)


def test_the_command_reviews_the_rest_when_a_hand_is_bad(cli, saved):
    done = cli("review", saved, DATA / "history-quirks/five-bets.phh", saved.with_name("no.txt"))
    assert done.exit_code == 2
    assert "no.txt" in done.stderr
    assert "Review of hero" in done.stdout


def test_a_report_never_replaces_a_history(cli, saved):
    before = saved.read_bytes()
    assert "must end in .html" in cli("review", saved, "-o", saved).stderr
    assert saved.read_bytes() == before


@pytest.mark.parametrize("force", [[], ["--force"]])
def test_a_history_that_is_named_like_a_page_is_never_replaced(cli, saved, force):
    before, page = saved.read_bytes(), saved.rename(saved.with_name("h.html"))
    for source in page, page.parent:
        done = cli("review", source, "-o", page, *force)
        assert (done.exit_code, page.read_bytes()) == (2, before)


def test_an_older_report_in_the_folder_is_replaced_and_not_read(cli, saved):
    (page := saved.with_name("report.html")).write_text("Poker Hand #1: an older report")
    done = cli("review", saved.parent, "-o", page)
    assert (done.exit_code, done.stderr, "older" in page.read_text("utf-8")[:99]) == (0, "", False)


VIEWPOINTS = QUIRKS / "two-viewpoints"


def test_two_heroes_on_one_site_are_two_people(cli):
    done = cli("review", VIEWPOINTS)
    assert done.exit_code == 2
    assert all(words in done.stderr for words in ("PokerStars", "'Ann', 'Bob'", "--hero"))
    with pytest.raises(Stud8Error, match="'Ann' and 'Bob' are two people"):
        review(VIEWPOINTS, hero=["Ann", "Bob"])


@pytest.mark.parametrize(("hero", "net"), [("Ann", -38), ("Bob", -37)])
def test_a_hand_that_two_players_saved_is_reviewed_as_from_ones_own_file(hero, net):
    found, alone = review(VIEWPOINTS, hero=hero), review(VIEWPOINTS / f"{hero.lower()}.txt")
    assert (found.hands, found.skipped, found.results[0].net) == (1, 1, net)
    assert (found.results, found.grades) == (alone.results, alone.grades)


def test_hero_may_be_repeated_for_one_players_names(cli, tmp_path):
    renamed = session([fold, "call"], 2, seed=3, names=["new name", "rival 1"])
    history.write(tmp_path / "all.phhs", SMALL[:3] + renamed)
    assert cli("review", tmp_path).exit_code == 2
    done = cli("review", tmp_path, "--hero", "hero", "--hero", "new name")
    assert (done.exit_code, "Review of hero / new name" in done.stdout) == (0, True)
    with pytest.raises(Stud8Error, match="'typo' is in none"):
        review(tmp_path, hero=["hero", "typo"])


def test_heroes_on_different_sites_are_one_player_and_so_are_bovadas_seats():
    found = review(records(SITES["pokerstars"] + SITES["bovada"]))
    assert (found.hero, found.hands) == ("[ME] / Ann Lee", 4)


def test_different_hands_that_share_a_number_both_count():
    assert review([replace(record, id=1) for record in SMALL]).hands == 12


def test_play_money_has_a_result_apart_from_real_money_at_the_same_stakes():
    play = [replace(record, extras={"_play_money": True}) for record in SMALL[8:]]
    results = review(SMALL[:8] + play).results
    assert [(r.title, r.hands) for r in results] == [("$2/$4", 8), ("$2/$4 play money", 4)]


def test_hands_are_in_order_of_time_whatever_their_zones():
    zones = {"time_zone_abbreviation": "ET"}, {}, {"time_zone": "Asia/Tokyo"}
    hands = [
        replace(record, details={**record.details, "time": time(12), **zone})
        for record, zone in zip(SMALL, zones, strict=False)
    ]
    assert [record.id for record, _ in select(hands, None, None, None, None)[0]] == [
        record.id for record in reversed(hands)
    ]


def test_a_date_in_words_is_a_date():
    assert (
        review(
            QUIRKS / "fulltilt-date-in-words.txt", since=date(2011, 3, 4), until=date(2011, 3, 4)
        ).hands
        == 1
    )


def test_a_street_on_which_a_player_was_all_in_is_no_chance_to_fold():
    hand = Hand(Rules(), [240, 8000, 8000], seed=1)
    while not hand.is_over:
        hand.act(Action.RAISE if hand.street == 3 and not hand.actions else Action.CALL)
    short, deep, _ = review([hand], hero="p1").players
    streets = [f"Folds on {name}" for name in ("third", "fourth", "fifth", "sixth", "seventh")]
    assert [short.frequencies[street].chances for street in streets] == [1, 0, 0, 0, 0]
    assert [deep.frequencies[street].chances for street in streets] == [1] * 5
