"""`equity`: reads the question, and chooses between an exact answer and a sampled one."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any, SupportsIndex

from stud8.arguments import Progress, brief, flag, thread_count
from stud8.cards.text import CardsLike
from stud8.engine.view import View
from stud8.errors import Stud8Error
from stud8.odds.exact import ExactPlan
from stud8.odds.made_hands import made_hands
from stud8.odds.matchup import Matchup, match_up
from stud8.odds.method import Method
from stud8.odds.results import EquityResult, HandEquity
from stud8.odds.sampling import sampled_tally, short_sample
from stud8.ranges.plain import is_one_hand, plain_hand
from stud8.ranges.seats import RangeLike


def equity(
    hands: Iterable[CardsLike | RangeLike] | View,
    *,
    dead: CardsLike = (),
    folded: int = 0,
    community: str | SupportsIndex | None = None,
    ranges: Mapping[int, RangeLike] | None = None,
    made: bool = False,
    next_card: bool = False,
    exact: bool | None = None,
    trials: int | None = None,
    stderr: float | None = None,
    seed: int | None = None,
    threads: int | None = None,
    progress: Progress | None = None,
) -> EquityResult:
    """How 1 to 8 hands stand if they all stay to the showdown.

    A hand is up to seven cards, with `??` for any unseen, or a range: a `Range`, its text,
    `Holdings` or {down cards: weight}. `dead` cards were seen and are out of play, and `folded`
    counts those out of play unseen. If the deck can't give everyone a seventh card, one `community`
    card is dealt, or may be given.

    From a `View`, the hands are the viewer's and then the other live players', clockwise. `ranges`
    then gives a range for any other seats, as {seat: range}.

    `made` adds the chance that each hand makes each kind of high and each low, which a hand alone
    always gets. `next_card` adds the equities after each card that the first hand can get next.

    The answer is exact if that takes about a second or less, unless `exact` says otherwise.
    Sampling runs for `trials`, a million by default, or until every standard error is within
    `stderr`; giving either asks for it. `threads` defaults to one for each core, and changes no
    result. `progress` is called now and then with (done, total).
    """
    matchup = match_up(hands, dead, folded, community, ranges)
    if threads is not None:
        threads = thread_count(threads)
    is_plain = (exact is None or exact is False) and stderr is None and progress is None
    is_plain = is_plain and made is False and next_card is False
    if (
        is_plain
        and type(trials) is int
        and (short := short_sample(matchup, trials, seed)) is not None
    ):
        return short
    method = Method(exact, trials, stderr, seed, threads, progress)
    made, after = flag("made", made), matchup.next_cards() if flag("next_card", next_card) else {}
    if matchup.players == 1:
        return _alone(matchup, method)
    result = _compared(matchup, method)
    if made:
        each = method.shared(len(result), progress)
        chances = tuple(made_hands(matchup, player, each) for player in range(len(result)))
        result = replace(result, made=chances)
    if next_card:
        results, each = {}, method.shared(len(after), None)
        for card, later in after.items():
            results[card] = _compared(later, each)
            method.progress(len(results), len(after))
        result = replace(result, next_card=results)
    return result


def equity_by_street(
    hands: Sequence[str], community: str | None, **options: Any
) -> dict[int, EquityResult]:
    """Each street knows only the cards dealt by then."""
    for hand in hands:
        if not is_one_hand(hand):
            raise Stud8Error(f"--by-street needs plain cards, which {brief(hand)} is not")
    dealt = [plain_hand(hand) for hand in hands]
    last = 7 if community is not None else max(3, *map(len, dealt))
    # One trial finds a fault in the later cards before any time goes on the earlier streets.
    equity(dealt, community=community, dead=options["dead"], folded=options["folded"], trials=1)
    return {
        street: equity(
            [cards[:street] for cards in dealt],
            community=community if street == 7 else None,
            **options,
        )
        for street in range(3, last + 1)
    }


def _compared(matchup: Matchup, method: Method) -> EquityResult:
    if method.may_count:
        plan = ExactPlan(matchup)
        if method.counts(plan.work, plan.deals, is_bound=len(plan.parts) > 1):
            tally = plan.tally(threads=method.threads, progress=method.progress)
            return tally.result(matchup.names, None)
    return sampled_tally(matchup, matchup.players, method).result(matchup.names, method.seed)


def _alone(matchup: Matchup, method: Method) -> EquityResult:
    """It wins whatever it makes."""
    made = made_hands(matchup, 0, method)
    low, error = min(sum(made.lows.values()), 1.0), 0.0 if made.exact else 1 / made.deals
    row = HandEquity(matchup.names[0], 1.0, error, 1.0, 1.0, 0.0, low, 0.0, low, 0.0)
    return EquityResult(
        (row,), made.exact, made.deals, None if made.exact else method.seed, (made,)
    )
