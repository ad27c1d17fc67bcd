"""Plans an exact count: which method it takes, how much work that is, and the jobs to do it in.

Work is counted in steps of about a nanosecond, from the sizes of the lists alone. So whether an
answer is exact never depends on the machine.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from functools import partial
from math import comb, prod

from stud8.arguments import Progress
from stud8.odds.kernels import MOST_SWEPT, Runouts, count_by_enumeration, count_by_sweep
from stud8.odds.matchup import Matchup
from stud8.odds.tally import Tally
from stud8.parallel import map_on_threads
from stud8.ranges.holdings import Holdings
from stud8.ranges.sampler import Outcomes

_PIECE = 1 << 18  # of the longest list of run-outs, held at a time
_JOB_WORK = 20 * 10**6  # Ctrl-C waits for the jobs under way
_SHARED_WORK = 10**6  # jobs that are smaller aren't worth handing to threads

WORK_PER_HAND = 25_000  # in Python, for each combination of the ranges
_WORK_PER_RUNOUT = 20
_WORK_PER_SWEEP = 30_000
_WORK_PER_SUBSET = 6  # which a sweep visits up to three times
_WORK_PER_LEAD = 70  # to deal to all the players but the last, and call the kernel
_RUNOUTS_PER_STEP = 2  # in the kernel

_Job = tuple[Callable[[], Outcomes], float]  # with the weight of its deals
_Parts = Sequence[tuple[int, Holdings]]  # each with its owners, as bits


class ExactPlan:
    """Counts every deal, once for each combination of the ranges and each community card."""

    def __init__(self, matchup: Matchup) -> None:
        self.known, self.unseen, self.parts = matchup.known, matchup.unseen, matchup.parts
        if matchup.deal_community:
            self.parts = [*self.parts, (-1, Holdings._any_card(self.unseen))]
        needs = [cards_to_come(self.parts, self.known, each) for each in range(len(self.known))]
        self.order = sorted(range(len(needs)), key=needs.__getitem__)
        self.needs = needs = sorted(needs)
        deck = self.unseen.bit_count() - sum(held._size for _, held in self.parts)
        self.lengths = [comb(deck, need) for need in needs]
        ways = [comb(deck - sum(needs[:player]), need) for player, need in enumerate(needs)]
        self.deals_each = prod(ways)

        pieces = -(-self.lengths[-1] // _PIECE)
        work = self._enumeration_work(ways)
        can_sweep = len(needs) == 2 and needs[0] <= MOST_SWEPT
        self.sweeps = can_sweep and self._sweep_work(pieces) < work
        work = self._sweep_work(pieces) if self.sweeps else work
        self.jobs_per_piece = 1 if self.sweeps else work // (pieces * _JOB_WORK) + 1
        self.is_worth_threads = work >= _SHARED_WORK
        work += _WORK_PER_RUNOUT * sum(self.lengths) + WORK_PER_HAND * len(needs)
        work += 4 ** len(needs)  # the kinds of outcome

        # Some combinations may share a card, so with several ranges these are upper bounds.
        combinations = prod(len(held) for _, held in self.parts)
        self.deals, self.work = combinations * self.deals_each, combinations * work

    def _sweep_work(self, pieces: int) -> int:
        few, many = self.needs
        entered = pieces * self.lengths[0] * (1 << few)
        asked = self.lengths[1] * sum(comb(many, size) for size in range(few + 1))
        return _WORK_PER_SWEEP + _WORK_PER_SUBSET * (entered + asked)

    def _enumeration_work(self, ways: Sequence[int]) -> int:
        scanned = prod(ways[:-2]) * self.lengths[-2]
        return scanned + prod(ways[:-1]) * (_WORK_PER_LEAD + self.lengths[-1] // _RUNOUTS_PER_STEP)

    def tally(self, *, threads: int, progress: Progress) -> Tally:
        tally = Tally(len(self.order))
        combinations = partial(dealt_together, self.parts, self.known)
        count = sum(1 for _ in combinations())
        lows: list[float] = [0] * len(self.order)
        jobs = (job for combination in combinations() for job in self._jobs(*combination, lows))
        is_one_job = count == self.jobs_per_piece == 1 and self.lengths[-1] <= _PIECE
        threads = threads if self.is_worth_threads and not is_one_job else 1
        with closing(map_on_threads(lambda job: (job[0](), job[1]), jobs, threads)) as done:
            for outcomes, weight in done:
                tally.add(outcomes, self.order, weight)
                progress(tally.deals, count * self.deals_each)
        for player, deals in zip(self.order, lows, strict=True):
            tally.add_lows(player, deals)
        return tally

    def _jobs(
        self, known: Sequence[int], taken: int, weight: float, lows: list[float]
    ) -> Iterator[_Job]:
        """Also adds up the deals in which each makes a low: his run-outs are equally likely."""
        unseen = self.unseen & ~taken

        def evaluated(place: int, numbers: range) -> Runouts:
            runouts = Runouts(known[self.order[place]], unseen, numbers)
            lows[place] += weight * runouts.lows_made * (self.deals_each // self.lengths[place])
            return runouts

        *shorter, longest = self.lengths
        others = [evaluated(place, range(length)) for place, length in enumerate(shorter)]
        leads = prod(shorter)
        step = -(-leads // self.jobs_per_piece)
        for first in range(0, longest, _PIECE):
            last = evaluated(len(shorter), range(first, min(first + _PIECE, longest)))
            if self.sweeps:
                yield partial(count_by_sweep, others[0], last), weight
                continue
            for start in range(0, leads, step):
                yield partial(count_by_enumeration, (*others, last), start, start + step), weight


def cards_to_come(parts: _Parts, known: Sequence[int], player: int) -> int:
    """How many of a player's cards are neither known nor from one of the parts."""
    ranged = sum(held._size for owners, held in parts if owners >> player & 1)
    return 7 - known[player].bit_count() - ranged


def dealt_together(
    parts: _Parts, known: Sequence[int], taken: int = 0, weight: float = 1
) -> Iterator[tuple[Sequence[int], int, float]]:
    """Each way to deal the parts together: the hands that result, its cards, and its weight.

    A part's heaviest choice weighs 1, so that equal weights leave the counts whole.
    """
    if not parts:
        yield known, taken, weight
        return
    (owners, held), *rest = parts
    heaviest = max(held._weights)
    for cards, chance in zip(held._masks, held._weights, strict=True):
        if not cards & taken:
            hands = [hand | cards * (owners >> player & 1) for player, hand in enumerate(known)]
            yield from dealt_together(rest, hands, taken | cards, weight * (chance / heaviest))
