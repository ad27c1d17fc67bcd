"""Fits a style to a player's hands: the likeliest numbers, given his actions and a weak prior."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from contextlib import closing
from functools import cache
from itertools import combinations, compress
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from stud8.arguments import brief, wrong_type
from stud8.cards.text import DECK, mask_of
from stud8.engine.hand import Hand
from stud8.engine.internal import dealt_cards
from stud8.errors import Stud8Error
from stud8.history.copies import Copies
from stud8.history.record import Record, as_record, label
from stud8.history.sites.bovada import SITE, person
from stud8.parallel import map_on_threads
from stud8.policy.posterior import Floats, lacks_up_cards, up_mask
from stud8.policy.shipped import shipped
from stud8.policy.style import FittedStyle
from stud8.policy.tilted import FLOORS, MOST_POWER, MOST_TILT, SITUATION_COUNT, SLOPE_COUNT, Tilted
from stud8.policy.turns import Turn, choices_made
from stud8.ranges.orders import PAIRS
from stud8.strategy.evidence import Evidence

Seated: TypeAlias = tuple[Record, int]

_MOST_HANDS, _MOST_IN_A_SESSION = 5000, 300
_LISTED = 8
_CARDS = np.array([mask_of([card]) for card in DECK], np.uint64)

# A point is the logs of the power and the floor, and then the tilts, in pairs.
_TILTS = 2 * (SITUATION_COUNT + SLOPE_COUNT)
_USUAL = np.array([np.log(0.6), np.log(0.05), *[0.0] * _TILTS])
_LOWEST = np.array([-10, np.log(FLOORS[0]) + 0.01, *[-MOST_TILT] * _TILTS])
_HIGHEST = np.array([*np.log([MOST_POWER, FLOORS[1]]) - 0.01, *[MOST_TILT] * _TILTS])
_MOST_STEPS, _LEAST_GAIN, _SHORTEST_STEP = 60, 0.005, 0.001


def fit(records: Iterable[Record | Hand], name: str) -> FittedStyle:
    """A native bot that plays as the player `name` does in the hands of a history.

    Each hand counts once, and only his last 5,000 do. With few, it stays near an ordinary player,
    and `stud8.infer` reads it much as it does a stranger.
    """
    if not isinstance(name, str):
        raise wrong_type("name", "a player's name", name)
    if isinstance(records, str | bytes) or not isinstance(records, Iterable):
        raise wrong_type("records", "hands, such as stud8.history.read gives", records)
    hands = [*dict(Copies().news(map(as_record, records))).values()]
    his = [
        (record, seat)
        for record in hands
        for seat, seated in enumerate(record.names)
        if name in (seated, person(record, seated))
    ]
    if hands and not his:
        counts = Counter(each for record in hands for each in record.names)
        players = ", ".join(brief(each) for each, _ in counts.most_common(_LISTED))
        raise Stud8Error(f"{brief(name)} is in none of these hands. The commonest are {players}")
    return _fitted(str(name), his[-_MOST_HANDS:])


def fit_each(
    records: Iterable[Record], without: Collection[str] = (), threads: int = 1
) -> dict[str, FittedStyle]:
    """The players of a session that has no copies, by name, each from his last few hundred hands.

    A name that only stands for a seat is no one person's, and gets no style.
    """
    by_name: defaultdict[str, list[Seated]] = defaultdict(list)
    for record in records:
        for seat, name in enumerate(record.names):
            if record.details.get("venue") != SITE.name and name not in (label(seat), *without):
                by_name[name].append((record, seat))

    def fit_one(name: str) -> FittedStyle:
        return _fitted(name, by_name[name][-_MOST_IN_A_SESSION:])

    with closing(map_on_threads(fit_one, by_name, threads)) as styles:
        return dict(zip(by_name, styles, strict=True))


def _fitted(name: str, his: Sequence[Seated]) -> FittedStyle:
    rng = np.random.default_rng(0)
    lines = [_line(*each, is_fair, rng) for each, is_fair in zip(his, _fair(his), strict=True)]
    evidence = Evidence(filter(None, lines))
    power, floor, tilts = _shape(_likeliest(evidence).round(4))
    counts = evidence.judge(Tilted(shipped()[0], power, floor, tilts, name), power, floor)[2]
    habits = [(int(n), int(taken), min(round(pros, 1), n)) for n, taken, pros in counts.tolist()]
    return FittedStyle(name, sum(map(bool, lines)), power, floor, tilts, habits)


def _fair(his: Sequence[Seated]) -> list[bool]:
    """Whether each hand's down cards are known, and would be whatever they were.

    Those that he chose to show are no fair sample, and nor are his showdowns if he mucked any.
    """
    known = [None not in dealt_cards(record.hand)[seat] for record, seat in his]
    if all(known):
        return known
    showdowns = [
        record.hand.is_over and len(record.hand.live) > 1 and seat in record.hand.live
        for record, seat in his
    ]
    shows_all = all(compress(known, showdowns))
    return [
        is_known and (record.names[seat] == record.hero or (is_showdown and shows_all))
        for (record, seat), is_known, is_showdown in zip(his, known, showdowns, strict=True)
    ]


def _line(
    record: Record, seat: int, is_fair: bool, rng: np.random.Generator
) -> list[tuple[Turn, int]]:
    """His choices in a hand, over the holdings that he may have had."""
    view = record.hand.view(seat)
    if lacks_up_cards(view):
        view = view.sample(seed=int(rng.integers(2**63))).view(seat)
    if not (made := choices_made(view, seat)):
        return []
    if is_fair:
        holes, down = _known_holdings(record, seat)
    else:
        holes, down = _any_holdings(np.uint64(up_mask(view)), made[-1][0].has_seventh, rng)
    network = shipped()[0]
    return [(Turn(network, spot, down if spot.has_seventh else holes), act) for spot, act in made]


def _known_holdings(record: Record, seat: int) -> tuple[NDArray[np.uint64], NDArray[np.uint64]]:
    """His hole cards, and in step with them all of his down cards."""
    own = dealt_cards(record.hand)[seat]
    down = own[:2] + own[6:]
    holes = [*map(mask_of, combinations(down if seat in record.unordered else own[:2], 2))]
    return np.array(holes, np.uint64), np.full(len(holes), mask_of(down), np.uint64)


def _any_holdings(
    up: np.uint64, has_seventh: bool, rng: np.random.Generator
) -> tuple[NDArray[np.uint64], NDArray[np.uint64]]:
    """The same for all hole cards. One last card for each is sample enough."""
    holes = PAIRS[PAIRS & up == 0]
    if not has_seventh:
        return holes, holes
    lasts = rng.choice(_CARDS[_CARDS & up == 0], len(holes))
    apart = holes & lasts == 0
    return holes[apart], (holes | lasts)[apart]


def _shape(point: Floats) -> tuple[float, float, list[list[float]]]:
    power, floor = np.exp(point[:2]).round(6).tolist()
    return power, floor, point[2:].reshape(-1, 2).tolist()


@cache
def _stiffness() -> Floats:
    """The inverse of the prior's covariance. Who folds or raises more in one situation tends to in
    the others."""
    covariance = np.eye(len(_USUAL))
    tilts = slice(2, 2 + 2 * SITUATION_COUNT)
    covariance[tilts, tilts] += np.kron(np.ones((SITUATION_COUNT, SITUATION_COUNT)), np.eye(2))
    covariance[tilts.stop :, tilts.stop :] /= 2
    return np.asarray(np.linalg.inv(covariance), float)


def _likeliest(evidence: Evidence) -> Floats:
    """By BFGS, which starts from the curvature that the hands' gradients imply."""

    def judged(point: Floats) -> tuple[float, Floats, Floats]:
        power, floor, tilts = _shape(point)
        fit, slopes, _ = evidence.judge(Tilted(shipped()[0], power, floor, tilts, ""), power, floor)
        pull = _stiffness() @ (_USUAL - point)
        return fit - pull @ (_USUAL - point) / 2, slopes.sum(axis=0) + pull, slopes

    point = _USUAL
    height, slope, slopes = judged(point)
    curvature = slopes.T @ slopes + _stiffness()
    for _ in range(_MOST_STEPS):
        step = np.linalg.solve(curvature, slope)
        if step @ slope < _LEAST_GAIN:
            break
        while (found := judged(tried := (point + step).clip(_LOWEST, _HIGHEST)))[0] <= height:
            if abs(step := step / 2).max() < _SHORTEST_STEP:
                return point
        step, change = tried - point, slope - found[1]
        if step @ change > 0:
            bent = curvature @ step
            curvature += np.outer(change, change) / (step @ change)
            curvature -= np.outer(bent, bent) / (step @ bent)
        point, height, slope = tried, found[0], found[1]
    return point
