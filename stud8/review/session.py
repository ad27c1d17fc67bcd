"""`review`: from a player's hands to what they say of him."""

import datetime
import os
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from contextlib import closing
from itertools import chain
from pathlib import Path
from random import Random

import numpy as np
from numpy.typing import NDArray

from stud8.arguments import Progress, integer, reporter, thread_count, wrong_type
from stud8.engine.hand import Hand
from stud8.history import Record, read, rows
from stud8.history.sites.bovada import person
from stud8.limits import MAX_SEED
from stud8.parallel import map_on_threads
from stud8.policy.style import FittedStyle
from stud8.review.grading import Grade, grade_hand
from stud8.review.results import Leak, Played, Result, by_stakes, result_of
from stud8.review.selection import select
from stud8.review.statistics import Rows, Style, self_play, styles
from stud8.rules.config import Rules
from stud8.search.luck import Luck
from stud8.strategy.fitting import fit_each

_FEW_HANDS = 10  # the grades of a longer session stop sampling once their own verdicts are plain


class Review:
    """The result of `review`."""

    def __init__(
        self,
        played: Sequence[Played],
        styles: Sequence[Style],
        fitted: dict[str, FittedStyle],
        skipped: int,
        unclaimed: int,
    ) -> None:
        self._played = played
        self.hero: str = styles[0].name
        self.hands: int = len(played)
        self.skipped: int = skipped
        """The hands left out: without the hero, outside the filters, or seen before."""
        self.unclaimed: int = unclaimed
        """Those of them that don't say whose they are, if no `hero` was given."""
        self.players: tuple[Style, ...] = tuple(styles)
        """The hero, and then his opponents, those with the most hands first."""
        self.opponents: dict[str, FittedStyle] = fitted
        """By name, the style that each is read by. One who has none is read as a stranger."""
        self.results: tuple[Result, ...] = tuple(map(result_of, by_stakes(played)))
        """One for each stakes, the most played first."""
        self.grades: tuple[Grade, ...] = tuple(each for hand in played for each in hand.grades)
        """Every decision at which his cards are known, in order."""

    @property
    def mistakes(self) -> list[Grade]:
        """The costliest first."""
        return sorted((each for each in self.grades if each.is_mistake), key=lambda g: -g.loss)

    @property
    def leaks(self) -> list[Leak]:
        """The mistakes summed by kind, the costliest first."""
        losses = defaultdict(list)
        for mistake in self.mistakes:
            losses[mistake.kind].append(mistake.loss)
        leaks = (Leak(kind, len(each), sum(each)) for kind, each in losses.items())
        return sorted(leaks, key=lambda leak: -leak.loss)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes the report as one web page that needs no other file, whole or not at all."""
        from stud8.review.report import write_report  # only a page needs Jinja

        write_report(self, self.results, self._played, Path(path))

    def __repr__(self) -> str:
        return f"<Review of {self.hero!r}: {self.hands:,} hands, {len(self.mistakes):,} mistakes>"


def review(
    hands: Iterable[Record | Hand] | str | os.PathLike[str],
    *,
    hero: str | Iterable[str] | None = None,
    stakes: str | None = None,
    since: datetime.date | None = None,
    until: datetime.date | None = None,
    seed: int = 0,
    threads: int | None = None,
    progress: Progress | None = None,
) -> Review:
    """A player's results, luck and style, and a grade for each of his decisions.

    `hands` is a history or a folder of them, or records. The `hero` is a name, or the several
    names of one player; by default, the one whose history it is on each site. `stakes` is such as
    "2/4", and `since` and `until` both include their day.

    `threads` defaults to one for each core, and changes no result. `progress` is called with
    (done, total) after each hand.
    """
    if isinstance(hands, str | os.PathLike):
        hands = read(hands)
    elif not isinstance(hands, Iterable):
        raise wrong_type("hands", "a path or records", hands)
    progress = reporter(progress)
    seed, threads = integer("seed", seed, 0, MAX_SEED), thread_count(threads)
    chosen, skipped, unclaimed = select(hands, hero, stakes, since, until)

    table = rows(Record(record.hand, names=record.names) for record, _ in chosen)
    is_his = table["seat"] == np.array([seat for _, seat in chosen])[table["hand"]]
    nets, rakes, settled = (table[name][is_his].tolist() for name in ("net", "rake", "settled"))
    pro = _self_play_by_size([record for record, _ in chosen])
    # Down cards that are known only when he showed them are no fair sample of what he was dealt.
    is_open = all(None not in r.hand.cards[seat] and seat not in r.unordered for r, seat in chosen)
    are_all_open = not any(r.hero or r.unordered or None in chain(*r.hand.cards) for r, _ in chosen)
    his_names = {record.names[seat] for record, seat in chosen}
    fitted = fit_each((record for record, _ in chosen), his_names, threads)

    def study(number: int) -> Played:
        record, seat = chosen[number]
        hand, since = record.hand, _known_from(record, seat)
        is_dealt_to = is_open or (record.names[seat] == record.hero and since == 3)
        own_seed = Random(f"{seed} {hand.view(seat).boards}").getrandbits(64)
        seen = range(hand.players) if are_all_open else [seat] * is_dealt_to
        luck = Luck().of_hand(hand, seat, seen, own_seed) / hand.rules.big_bet
        rivals = {n: fitted[name] for n, name in enumerate(record.names) if name in fitted}
        grades = grade_hand(
            hand,
            seat,
            opponents=rivals,
            id=record.id,
            seed=seed,
            since=since,
            in_full=len(chosen) <= _FEW_HANDS,
        )
        net = nets[number] if settled[number] else None
        return Played(record, seat, net, rakes[number], luck, grades)

    played: list[Played] = []
    with closing(map_on_threads(study, range(len(chosen)), threads)) as studied:
        for each in studied:
            played.append(each)
            progress(len(played), len(chosen))
    aliases = Counter(person(record, record.names[seat]) for record, seat in chosen)
    name = " / ".join(name for name, _ in aliases.most_common())
    return Review(played, _styles(name, table, is_his, pro), fitted, skipped, unclaimed)


def _known_from(record: Record, seat: int) -> int:
    """If it isn't known which down card came last, nor is what he held before it came."""
    return 7 if seat in record.unordered else 3


def _self_play_by_size(records: Sequence[Record]) -> dict[int, Rows]:
    """Under the commonest rules at each size of table."""
    met: defaultdict[int, Counter[Rules]] = defaultdict(Counter)
    for record in records:
        met[record.hand.players][record.hand.rules] += 1
    return {
        players: self_play(players, rules.most_common(1)[0][0]) for players, rules in met.items()
    }


def _styles(hero: str, table: Rows, is_his: NDArray[np.bool_], pro: dict[int, Rows]) -> list[Style]:
    """The hero is one player, under whatever names the sites know him by."""
    rivals = [name for name, _ in Counter(table["name"][~is_his]).most_common()]
    numbers = {name: number for number, name in enumerate(rivals, 1)}
    players = np.where(is_his, 0, [numbers.get(name, 0) for name in table["name"]])
    return styles({**table, "bot": players}, [hero, *rivals], pro)
