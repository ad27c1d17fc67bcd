"""What each action is worth, how sure that is, and when a loss is a mistake. Amounts are big bets.

An error has two parts. Sampling's shrinks with more rollouts. The read's does not: a rival plays in
one of several ways, and an action's loss differs among them. The advice is for their mixture, so
the doubt is about its shares. They are taken to be as sure as if three players had been watched
(a Dirichlet distribution), which makes that part half of the loss's spread among the ways.
"""

from collections.abc import Iterator, Mapping
from math import hypot, sqrt
from typing import NamedTuple

from stud8.advice.search import Findings
from stud8.engine.view import View
from stud8.policy.reading import Way
from stud8.rules.config import Action
from stud8.search.tally import Tally

_ERRORS_IN_A_MISTAKE = 3  # a session has thousands of decisions, so two would often cry wolf
_LEAST_MISTAKE = 0.05
_PLAYERS_WATCHED = 3
_FIRST_LOOK = 128  # rollouts. Each further look doubles them
_FEWEST = 512  # before the doubt about the read is known, as a rare way gets few of them
_CLEAR = 2.5  # errors of sampling
_FINE_ENOUGH = 0.015  # an error of sampling
_SLIGHT = 0.15  # a loss that is not worth making sure of
_LIKELY_WAY, _FEWEST_DEALS = 0.05, 16


def is_mistake(loss: float, stderr: float) -> bool:
    return loss > _bar(stderr)


def _bar(stderr: float) -> float:
    return max(_ERRORS_IN_A_MISTAKE * stderr, _LEAST_MISTAKE)


class Dissent(NamedTuple):
    """Another action is clearly better, should a seat play in this way."""

    seat: int
    way: Way
    action: Action


class Solved(NamedTuple):
    """A solve, which takes the place of the rollouts that one policy played in."""

    policy: int
    findings: Findings


class Verdict:
    """From the rollouts so far."""

    def __init__(
        self,
        view: View,
        tally: Tally,
        ways: Mapping[int, Mapping[int, Way]],
        solved: Solved | None,
    ) -> None:
        self._view, self._tally, self._ways, self._solved = view, tally, ways, solved
        self._paid = view.starting_stacks[view.seat] - view.stacks[view.seat]
        legal, self._share_solved = view.legal_actions, 0.0
        nets = {each: tally.mean(each) for each in legal}
        if solved:
            count, played = tally.against(solved.policy)
            self._share_solved, exact = count / tally.count, self._against(solved.policy)[1]
            nets = {a: nets[a] + self._share_solved * (exact[a] - played[a]) for a in legal}
        self.values = self._from_here(nets)
        self.best = max(legal, key=lambda each: (self.values[each], each == Action.CALL))
        self._by_way = [*self._values_by_way()]
        self.stderr = {each: 0.0 if each == self.best else self._error(each) for each in legal}

    def loss(self, action: Action) -> float:
        return self.values[self.best] - self.values[action]

    def is_settled(self) -> bool:
        """Whether more rollouts are unlikely to change the best action, or what is a mistake."""
        return all(self._is_placed(each) for each in self.values if each != self.best)

    def _is_placed(self, action: Action) -> bool:
        loss, noise = self.loss(action), self._noise(action)
        is_clear = min(abs(loss - _bar(self.stderr[action])), loss) > _CLEAR * noise
        return is_clear or noise <= _FINE_ENOUGH or loss + _CLEAR * noise < _SLIGHT

    def decides(self, action: Action) -> bool:
        """Whether it is plain already that an action is a mistake, or none to speak of."""
        loss, has_doubt = self.loss(action), self._tally.count >= _FEWEST
        if is_mistake(loss, self.stderr[action]):
            return has_doubt and loss - _bar(self.stderr[action]) > _CLEAR * self._noise(action)
        return all(
            self.values[other] - self.values[action] + 2 * self._noise(other, action)
            < max(_SLIGHT, has_doubt * _ERRORS_IN_A_MISTAKE * self._doubt(other, action) / 2)
            for other in self.values
            if other != action
        )

    def dissent(self) -> Dissent | None:
        """That of the likeliest way which has one."""
        for seat, way, count, values in sorted(self._by_way, key=lambda row: -row[1].probability):
            other = max(values, key=values.__getitem__)
            noise = self._noise(other) * sqrt(self._tally.count / count)
            gain = values[other] - values[self.best]
            if way.probability >= _LIKELY_WAY and gain > max(_CLEAR * noise, _LEAST_MISTAKE):
                return Dissent(seat, way, other)
        return None

    def _from_here(self, nets: Mapping[Action, float]) -> dict[Action, float]:
        """Whoever checks can still fold, so a check is worth at least that."""
        view = self._view
        values = {each: (net + self._paid) / view.rules.big_bet for each, net in nets.items()}
        if Action.FOLD in values:
            values[Action.FOLD] = 0.0
        if not view.cost(Action.CALL):
            values[Action.CALL] = max(values[Action.CALL], 0.0)
        return values

    def _against(self, policy: int) -> tuple[int, dict[Action, float]]:
        count, nets = self._tally.against(policy)
        if self._solved and policy == self._solved.policy:
            return count, {a: each - self._paid for a, each in self._solved.findings.values.items()}
        return count, {each: nets[each] for each in self._view.legal_actions}

    def _values_by_way(self) -> Iterator[tuple[int, Way, int, dict[Action, float]]]:
        for seat, ways in self._ways.items():
            for policy, way in ways.items():
                count, nets = self._against(policy)
                if count >= _FEWEST_DEALS:
                    yield seat, way, count, self._from_here(nets)

    def _noise(self, one: Action, other: Action | None = None) -> float:
        if self._share_solved == 1:
            return 0.0
        other = self.best if other is None else other
        return self._tally.error(one, other) / self._view.rules.big_bet

    def _doubt(self, one: Action, other: Action) -> float:
        """The seats' variances add up. What sampling alone would spread them by is taken off."""
        mean, rows = self.values[one] - self.values[other], self._by_way
        variance = sum(
            count / self._tally.count * (values[one] - values[other] - mean) ** 2
            for _, _, count, values in rows
        )
        variance -= self._noise(one, other) ** 2 * (len(rows) - len({row[0] for row in rows}))
        return sqrt(max(variance, 0) / (_PLAYERS_WATCHED + 1))

    def _error(self, action: Action) -> float:
        of_solve = max(self._solved.findings.stderr.values()) if self._solved else 0.0
        of_solve *= self._share_solved / self._view.rules.big_bet
        return hypot(self._noise(action), of_solve, self._doubt(action, self.best))


def weigh(
    view: View,
    tally: Tally,
    ways: Mapping[int, Mapping[int, Way]],
    solved: Solved | None,
    most: int,
    taken: Action | None,
) -> Verdict:
    """Looks until the whole verdict is settled, or the verdict on an action that was `taken`."""
    while True:
        tally.play_until(2 * tally.count or _FIRST_LOOK)
        verdict = Verdict(view, tally, ways, solved)
        is_decided = taken is not None and verdict.decides(taken)
        if is_decided or tally.count >= most or (tally.count >= _FEWEST and verdict.is_settled()):
            return verdict
