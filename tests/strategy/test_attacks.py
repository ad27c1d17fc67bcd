"""Each estimate against an answer that is found another way, and the intervals' coverage."""

import pickle
from itertools import combinations
from statistics import fmean, stdev

import numpy as np
import pytest

from stud8 import Action, BotError, Hand, Holdings, Rake, Rules, simulate, solve
from stud8.bots import BatchBot, NativeBot, load
from stud8.cards.text import DECK, mask_of
from stud8.engine.internal import rewound
from stud8.policy.calling import decide
from stud8.policy.policy import policy_of
from stud8.strategy.arena import Arena
from stud8.strategy.attacks import Scorer, attack_of
from stud8.strategy.effort import Effort
from stud8.strategy.exact import Response, endgames
from stud8.strategy.local import Lookahead

RULES, SMALLEST = Rules(), Effort(1)
FOLD, CALL, RAISE = Action.FOLD, Action.CALL, Action.RAISE


def arena(*bots, rules=RULES, stacks=None, seed=1):
    policies = tuple(policy_of(load(bot)) for bot in bots)
    return Arena(policies, rules, stacks or [50 * rules.big_bet] * len(bots), seed)


def gain(search, job):
    return search.play(job).total()[0]


def true_range(spot, seat, dead=0):
    """That of `pro`, with no allowance for doubt."""
    gone = dead | mask_of(spot.cards[spot.actor]) | sum(map(mask_of, spot.boards))
    unseen = [mask for card in DECK if not (mask := mask_of([card])) & gone]
    weights = dict.fromkeys(map(sum, combinations(unseen, 2)), 1.0)

    def weigh(streets):
        masks = np.array([*weights], np.uint64)
        for number, (street, actor, action) in enumerate(spot.moves):
            if actor == seat and street in streets:
                mixes = policy_of(load("pro")).mixes(rewound(spot, number), masks)
                for mask, chance in zip(weights, mixes[0, 0, :, action].tolist(), strict=True):
                    weights[mask] *= chance

    weigh(range(3, 7))
    if spot.street == 7:
        pairs = weights
        weights = {
            a + b + c: pairs[a + b] + pairs[a + c] + pairs[b + c]
            for a, b, c in combinations(unseen, 3)
        }
        weigh([7])
    return {mask: weight for mask, weight in weights.items() if weight}


def solved(spot, held, locks):
    seat, (rival,) = spot.actor, set(spot.live) - {spot.actor}
    own = mask_of(spot.cards[seat]) & ~mask_of(spot.boards[seat])
    ranges = {
        rival: Holdings._of(np.array([*held], np.uint64), np.array([*held.values()])),
        seat: Holdings._of(np.array([own], np.uint64), np.ones(1)),
    }
    return solve(spot, ranges, locks={rival: "pro", **locks}, threads=1).values[seat]


@pytest.mark.parametrize(
    ("street", "rules", "stacks"),
    [(6, RULES, None), (7, RULES, None), (6, Rules(ante=41, rake=Rake(5)), [1601, 2300])],
)
def test_the_exact_gain_is_the_solvers(street, rules, stacks):
    table = arena("pro", "pro", rules=rules, stacks=stacks)
    gains = []
    for spot in endgames(table, street, range(100))[:3]:
        held = true_range(spot, 1 - spot.actor)
        best, usual = solved(spot, held, {}), solved(spot, held, {spot.actor: "pro"})
        gains.append(gain(Response(table, 1), [spot]))
        assert gains[-1] == pytest.approx((best - usual) / rules.big_bet, abs=1e-4)
    assert max(gains) > 0


