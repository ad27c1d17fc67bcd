"""How a card room that isn't ours divided the pots, worked out from what each player got.

The engine has said who wins what part of each pot. A room is free only in which pot paid the rake,
and in who got the chips that don't divide.
"""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import chain
from math import gcd

from stud8.engine.results import Pot


def possible_rakes(pots: Sequence[Pot], paid: Sequence[int], unit: int) -> Iterator[list[int]]:
    """Ways to spread the shortfall in the payouts over the pots, the likeliest first."""
    amounts = {number: pot.amount // unit for number, pot in enumerate(pots)}
    parts = [[_part(pot, seat) for seat in range(len(paid))] for pot in pots]
    rake = sum(amounts.values()) - sum(paid) // unit
    owed = [Fraction(chips, unit) for chips in paid]
    for rakes in chain([_in_proportion(rake, amounts)], _solved(rake, amounts, parts, owed)):
        yield [unit * rakes[number] for number in amounts]


def _in_proportion(rake: int, amounts: dict[int, int]) -> dict[int, int]:
    """As one percentage of each pot, rounded down, would give it."""
    rakes = {number: rake * amount // sum(amounts.values()) for number, amount in amounts.items()}
    for _ in range(rake - sum(rakes.values())):
        rakes[max(amounts, key=lambda number: Fraction(amounts[number], rakes[number] + 1))] += 1
    return rakes


def _solved(
    rake: int, amounts: dict[int, int], parts: list[list[Fraction]], owed: list[Fraction]
) -> Iterator[dict[int, int]]:
    """A player who wins from one pot, or from several that go alike, tells what is in them.

    He tells it to within an odd chip or so. The other pots then follow in the same way.
    """
    for seat, chips in enumerate(owed):
        won = {number: amount for number, amount in amounts.items() if parts[number][seat]}
        if not 0 < len(won) < len(amounts) or any(parts[n] != parts[min(won)] for n in won):
            continue
        alike, gross = parts[min(won)], sum(won.values())
        others = {number: amount for number, amount in amounts.items() if number not in won}
        for net in (round(chips / alike[seat]) + miss for miss in (0, -1, 1, -2, 2, -3, 3)):
            if net >= 0 and 0 <= gross - net <= rake:
                left = [due - net * part for due, part in zip(owed, alike, strict=True)]
                for rakes in _solved(rake - (gross - net), others, parts, left):
                    yield rakes | _in_proportion(gross - net, won)
        return
    yield _in_proportion(rake, amounts)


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
    doubt = len(pots) > 1 and any(pot.rake for pot in pots)  # over which pot paid a chip of it
    for pot in pots:
        halves = _halves(pot)
        chips, odd = divmod((pot.amount - pot.rake) // unit, len(halves))
        for half in halves:
            share, over = divmod(chips, len(half))
            for seat, by_the_rules in half.items():
                least[seat] += share - doubt
                most[seat] += share + over + (odd or doubt)
                extra[seat] -= by_the_rules
    fits = all(a * unit <= chips <= b * unit for a, chips, b in zip(least, paid, most, strict=True))
    return extra if fits and not sum(extra) else None
