"""What each action is worth, how sure that is, and when a loss is a mistake. Amounts are big bets.

An error has two parts. Sampling's shrinks with more rollouts. The read's does not: a rival plays in
one of several ways, and an action's loss differs among them. The advice is for their mixture, so
the doubt is about its shares. They are taken to be as sure as if three players had been watched
(a Dirichlet distribution), which makes that part half of the loss's spread among the ways. A
rival's rare ways count as one, since each alone gets too few rollouts to be measured.
"""

from collections.abc import Iterator, Mapping, Sequence
from math import hypot, sqrt
from typing import NamedTuple

from stud8.advice.search import Findings
from stud8.engine.view import View
from stud8.policy.reading import Way
from stud8.rules.config import Action
from stud8.search.tally import Sums, Tally

_ERRORS_IN_A_MISTAKE = 3  # a session has thousands of decisions, so two would often cry wolf
_LEAST_MISTAKE = 0.05
_PLAYERS_WATCHED = 3
_FIRST_LOOK, _NEXT_LOOK = 128, 1.5  # rollouts, and how they grow
_FEWEST = 512  # before a mistake is sure
_FEWEST_TO_DOUBT = 2048  # before the read excuses a loss, as one wild deal can feign much doubt
_CLEAR = 2.25  # errors of sampling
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


class _Share(NamedTuple):
    """The rollouts in which a seat played in one way, or in any of its rare ones."""

    seat: int
    way: Way | None
    probability: float
    values: dict[Action, float]
    sums: Sums | None
    """None if the values are a solve's."""