def test_folded_cards_are_out_of_the_range_that_scores_a_response():
    """With a cap of 1, a bet on seventh street leaves one choice, which the solver can value."""
    table, checked = arena(*["pro"] * 6, rules=Rules(cap=1)), 0
    for spot in endgames(table, 7, range(20_000)):
        if checked == 3 or not spot.to_call:
            continue
        response, seat = Response(table, 1), spot.actor
        action = Action(response.choice(spot))
        if load("pro").probabilities(spot.view(seat))[action] < 0.9:
            dead = sum(mask_of(spot.cards[each]) for each in range(6) if each not in spot.live)
            (rival,) = set(spot.live) - {seat}
            found = []
            for held in true_range(spot, rival, dead), true_range(spot, rival):
                mine, usual = (solved(spot, held, {seat: bot}) for bot in (action, "pro"))
                found.append((mine - usual) / RULES.big_bet)
            assert gain(response, [spot]) == pytest.approx(found[0], abs=1e-4)
            assert found[0] != pytest.approx(found[1], abs=1e-4)
            checked += 1
    assert checked == 3


@pytest.mark.parametrize("bot", ["pro", "tight"])
def test_a_choice_depends_on_no_hidden_card(bot):
    table, chosen = arena(*[bot] * 5), set()
    searches = Response(table, 16), Lookahead(table, 16, 32)
    for spot in endgames(table, 6, range(600))[:15]:
        other = spot.view(spot.actor).sample(seed=1)
        twins = [
            Hand(RULES, spot.starting_stacks, cards=each.cards, seed=seed)
            for seed, each in enumerate([spot, other])
        ]
        for twin in twins:
            for action in spot.actions:
                twin.act(action)
        first, second = ((searches[0].choice(t), searches[1].choice(t, CALL)) for t in twins)
        assert first == second
        chosen |= {*first}
    assert len(chosen) > 1


def by_card_order(view):
    """It never bets. It mixes, and goes by which card came first and which last."""
    if FOLD not in view.legal_actions:
        return CALL
    folds = 0.8 * (view.cards[0] > view.cards[-1 if view.street == 7 else 1])
    return {FOLD: folds, CALL: 1 - folds}


def really_won(hand, action):
    hand, seat = hand.copy(), hand.actor
    hand.act(action)
    while not hand.is_over:
        hand.act(decide(by_card_order, hand))
    return hand.payoffs[seat] / hand.rules.big_bet


def assert_alike(estimates, results):
    errors = [a - b for a, b in zip(estimates, results, strict=True)]
    assert abs(fmean(errors)) < 3 * stdev(errors) / len(errors) ** 0.5 < fmean(results) / 2


@pytest.mark.parametrize("players", [2, 4])
def test_a_response_to_a_few_draws_is_scored_at_what_it_really_wins(players):
    table = arena(*[by_card_order] * players, rules=Rules(cap=1, ante=400))
    response, spots = Response(table, 6), endgames(table, 7, range(2500))
    results = [really_won(s, response.choice(s)) - really_won(s, CALL) for s in spots]
    assert_alike([gain(response, [spot]) for spot in spots], results)


def test_a_local_response_is_scored_at_what_it_really_wins():
    """Everyone is all-in before there can be an endgame."""
    names = "tight", "tight", "raise"
    table, results = arena(*names, rules=Rules(cap=1, ante=800), stacks=[1200] * 3), []
    looking = Lookahead(table, 8, 32)
    for number in range(2500):
        looked = looking.play(range(number, number + 1)).changes(table).values()
        hands = [(hand, move) for *_, hand, move in looked]
        if not hands:
            results.append((0, 0))
            continue
        (_, first), (last, _) = min(hands, key=lambda x: x[1]), max(hands, key=lambda x: x[1])
        seat, hand, usual = last.moves[first][1], rewound(last, first), rewound(last, first)
        bots = [load(names[(each - seat) % 3]) for each in range(3)]
        while not hand.is_over:
            action = decide(bots[hand.actor], hand)
            hand.act(looking.choice(hand, action) if hand.actor == seat else action)
        while not usual.is_over:
            usual.act(decide(bots[usual.actor], usual))
        won = (hand.payoffs[seat] - usual.payoffs[seat]) / RULES.big_bet
        results.append((sum(net for net, *_ in looked), won))
    assert_alike(*zip(*results, strict=True))


