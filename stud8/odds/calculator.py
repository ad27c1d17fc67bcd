"""`equity`: reads the question, and chooses between an exact answer and a sampled one."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from numbers import Real
from typing import SupportsIndex

from stud8.arguments import brief, flag, integer, seed_or_entropy, thread_count
from stud8.cards.text import DECK, Card, CardsLike, parse_partly_known
from stud8.engine.view import View
from stud8.errors import Stud8Error
from stud8.limits import MAX_TRIALS, MIN_STDERR
from stud8.odds.exact import ExactPlan
from stud8.odds.hands import Hands, hands_in_view, listed_hands
from stud8.odds.kernels import Sampler
from stud8.odds.made_hands import made_hands
from stud8.odds.method import Method
from stud8.odds.ranges import Range
from stud8.odds.results import EquityResult, HandEquity
from stud8.odds.sampling import sampled_tally
from stud8.odds.short_samples import short_sample
from stud8.odds.views import SeatRange


def equity(
    hands: Iterable[CardsLike | Range] | View,
    *,
    dead: CardsLike = (),
    folded: int = 0,
    community: str | SupportsIndex | None = None,
    ranges: Mapping[int, SeatRange] | None = None,
    made: bool = False,
    next_card: bool = False,
    exact: bool | None = None,
    trials: int | None = None,
    stderr: float | None = None,
    seed: int | None = None,
    threads: int | None = None,
    progress: Callable[[int, int], object] | None = None,
) -> EquityResult:
    """How 1 to 8 hands stand if they all stay to the showdown.

    A hand is up to seven cards, with `??` for any unseen, or a `Range` or its text. `dead` cards
    were seen and are out of play, and `folded` counts those out of play unseen. If the deck can't
    give everyone a seventh card, one `community` card is dealt, or may be given.

    From a `View`, the hands are the viewer's and then the other live players', clockwise. `ranges`
    then gives a range for any other seats, as {seat: range}. Such a range may also be
    {down cards: weight}.

    `made` adds the chance that each hand makes each kind of high and each low, which a hand alone
    always gets. `next_card` adds the equities after each card that the first hand can get next.

    The answer is exact if that takes about a second or less, unless `exact` says otherwise.
    Sampling runs for `trials`, a million by default, or until every standard error is within
    `stderr`; giving either asks for it. `threads` defaults to one for each core, and changes no
    result. `progress` is called now and then with (done, total).
    """
    if trials is not None:
        trials = integer("trials", trials, 1, MAX_TRIALS)
    if stderr is not None:
        stderr = _checked_stderr(stderr)
    wants_sampling = trials is not None or stderr is not None
    if exact is not None and flag("exact", exact) and wants_sampling:
        raise Stud8Error("trials and stderr are for sampling, so they can't go with an exact count")
    if progress is not None and not callable(progress):
        raise TypeError(f"progress must be callable, not {type(progress).__name__}")
    seed = seed_or_entropy(seed)
    threads = None if threads is None else thread_count(threads)  # asking for the cores is slow
    dead = parse_partly_known(dead) + (None,) * integer("folded", folded, 0, len(DECK))

    is_plain = stderr is None and progress is None and ranges is None and community is None
    is_plain = is_plain and made is False and next_card is False
    if is_plain and trials and (result := short_sample(hands, dead, trials, seed)) is not None:
        return result

    made, next_card = flag("made", made), flag("next_card", next_card)
    if isinstance(hands, View):
        if dead or community is not None:
            raise Stud8Error("a view already has its dead, folded and community cards")
        read = hands_in_view(hands, {} if ranges is None else ranges)
    elif ranges is not None:
        raise Stud8Error("ranges= goes with a view; otherwise give each range as one of the hands")
    else:
        read = listed_hands(hands, dead, None if community is None else Card(community))
    method = Method(exact, trials, stderr, seed, thread_count(threads), progress or _ignore)
    return _answer(read, method, made, next_card)


def _answer(hands: Hands, method: Method, made: bool, next_card: bool) -> EquityResult:
    after = hands.after_each_card() if next_card else None
    if len(hands.live) == 1:
        return _alone(hands, method)
    result = _compared(hands, method)
    if made:
        matchup, each = hands.matchup(), replace(method, parts=len(result))
        chances = tuple(made_hands(matchup, player, each) for player in range(len(result)))
        result = replace(result, made=chances)
    if after is not None:
        results, each = {}, replace(method, progress=_ignore, parts=len(after))
        for card, later in after.items():
            results[card] = _compared(later, each)
            method.progress(len(results), len(after))
        result = replace(result, next_card=results)
    return result


def _compared(hands: Hands, method: Method) -> EquityResult:
    matchup = hands.matchup()
    sampler = Sampler(matchup)  # which also checks that the ranges can be dealt together
    if method.may_count:
        plan = ExactPlan(matchup)
        if method.counts(plan.work, plan.deals, is_bound=len(plan.matchup.holdings) > 1):
            tally = plan.tally(threads=method.threads, progress=method.progress)
            return tally.result(hands.names, None)
    return sampled_tally(sampler, len(hands.live), method).result(hands.names, method.seed)


def _alone(hands: Hands, method: Method) -> EquityResult:
    """It wins whatever it makes."""
    made = made_hands(hands.matchup(), 0, method)
    low, error = min(sum(made.lows.values()), 1.0), 0.0 if made.exact else 1 / made.deals
    row = HandEquity(hands.names[0], 1.0, error, 1.0, 1.0, 0.0, low, 0.0, low, 0.0)
    return EquityResult(
        (row,), made.exact, made.deals, None if made.exact else method.seed, (made,)
    )


def _ignore(done: int, total: int) -> None:
    pass


def _checked_stderr(stderr: float) -> float:
    if isinstance(stderr, bool) or not isinstance(stderr, float | Real):
        raise TypeError(f"stderr must be a number, not {type(stderr).__name__}")
    if not MIN_STDERR <= stderr <= 1:
        raise Stud8Error(f"stderr must be from {MIN_STDERR:f} to 1, not {brief(stderr)}")
    return float(stderr)