class Verdict:
    """From the rollouts so far."""

    def __init__(
        self,
        view: View,
        tally: Tally,
        ways: Mapping[int, Mapping[int, Way]],
        solved: Solved | None,
    ) -> None:
        self._view, self._tally, self._solved = view, tally, solved
        self._paid = view.starting_stacks[view.seat] - view.stacks[view.seat]
        legal, self._share_solved = view.legal_actions, 0.0
        chips = self._chips(tally)
        if solved and (replaced := tally.against(solved.policy)).count:
            self._share_solved, played = replaced.count / tally.count, self._chips(replaced)
            for each in legal:
                chips[each] += self._share_solved * (solved.findings.values[each] - played[each])
        self.values = self._in_big_bets(chips)
        self.best = max(legal, key=lambda each: (self.values[each], each == Action.CALL))
        self._shares = [each for seat in ways for each in self._shares_of(seat, ways[seat])]
        self.stderr = {each: 0.0 if each == self.best else self._error(each) for each in legal}

    def loss(self, action: Action) -> float:
        return self.values[self.best] - self.values[action]

    def is_settled(self) -> bool:
        """Whether more rollouts are unlikely to change the best action, or what is a mistake."""
        return all(self._is_placed(each) for each in self.values if each != self.best)

    def _is_placed(self, action: Action) -> bool:
        loss, noise = self.loss(action), self._noise(action)
        is_clear = loss > _CLEAR * noise and self._is_clear(action)
        return is_clear or noise <= _FINE_ENOUGH or loss + _CLEAR * noise < _SLIGHT

    def decides(self, action: Action) -> bool:
        """Whether it is plain already that an action is a mistake, or none to speak of."""
        is_slight = all(
            self.values[other] - self.values[action] + _CLEAR * self._noise(other, action) < _SLIGHT
            for other in self.values
            if other != action
        )
        return is_slight or (action != self.best and self._is_clear(action))

    def _is_clear(self, action: Action) -> bool:
        """Whether the verdict is the one that endless rollouts would give."""
        loss, (doubt, wobble) = self.loss(action), self._doubt(action)
        margin = _CLEAR * hypot(self._noise(action), _ERRORS_IN_A_MISTAKE * wobble)
        lead = loss - _bar(hypot(doubt, self._error_of_solve()))
        if is_mistake(loss, self.stderr[action]):
            return self._tally.count >= _FEWEST and lead > margin
        return self._tally.count >= _FEWEST_TO_DOUBT and -lead > margin

    def dissent(self) -> Dissent | None:
        """That of the likeliest way which has one."""
        for share in sorted(self._shares, key=lambda each: -each.probability):
            other = max(share.values, key=share.values.__getitem__)
            gain = share.values[other] - share.values[self.best]
            noise = self._noise_in(share.sums, other, self.best)
            is_sampled = share.sums is None or share.sums.count >= _FEWEST_DEALS
            if share.way and is_sampled and gain > max(_CLEAR * noise, _LEAST_MISTAKE):
                return Dissent(share.seat, share.way, other)
        return None

    def _chips(self, sums: Sums) -> dict[Action, float]:
        return {each: sums.mean(each) + self._paid for each in self._view.legal_actions}

    def _in_big_bets(self, chips: Mapping[Action, float]) -> dict[Action, float]:
        """Whoever checks can still fold, so a check is worth at least that."""
        values = {each: won / self._view.rules.big_bet for each, won in chips.items()}
        if Action.FOLD in values:
            values[Action.FOLD] = 0.0
        if not self._view.cost(Action.CALL):
            values[Action.CALL] = max(values[Action.CALL], 0.0)
        return values

    def _shares_of(self, seat: int, ways: Mapping[int, Way]) -> Iterator[_Share]:
        rare = []
        for policy, way in ways.items():
            if self._solved and policy == self._solved.policy:
                values = self._in_big_bets(self._solved.findings.values)
                yield _Share(seat, way, way.probability, values, None)
            elif way.probability >= _LIKELY_WAY:
                yield from self._share(seat, way, way.probability, [policy])
            else:
                rare.append(policy)
        yield from self._share(seat, None, sum(ways[each].probability for each in rare), rare)

    def _share(
        self, seat: int, way: Way | None, probability: float, policies: Sequence[int]
    ) -> Iterator[_Share]:
        if (sums := self._tally.against(*policies)).count > 1:
            yield _Share(seat, way, probability, self._in_big_bets(self._chips(sums)), sums)

    def _noise(self, one: Action, other: Action | None = None) -> float:
        sums = None if self._share_solved == 1 else self._tally
        return self._noise_in(sums, one, self.best if other is None else other)

    def _noise_in(self, sums: Sums | None, one: Action, other: Action) -> float:
        return 0.0 if sums is None else sums.error(one, other) / self._view.rules.big_bet

    def _doubt(self, action: Action) -> tuple[float, float]:
        """With its own error of sampling. The seats' variances add up, and what sampling alone
        would spread the ways by is taken off."""
        variance = unsteadiness = 0.0
        loss, noise = self.loss(action), self._noise(action)
        for _, _, probability, values, sums in self._shares:
            own = self._noise_in(sums, action, self.best) ** 2
            sampled = max((1 - 2 * probability) * own + noise**2, 0)
            square = (values[self.best] - values[action] - loss) ** 2 - sampled
            weight = probability / (_PLAYERS_WATCHED + 1)
            variance += weight * square
            unsteadiness += weight**2 * sampled * (4 * max(square, 0) + 2 * sampled)
        doubt = sqrt(variance := max(variance, 0))
        return doubt, sqrt(variance + sqrt(unsteadiness)) - doubt

    def _error_of_solve(self) -> float:
        chips = max(self._solved.findings.stderr.values()) if self._solved else 0.0
        return chips * self._share_solved / self._view.rules.big_bet

    def _error(self, action: Action) -> float:
        return hypot(self._noise(action), self._error_of_solve(), self._doubt(action)[0])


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
        tally.play_until(min(int(_NEXT_LOOK * tally.count), most) or _FIRST_LOOK)
        verdict = Verdict(view, tally, ways, solved)
        is_decided = taken is not None and verdict.decides(taken)
        if is_decided or tally.count >= most or (tally.count >= _FEWEST and verdict.is_settled()):
            return verdict
