"""The rule book as a whole: against worked cases, against invariants and against PokerKit."""

import random
from collections import Counter

import pytest
from pokerkit import Automation, FixedLimitSevenCardStudHighLowSplitEightOrBetter
from support import CASES, legal, play, random_hand, turns

from stud8 import Action, Hand, Rules


@pytest.mark.parametrize("case", CASES, ids=range(len(CASES)))
def test_a_case_from_an_independent_implementation(case):
    rules = Rules(**case["rules"])
    hand = Hand(rules, case["stacks"], cards=case["cards"], community=case.get("community"))
    for step in case["steps"]:
        assert f"{hand.street} {hand.actor} {legal(hand)} {hand.to_call}" == step[:-2]
        play(hand, step[-1])
    assert list(hand.payoffs) == case["payoffs"]
    assert [[each.seat, each.shown] for each in hand.showdown] == case["showdown"]


@pytest.mark.parametrize("seed", range(4))
def test_chips_are_conserved_no_card_appears_twice_and_every_hand_ends(seed):
    rng = random.Random(seed)
    for _ in range(1500):
        hand = random_hand(rng)
        chips = sum(hand.starting_stacks)
        for _ in turns(hand, rng):
            assert sum(hand.stacks) + hand.pot == chips
            assert min(hand.stacks) >= 0
            assert hand.actor in hand.live
            assert 0 <= hand.to_call <= hand.stacks[hand.actor] > 0
            assert len(hand.actions) < 376
        assert sum(hand.payoffs) == 0
        assert min(hand.stacks) >= 0
        assert sum(pot.amount for pot in hand.pots) == hand.pot
        cards = Counter(card for own in (*hand.cards, [hand.community]) for card in own)
        assert max(cards.values()) == 1
        for seat, won in enumerate(hand.payoffs):
            at_stake = sum(min(hand.starting_stacks[seat], s) for s in hand.starting_stacks)
            assert won <= (at_stake - hand.starting_stacks[seat] if seat in hand.live else 0)


@pytest.mark.filterwarnings("ignore:.*:UserWarning")
def test_deep_stack_play_agrees_with_pokerkit():
    by_hand = (Automation.HOLE_DEALING, Automation.CARD_BURNING)
    automations = tuple(step for step in Automation if step not in by_hand)
    # Every share divides evenly at these stakes, since PokerKit gives odd chips differently.
    rules = Rules(ante=120, bring_in=240, small_bet=600, big_bet=1200)
    game = FixedLimitSevenCardStudHighLowSplitEightOrBetter(automations, True, 120, 240, 600, 1200)
    rng = random.Random(3)
    for number in range(120):
        stacks = [100_000] * rng.randint(2, 6)
        hand, theirs = Hand(rules, stacks, seed=3, number=number), game(stacks, len(stacks))
        for _ in turns(hand, rng):
            catch_up(theirs, hand)
            actor = theirs.actor_index
            price = theirs.effective_bring_in_amount or theirs.checking_or_calling_amount
            assert (hand.actor, hand.to_call, hand.pot) == (actor, price, theirs.total_pot_amount)
        catch_up(theirs, hand)
        assert list(hand.stacks) == theirs.stacks


def catch_up(theirs, hand):
    """Plays the hand's last action in PokerKit, and deals what the hand has dealt since."""
    match hand.actions[-1:]:
        case [Action.FOLD]:
            theirs.fold()
        case [Action.CALL]:
            theirs.post_bring_in() if theirs.can_post_bring_in() else theirs.check_or_call()
        case [Action.RAISE]:
            theirs.complete_bet_or_raise_to()
    if theirs.can_burn_card("??"):
        theirs.burn_card("??")
    while (seat := theirs.hole_dealee_index) is not None:
        theirs.deal_hole(str(hand.cards[seat][len(theirs.hole_cards[seat])]))
