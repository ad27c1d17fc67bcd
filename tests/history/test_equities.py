import random

import pytest
from support import call_down

from stud8 import Hand, Rules, equity
from stud8.history import Record, equities
from stud8.history.equities import standings

RULES = Rules(ante=2, bring_in=3, small_bet=10, big_bet=20)


def test_a_side_pot_is_shared_among_those_who_can_win_it():
    hand = call_down(
        Hand(RULES, [2, 200, 200], seed=1)
    )  # a main pot of 6, and then a side pot of 6
    cards = [own[:6] for own in hand.cards]
    main, side = equity(cards), equity(cards[1:], dead=cards[0])
    shares = [main[0].equity / 2, *((main[n + 1].equity + side[n].equity) / 2 for n in (0, 1))]
    sixth = list(standings(Record(hand)))[3]
    assert list(sixth.shares.values()) == pytest.approx(shares)


def test_with_no_betting_left_the_last_shares_are_the_payouts(monkeypatch):
    monkeypatch.setattr(
        equities, "equity", lambda *hands, **how: equity(*hands, **how | {"trials": 50})
    )
    rng, side_pots, communities = random.Random(1), 0, 0
    for seed in range(60):
        stacks = [rng.randint(1, 12) * 1680 for _ in range(rng.choice([3, 5, 8]))]
        hand = Hand(
            Rules(ante=1680, bring_in=3360, small_bet=33600, big_bet=67200), stacks, seed=seed
        )
        while not hand.is_over:
            hand.act(max(hand.legal_actions))
        last = list(standings(Record(hand)))[-1]
        won = {name: Record(hand).won.get(name, 0) / hand.pot for name in last.shares}
        assert last.shares == pytest.approx(won, abs=1e-3)
        side_pots, communities = (
            side_pots + (len(hand.pots) > 1),
            communities + (hand.community is not None),
        )
    assert min(side_pots, communities) > 10
