"""`equity`: reads the question, and chooses between an exact answer and a sampled one."""

from collections.abc import Callable, Iterable, Mapping, Set
from itertools import islice
from numbers import Real
from typing import SupportsIndex

from stud8.arguments import brief, flag, integer, seed_or_entropy, thread_count
from stud8.cards.text import DECK, Card, CardsLike, format_cards, parse_partly_known, reads_as_cards
from stud8.engine.view import View
from stud8.errors import Stud8Error
from stud8.limits import MAX_EXACT_WORK, MAX_PLAYERS, MAX_TRIALS, MIN_PLAYERS, MIN_STDERR
from stud8.odds.exact import ExactPlan
from stud8.odds.kernels import Sampler
from stud8.odds.matchup import Matchup, Pile, match_up
from stud8.odds.ranges import Range, as_range, plain_hand
from stud8.odds.results import EquityResult
from stud8.odds.sampling import sampled_tally
from stud8.odds.short_samples import short_sample
from stud8.odds.views import SeatRange, piles_of

_QUICK_WORK = 10**9  # about a second


def equity(
    hands: Iterable[CardsLike | Range] | View,
    *,
    dead: CardsLike = (),
    folded: int = 0,
    community: str | SupportsIndex | None = None,
    ranges: Mapping[int, SeatRange] | None = None,
    exact: bool | None = None,
    trials: int | None = None,
    stderr: float | None = None,
    seed: int | None = None,
    threads: int | None = None,
    progress: Callable[[int, int], object] | None = None,
) -> EquityResult:
    """How 2 to 8 hands stand if they all stay to the showdown.

    A hand is up to seven cards, with `??` for any unseen, or a `Range` or its text. `dead` cards
    were seen and are out of play, and `folded` counts those out of play unseen. If the deck can't
    give everyone a seventh card, one `community` card is dealt, or may be given.

    From a `View`, the hands are the viewer's and then the other live players', clockwise. `ranges`
    then gives a range for any other seats, as {seat: range}. Such a range may also be
    {down cards: weight}.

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
    if is_plain and trials and (result := short_sample(hands, dead, trials, seed)) is not None:
        return result

    progress, threads = progress or (lambda done, total: None), thread_count(threads)
    if isinstance(hands, View):
        if dead or community is not None:
            raise Stud8Error("a view already has its dead, folded and community cards")
        names, matchup = _from_view(hands, {} if ranges is None else ranges)
    elif ranges is not None:
        raise Stud8Error("ranges= goes with a view; otherwise give each range as one of the hands")
    else:
        out = Pile("the dead cards", dead)
        names, matchup = _from_hands(hands, out, None if community is None else Card(community))

    sampler = Sampler(matchup)  # which also checks that the ranges can be dealt together
    if exact is not False and not wants_sampling:
        plan = ExactPlan(matchup)
        if plan.work <= (MAX_EXACT_WORK if exact else _QUICK_WORK):
            return plan.tally(threads=threads, progress=progress).result(names, None)
        if exact:
            deals = f"{'up to ' * (len(plan.matchup.holdings) > 1)}{plan.deals:,} deals"
            raise Stud8Error(f"counting {deals} exactly would take too long: sample them instead")
    return sampled_tally(
        sampler,
        len(names),
        trials=trials,
        stderr=stderr,
        seed=seed,
        threads=threads,
        progress=progress,
    ).result(names, seed)


def _checked_stderr(stderr: float) -> float:
    if isinstance(stderr, bool) or not isinstance(stderr, float | Real):
        raise TypeError(f"stderr must be a number, not {type(stderr).__name__}")
    if not MIN_STDERR <= stderr <= 1:
        raise Stud8Error(f"stderr must be from {MIN_STDERR:f} to 1, not {brief(stderr)}")
    return float(stderr)


def _from_hands(
    hands: Iterable[CardsLike | Range], dead: Pile, community: Card | None
) -> tuple[list[str], Matchup]:
    if isinstance(hands, str | bytes | Set | Mapping) or not isinstance(hands, Iterable):
        raise TypeError(f"hands must be a list of hands or a View, not {type(hands).__name__}")
    hands = list(islice(hands, MAX_PLAYERS + 1))
    if not MIN_PLAYERS <= len(hands) <= MAX_PLAYERS:
        count = "more" if len(hands) > MAX_PLAYERS else len(hands)
        raise Stud8Error(f"equity compares {MIN_PLAYERS} to {MAX_PLAYERS} hands, not {count}")
    names, piles = zip(*(_read_hand(hand, community) for hand in hands), strict=True)
    return list(names), match_up(piles, [dead], community)


def _read_hand(hand: CardsLike | Range, community: Card | None) -> tuple[str, Pile]:
    if isinstance(hand, Range) or (isinstance(hand, str) and not reads_as_cards(hand)):
        hand = as_range(hand)
        return str(hand), hand._pile()
    cards = plain_hand(hand)
    if community is not None and cards[6:] == (community,):  # as `View.cards` lists it
        cards = cards[:6]
    name = format_cards(cards or [None] * 3)
    return name, Pile(repr(name), cards)


def _from_view(view: View, ranges: Mapping[int, SeatRange]) -> tuple[list[str], Matchup]:
    if view.seat not in view.live:
        raise Stud8Error(f"seat {view.seat} has folded, so it has no equity")
    if len(view.live) == 1:
        raise Stud8Error(f"everyone else has folded, so seat {view.seat} has won the pot")
    piles = piles_of(view, ranges)
    seats = sorted(view.live, key=lambda seat: (seat - view.seat) % view.players)
    hands = [piles[seat] for seat in seats]
    dead = [pile for seat, pile in enumerate(piles) if seat not in seats]
    return [format_cards(hand.cards) for hand in hands], match_up(hands, dead, view.community)
