"""How sure a mean is, from the sum of some independent values, that of their squares, and a count.

Sums that are integers stay exact until the last division. One value says nothing of the spread, so
each figure is then infinite.
"""

from math import inf, log, sqrt

Z95 = 1.959963984540054


def deviation(total: float, squares: float, count: int) -> float:
    """The standard deviation of one value."""
    if count < 2:
        return inf
    return sqrt(max(count * squares - total * total, 0) / (count * (count - 1)))


def standard_error(total: float, squares: float, count: int) -> float:
    """That of their mean."""
    return deviation(total, squares, count) / sqrt(max(count, 1))


def ci95(total: float, squares: float, count: int) -> float:
    """Half the width of the mean's 95% interval.

    It is by Student's t, to within 1%, since a few values say little even of their own spread.
    """
    freedom = max(count - 1, 1)
    t = Z95 + 2.372 / freedom + 2.822 / freedom**2 + 2.556 / freedom**3 + 3 / freedom**5
    return t * standard_error(total, squares, count)


def watched_ci95(squares: float, count: int, prior: float) -> float:
    """The same for an interval that may be looked at after every value, until one likes it.

    It is Robbins's normal mixture, a confidence sequence: with a chance of 95%, it never leaves out
    the mean. `prior` counts as squares already seen, and should exceed that of any large value.
    """
    spread = squares + prior
    return sqrt(spread * log(spread / (prior * 0.05**2))) / count
