"""How a card room that isn't ours divided the pots, worked out from what each player got.

The engine has said who wins what part of each pot. A room is free only in which pot paid the rake,
and in who got the chips that don't divide.
"""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from math import gcd

from stud8.engine.results import Pot


def possible_rakes(pots: Sequence[Pot], paid: Sequence[int], unit: int) -> Iterator[list[int]]:
    """Ways to spread the shortfall in the payouts over the pots, the likeliest first."""
    return _spread(pots, [Fraction(chips) for chips in paid], {}, unit, sum(paid))


def _spread(
    pots: Sequence[Pot], owed: list[Fraction], rakes: dict[int, int], unit: int, unpaid: int
) -> Iterator[list[int]]:
    """A player who wins from only one of the pots that are left tells its size, to a chip or so."""
    left = [number for number in range(len(pots)) if number not in rakes]
    for seat, chips in enumerate(owed if len(left) > 1 else ()):
        if len(won := [number for number in left if _part(pots[number], seat)]) == 1:
            pot = pots[won[0]]
            nearest = round(chips / _part(pot, seat) / unit)
            for net in (unit * (nearest + miss) for miss in (0, -1, 1, -2, 2, -3, 3)):
                if 0 <= net <= min(pot.amount, unpaid):
                    rest = [due - net * _part(pot, other) for other, due in enumerate(owed)]
                    known = rakes | {won[0]: pot.amount - net}
                    yield from _spread(pots, rest, known, unit, unpaid - net)
            return
    rakes = rakes | {left[0]: sum(pots[number].amount for number in left) - unpaid}
    if rakes[left[0]] >= 0:
        yield [rakes.get(number, 0) for number in range(len(pots))]


def _part(pot: Pot, seat: int) -> Fraction:
    halves = _halves(pot)
    return sum((Fraction(seat in half, len(half) * len(halves)) for half in halves), Fraction())


def _halves(pot: Pot) -> list[dict[int, int]]:
    return [pot.high, pot.low] if pot.low else [pot.high]


def odd_chips(pots: Sequence[Pot], paid: Sequence[int], unit: int) -> list[int] | None:
    """What each seat got beyond the rule book's share, if only odd chips make the difference.

    `unit` divides the stakes. The room's smallest chip is taken to be the largest that it can be.
    """
    unit = gcd(unit, *paid, *(pot.amount - pot.rake for pot in pots))
    least, most, extra = [0] * len(paid), [0] * len(paid), list(paid)
    for pot in pots:
        halves = _halves(pot)
        chips, odd = divmod((pot.amount - pot.rake) // unit, len(halves))
        for half in halves:
            share, over = divmod(chips, len(half))
            for seat, by_the_rules in half.items():
                least[seat] += share
                most[seat] += share + over + odd
                extra[seat] -= by_the_rules
    fits = all(a * unit <= chips <= b * unit for a, chips, b in zip(least, paid, most, strict=True))
    return extra if fits and not sum(extra) else None
