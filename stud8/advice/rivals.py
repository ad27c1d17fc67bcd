"""What is supposed of each rival: what he holds, and how he will play on."""

import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import NamedTuple, TypeAlias

import numpy as np

from stud8.arguments import brief, integer, wrong_type
from stud8.engine.view import View
from stud8.errors import Stud8Error
from stud8.policy.loading import BUILT_IN, OWN_POLICIES, BotLike, load, policies
from stud8.policy.policy import Policy, policy_of
from stud8.policy.posterior import posterior
from stud8.policy.reading import Reading, Way
from stud8.policy.seating import Seating
from stud8.policy.style import FittedStyle
from stud8.ranges.holdings import Holdings
from stud8.ranges.range import Range
from stud8.ranges.seats import RangeLike, holdings_of
from stud8.search.deals import Deals
from stud8.search.rollouts import Rollouts

Opponents: TypeAlias = Mapping[int, BotLike | RangeLike | None]
Supposed: TypeAlias = Mapping[int, Policy | RangeLike]

_RAREST_WAY = 0.005


class Rival(NamedTuple):
    holdings: Holdings
    policy: Policy
    """How he plays on, unless he has ways."""
    ways: tuple[Way, ...] = ()
    given: RangeLike | None = None
    is_known: bool = False
    """Whether there is one way that he probably plays in: a bot's, or a well-founded style's."""


@contextmanager
def supposed(view: View, opponents: Opponents | None) -> Iterator[Supposed]:
    """The opponents, checked and loaded, without the strangers and those who have folded."""
    if not isinstance(opponents, Mapping | None):
        raise wrong_type("opponents", "{seat: bot, style or range}", opponents)
    ranges: dict[int, RangeLike] = {}
    bots: dict[int, BotLike] = {}
    for key, given in (opponents or {}).items():
        if (seat := integer("a seat", key, 0, view.players - 1)) == view.seat:
            raise Stud8Error(f"seat {seat} is the one to be advised, and so is no opponent")
        if given is None or seat not in view.live:
            continue
        if isinstance(given, Range | Mapping):
            ranges[seat] = given
        elif isinstance(given, str) and not _names_bot(given):
            ranges[seat] = _range_in(given)
        else:
            bots[seat] = given
    with policies([*bots.values()]) as loaded:
        yield {**ranges, **dict(zip(bots, loaded, strict=True))}


def _names_bot(text: str) -> bool:
    is_path = text.endswith((".style", ".strategy")) or os.path.isfile(text)
    return text in BUILT_IN or is_path or (":" in text and not _is_range(text))


def _is_range(text: str) -> bool:
    try:
        Range(text)
    except Stud8Error:
        return False
    return True


def _range_in(text: str) -> Range:
    try:
        return Range(text)
    except Stud8Error as error:
        bots = ", ".join(BUILT_IN)
        raise Stud8Error(f"{brief(text)} is no bot ({bots}) and no range: {error}") from None


def read(view: View, seat: int, given: Policy | RangeLike | None) -> Rival:
    if given is not None and not isinstance(given, Policy):
        return Rival(holdings_of(given, view, seat), _pro(), given=given)
    if given is None or isinstance(given.bot, FittedStyle):
        style = given.bot if given and isinstance(given.bot, FittedStyle) else None
        reading = Reading(view, seat, style)
        ways = tuple(reading.ways(_RAREST_WAY))
        is_known = ways[0].bot is style and ways[0].probability > 0.5
        return Rival(reading.holdings(), _pro(), ways, is_known=is_known)
    # A built-in bot that searches can't be played out thousands of times, and is `pro` at heart.
    policy = _pro() if type(given) in OWN_POLICIES.values() else given
    return Rival(posterior(view, seat, policy), policy, is_known=True)


def rollouts_against(
    view: View, rivals: Mapping[int, Rival], seed: int
) -> tuple[Rollouts, dict[int, dict[int, Way]]]:
    """In which the viewer plays on as `pro`. With them, each seat's ways by their policies."""
    seated = [rivals[seat].policy if seat in rivals else _pro() for seat in range(view.players)]
    choices, numbered = {}, {}
    for seat, rival in rivals.items():
        if rival.ways:
            masks = rival.ways[0].holdings.masks
            order = masks.argsort()
            weights = [way.probability * way.holdings.weights[order] for way in rival.ways]
            choices[seat] = len(seated), masks[order], np.array(weights)
            numbered[seat] = dict(enumerate(rival.ways, len(seated)))
            seated += [policy_of(way.bot) for way in rival.ways]
    given = {seat: each.given for seat, each in rivals.items() if each.given is not None}
    inferred = {seat: each.holdings for seat, each in rivals.items() if seat not in given}
    deals = Deals(view, given, inferred)
    return Rollouts(deals, Seating(seated, view.rules, seed), choices, swings=True), numbered


def _pro() -> Policy:
    return policy_of(load("pro"))
