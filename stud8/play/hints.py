"""What a player can be told of his own spot. All of it comes from his view."""

from collections.abc import Callable, Iterator, Sequence

from stud8 import equity
from stud8.cards.ranking import evaluate
from stud8.cards.text import DECK, Card, format_cards, known
from stud8.engine.internal import as_hand, dealt_cards, decision, pots_so_far
from stud8.engine.results import STREET_NAMES
from stud8.engine.view import View
from stud8.history.equities import equities_among
from stud8.policy import strategy
from stud8.review.grading import Grade, grade_hand
from stud8.rules.config import Action
from stud8.table.narration import money_in

money = money_in("$")

_OFFERS = {
    "call": "call {cost}",
    "bring_in": "bring in for {cost}",
    "complete": "complete to {total}",
    "bet": "bet {total}",
    "raise": "raise to {total}",
}
_LOW_RANKS = {12, *range(7)}
_STRAIGHTS = [{rank % 13 for rank in range(first, first + 5)} for first in range(-1, 9)]

# How many of its five cards a hand has.
_PROGRESS: dict[str, Callable[[Sequence[Card]], int]] = {
    "low": lambda cards: len({card.rank for card in cards} & _LOW_RANKS),
    "flush": lambda cards: max(sum(card.suit == suit for card in cards) for suit in range(4)),
    "straight": lambda cards: max(len({card.rank for card in cards} & run) for run in _STRAIGHTS),
}
_NO_USE_WITH = {
    "flush": ("full house", "four of a kind"),
    "straight": ("flush", "full house", "four of a kind"),
}


def offers(view: View) -> dict[Action, str]:
    """The legal actions, in the game's words."""
    words = {}
    for action in view.legal_actions:
        kind, cost = decision(view, action), view.cost(action)
        total = view.bets[view.seat] + cost
        words[action] = _OFFERS.get(kind, kind).format(cost=money(cost), total=money(total))
        words[action] += " (all-in)" if cost == view.stacks[view.seat] else ""
    return words


def hint(view: View) -> str:
    mix, words = strategy.load().probabilities(view), offers(view)
    likeliest = sorted(words, key=lambda action: -mix.get(action, 0))
    parts = (f"{words[action]} {mix.get(action, 0):.0%}" for action in likeliest)
    return f"Here pro would: {', '.join(parts)}."


def holding(view: View) -> str:
    """His high, his low and his draws."""
    best = evaluate(view.cards)
    draws = ", ".join(_draws(view, best.high.category))
    return f"You have {best}." + (f" Drawing: {draws}." if draws else "")


def _draws(view: View, category: str) -> Iterator[str]:
    """Four cards to a hand, with their outs, and on the first two streets also three."""
    cards = known(view.cards)
    unseen = set(DECK).difference(cards, *view.boards)
    for name, progress in _PROGRESS.items():
        if view.street == 7 or category in _NO_USE_WITH.get(name, ()):
            continue
        if progress(cards) == 4:
            outs = sum(progress([*cards, card]) == 5 for card in unseen)
            yield f"four to a {name} ({outs or 'no'} out{'s' * (outs != 1)})"
        elif progress(cards) == 3 and view.street <= 4:
            yield f"three to a {name}"


def pot_odds(view: View) -> str | None:
    """Against what he can win, which for a short stack is less than the pot."""
    if decision(view, Action.CALL) != "call":
        return None
    called = as_hand(view)
    called.act(Action.CALL)
    pot = sum(chips for chips, seats in pots_so_far(called) if view.seat in seats)
    price, prize = view.to_call, pot - view.to_call
    rake = ", before the rake" if view.rules.rake else ""
    return (
        f"Pot odds: {money(price)} to win {money(prize)}, or {prize / price:.1f} to 1. "
        f"A call needs {price / pot:.0%} of the pot{rake}."
    )


def odds(view: View) -> Iterator[str]:
    result = equity(view, seed=0)  # seeded, so that asking again changes nothing
    own, about = result[0], "" if result.exact else "about "
    side_pots = [seats for _, seats in pots_so_far(view)[1:] if len(seats) > 1]
    where = " in the main pot" if side_pots else ""
    yield f"Your equity{where} is {about}{own.equity:.1%} against random hole cards."
    yield f"Chance to scoop: {own.scoop:.1%}. To make a low: {own.makes_low:.1%}."
    cards = [*map(list, dealt_cards(view))]
    for number, seats in enumerate(side_pots, 1):
        shares = equities_among(cards, view.community, view.live, True, seats)
        yield f"In side pot {number} it is about {shares[seats.index(view.seat)]:.1%}."


def grades(view: View) -> list[str]:
    """A line for each of his decisions in a finished hand."""
    return [
        f"{STREET_NAMES[grade.street].capitalize()} street, {format_cards(grade.cards)}: "
        f"{grade.action}. {_verdict(grade)} ({grade.method}).".replace("_", "-")
        for grade in grade_hand(as_hand(view), view.seat)
    ] or ["You had no decision to make."]


def _verdict(grade: Grade) -> str:
    if grade.is_mistake:
        return f"A mistake of {grade.loss:.2f} +/- {grade.stderr:.2f} BB: better to {grade.best}"
    return "Good" if grade.best == grade.action else f"Too close to tell from {grade.best}"
