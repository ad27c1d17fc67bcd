"""Checks the kind of table that an environment deals."""

from collections.abc import Iterable
from typing import Any

from stud8.bots.remote.protocol import read_rules
from stud8.engine.hand import Hand
from stud8.engine.inputs import Stacks, by_seat, rules_or_default, stacks_or_default
from stud8.errors import Stud8Error
from stud8.limits import MAX_PLAYERS
from stud8.rules.config import Rules


def checked_table(
    players: int, rules: Rules | None, stacks: Stacks, learners: Iterable[int]
) -> tuple[Rules, tuple[int, ...]]:
    """The rules and each seat's stack, such that one of the `learners` acts in every hand.

    Third street gives a turn to everyone who has chips after the ante, if it has any betting. That
    depends on no card, so one deal answers for all.
    """
    # A Gymnasium spec that has been through JSON has its rules as a dict.
    rules = read_rules(rules) if isinstance(rules, dict) else rules_or_default(rules)
    hand = Hand(rules, stacks_or_default(stacks, players, rules), seed=0)
    if hand.is_over or not any(hand.stacks[seat] for seat in learners):
        raise Stud8Error(
            "no learner would ever act: a learner and one other player each need a stack "
            f"of more than the ante, which is {rules.ante:,}"
        )
    return rules, hand.starting_stacks


def checked_rivals(bots: Iterable[Any]) -> tuple[Any, ...]:
    """The bots that one learner plays against."""
    rivals = by_seat("bots", bots)
    if not 1 <= len(rivals) < MAX_PLAYERS:
        raise Stud8Error(f"a learner plays against 1 to {MAX_PLAYERS - 1} bots, not {len(rivals)}")
    if any(bot is None for bot in rivals):
        raise TypeError("bots are the learner's rivals, so none of them is None")
    return rivals
