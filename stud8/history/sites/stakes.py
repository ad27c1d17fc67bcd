"""The stakes of a site's hand. What the header leaves out comes from the play."""

from collections import Counter
from functools import lru_cache
from typing import NamedTuple

from stud8.history.transcript import Transcript, Turn, rules_with
from stud8.rules.config import Rules, ShortAllIn

_usual_rules = lru_cache(maxsize=64)(Rules.named)


class Stakes(NamedTuple):
    """What a header gives."""

    ante: int | None = None
    small: int | None = None
    big: int | None = None


def rules_of(
    said: Transcript, stated: Stakes, antes: list[int], short_all_in: ShortAllIn | None
) -> Rules:
    """It also mends the first turn, if that "brings in" for a full bet."""
    behind = [stack - ante for stack, ante in zip(said.stacks, antes, strict=True)]
    ante = _ante(antes, behind) if stated.ante is None else stated.ante
    small_bet = _small_bet(said.turns, ante) if stated.small is None else stated.small
    said.turns[:1] = [
        turn._replace(verb="raise")
        if turn.verb == "bring_in" and (turn.chips or 0) >= small_bet
        else turn
        for turn in said.turns[:1]
    ]
    return rules_with(
        ante=ante,
        bring_in=_bring_in(said.turns, behind, small_bet),
        small_bet=small_bet,
        big_bet=2 * small_bet if stated.big is None else stated.big,
        short_all_in=short_all_in or "half_bet",
        open_fold=True,
    )


def _ante(antes: list[int], behind: list[int]) -> int:
    """What most players paid who could have paid more."""
    full = Counter(ante for ante, left in zip(antes, behind, strict=True) if ante and left)
    return full.most_common()[0][0] if full else max(antes)


def _small_bet(turns: list[Turn], ante: int) -> int:
    """A street's first wager tells, if it is a full one. An open pair may double fourth's."""
    firsts = {turn.street: turn for turn in reversed(turns) if "raise" in turn.verb}
    least = {
        street: (turn.chips or 0) // (2 if street > 4 or turn.verb == "raise_big" else 1)
        for street, turn in firsts.items()
    }
    for street in (5, 6, 7, 3, 4):
        if least.get(street) and not firsts[street].all_in:
            return least[street]
    bring_in = max((turn.chips or 0 for turn in turns[:1] if turn.verb == "bring_in"), default=0)
    return max(5 * ante if 5 * ante > bring_in else 2 * bring_in, *least.values(), 2)


def _bring_in(turns: list[Turn], behind: list[int], small_bet: int) -> int:
    least, most = bring_in_bounds(turns, behind, small_bet)
    return max(least, min(_usual_rules("full-tilt", small_bet).bring_in, most))


def bring_in_bounds(turns: list[Turn], behind: list[int], small_bet: int) -> tuple[int, int]:
    """No header gives it. The first player to match it in full does, if anyone does."""
    least, most = 1, small_bet - 1
    for turn in turns:
        if turn.chips is None or turn.street > 3:
            continue
        if turn.verb == "raise":
            if turn.by is not None and least < turn.chips - turn.by <= most:
                return turn.chips - turn.by, turn.chips - turn.by
            most = min(most, turn.chips - 1)
            break
        if 0 < turn.chips < min(behind[turn.seat], small_bet):
            return turn.chips, turn.chips
        least = max(least, turn.chips)
    return least, max(least, most)