def test_a_local_response_is_exact_in_an_endgame():
    table, compared = arena("pro", "pro"), 0
    for spot in endgames(table, 6, range(60)):
        ledger = Lookahead(table, 1, 32).play(range(spot.number, spot.number + 1))
        if (changes := ledger.changes(table)) and min(changes)[0] >= 6:
            assert ledger.total()[0] == gain(Response(table, 1), [spot])
            compared += 1
    assert compared


@BatchBot
def gives_up(observations, masks):
    return np.where(masks[:, FOLD], FOLD, CALL)


def gives_up_at_the_end(view):
    return FOLD if view.street == 7 and view.to_call else CALL


def test_each_search_takes_every_pot_from_a_bot_that_gives_up():
    ante, bring_in = (100 * chips / RULES.big_bet for chips in (RULES.ante, RULES.bring_in))
    local = Scorer(arena(gives_up, gives_up), 0).local(200, 8, 32)
    unchanged = Scorer(arena(gives_up, gives_up), 0).duel(100)[2]
    assert unchanged.won == pytest.approx(0)
    assert local.won == pytest.approx(ante + bring_in / 2, abs=1.5 * local.ci95)
    assert local.ci95 < local.won / 5
    exact = Scorer(arena(*[gives_up_at_the_end] * 2), 0).exact(100, 200, 7)
    assert exact.won == pytest.approx(ante + bring_in, abs=1.5 * exact.ci95)
    assert exact.ci95 < exact.won / 5


def test_a_network_that_is_only_sampled_gives_up_nearly_as_much():
    hidden = NativeBot(load("pro").capsule)
    exact, sampled = (arena(bot, bot) for bot in ("pro", hidden))
    spots = endgames(exact, 7, range(600))
    errors = [gain(Response(sampled, 4096), [s]) - gain(Response(exact, 1), [s]) for s in spots]
    assert abs(fmean(errors)) < 0.03


@pytest.mark.parametrize("players", [2, 5])
def test_a_duel_scores_what_duplicate_play_does(players):
    bots, deals = ["pro"] + ["tight"] * (players - 1), 4000
    whole, early, unchanged = Scorer(arena(*bots), 0).duel(deals)
    played = simulate(bots, deals * players, seed=1, duplicate=True)[0]
    assert whole.won == pytest.approx(played.big_bets_per_100, abs=played.ci95)
    assert unchanged.won == pytest.approx(0, abs=1e-9)
    if players == 2:
        assert early.won == pytest.approx(sum(x.won for x in whole.changes if x.kind[0] < 6))


def test_a_strategy_differs_from_itself_nowhere():
    for part in Scorer(arena("pro", "pro", "pro"), 0).duel(300):
        assert (part.won, part.changes) == (pytest.approx(0, abs=1e-9), [])


@pytest.mark.parametrize(
    "score",
    [
        lambda scorer: scorer.duel(100)[0],
        lambda scorer: scorer.match(500),
        lambda scorer: scorer.exact(SMALLEST.spots(True), 16, 7),
        lambda scorer: scorer.local(100, 4, 32),
    ],
    ids=["duel", "match", "exact", "local"],
)
def test_an_interval_covers_the_mean_of_many_runs_about_19_times_in_20(score):
    runs = [score(Scorer(arena("call", "tight", seed=seed), 0)) for seed in range(100)]
    mean = fmean(run.won for run in runs)
    assert 88 <= sum(abs(run.won - mean) <= run.ci95 for run in runs) <= 99


def test_a_bot_that_fails_on_cards_that_it_is_only_asked_about_is_named():
    spot, *_ = endgames(arena("call", "call"), 6, range(1))
    with pytest.raises(BotError, match="failed in hand 0 of seed 1: ZeroDivisionError"):
        Response(arena("call", lambda view: 1 / 0), 8).play([spot])


def test_the_searches_deal_legal_hands_when_the_deck_runs_out():
    table = arena("tight", "tight", *["call"] * 6)
    local = Scorer(table, 0).local(60, 16, 32)
    hands = [leak.hand.hand for leak in attack_of([local], table, "").leaks]
    assert any(hand.community is not None for hand in hands)
    for hand in hands:
        assert pickle.loads(pickle.dumps(hand)).payoffs == hand.payoffs
