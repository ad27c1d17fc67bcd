"""Checks the kind of table that an environment deals."""

from collections.abc import Iterable

from stud8.engine.hand import Hand
from stud8.engine.inputs import Stacks, rules_or_default, stacks_or_default
from stud8.errors import Stud8Error
from stud8.rules.config import Rules


def checked_table(
    players: int, rules: Rules | None, stacks: Stacks, learners: Iterable[int]
) -> tuple[Rules, tuple[int, ...]]:
    """The rules and each seat's stack, such that one of the `learners` acts in every hand.

    Third street gives a turn to everyone who has chips after the ante, if it has any betting. That
    depends on no card, so one deal answers for all.
    """
    rules = rules_or_default(rules)
    hand = Hand(rules, stacks_or_default(stacks, players, rules), seed=0)
    if hand.is_over or not any(hand.stacks[seat] for seat in learners):
        raise Stud8Error(
            "no learner would ever act: a learner and one other player each need a stack "
            f"of more than the ante, which is {rules.ante:,}"
        )
    return rules, hand.starting_stacks
