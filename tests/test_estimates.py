from math import inf, sqrt
from statistics import stdev

import pytest

from stud8.estimates import ci95, deviation, standard_error


def sums(values):
    return sum(values), sum(value * value for value in values), len(values)


def test_the_spread_from_sums_is_that_of_the_values_however_great_their_mean():
    values = [10**15 + each for each in (3, -1, 4, 1, -5, 9)]
    assert deviation(*sums(values)) == pytest.approx(stdev(values))
    assert standard_error(*sums(values)) == pytest.approx(stdev(values) / sqrt(6))


@pytest.mark.parametrize(("count", "t"), [(2, 12.706), (3, 4.303), (6, 2.571), (1001, 1.962)])
def test_an_interval_is_students(count, t):
    found = sums(range(count))
    assert ci95(*found) == pytest.approx(t * standard_error(*found), rel=0.01)


def test_under_two_values_say_nothing_and_rounding_makes_no_negative_variance():
    assert ci95(*sums([])) == ci95(*sums([5])) == inf
    assert deviation(1.0, 0.5 - 1e-16, 2) == 0
