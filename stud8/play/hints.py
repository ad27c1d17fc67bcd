"""What a player can be told of his own spot. All of it comes from his view."""

from collections.abc import Iterable, Iterator

from stud8 import equity
from stud8.advice.advising import advise
from stud8.advice.facts import draws, price_of_call
from stud8.advice.rivals import Opponents
from stud8.cards.ranking import evaluate
from stud8.cards.text import format_cards
from stud8.engine.internal import as_hand, dealt_cards, decision, pots_so_far
from stud8.engine.results import STREET_NAMES
from stud8.engine.view import View
from stud8.history.equities import equities_among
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


def offers(view: View) -> dict[Action, str]:
    """The legal actions, in the game's words."""
    words = {}
    for action in view.legal_actions:
        kind, cost = decision(view, action), view.cost(action)
        total = view.bets[view.seat] + cost
        words[action] = _OFFERS.get(kind, kind).format(cost=money(cost), total=money(total))
        words[action] += " (all-in)" if cost == view.stacks[view.seat] else ""
    return words


def hint(view: View, opponents: Opponents | None = None, seed: int = 0) -> str:
    advice, words = advise(view, opponents, seed), offers(view)
    ranked = sorted(words, key=lambda each: (each != advice.best, -advice.values[each]))
    values = ", ".join(f"{words[each]} {advice.values[each]:+z.2f}" for each in ranked)
    return " ".join([f"Best is to {words[advice.best]}. In big bets: {values}.", *advice.reasons])


def holding(view: View) -> str:
    """His high, his low and his draws."""
    drawing = ", ".join(
        f"four to a {name} ({outs or 'no'} out{'s' * (outs != 1)})"
        if cards == 4
        else f"three to a {name}"
        for name, cards, outs, _ in draws(view)
    )
    return f"You have {evaluate(view.cards)}." + (f" Drawing: {drawing}." if drawing else "")


def pot_odds(view: View) -> str | None:
    """Against what he can win, which for a short stack is less than the pot."""
    if decision(view, Action.CALL) != "call":
        return None
    price, pot = price_of_call(view)
    prize = pot - price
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


def graded(view: View, opponents: Opponents | None = None, seed: int = 0) -> list[Grade]:
    """His decisions in a finished hand, with the very figures that their hints had."""
    return grade_hand(as_hand(view), view.seat, opponents=opponents, seed=seed, in_full=True)


def lost(found: Iterable[Grade]) -> float:
    """Big bets, for a running score. What is within its error doesn't count."""
    return sum(grade.loss for grade in found if grade.is_mistake)


def grades(view: View, opponents: Opponents | None = None, seed: int = 0) -> list[str]:
    return grade_lines(graded(view, opponents, seed))


def grade_lines(found: Iterable[Grade]) -> list[str]:
    return [
        f"{STREET_NAMES[grade.street].capitalize()} street, {format_cards(grade.cards)}: "
        f"{grade.action}. {_verdict(grade)} ({grade.method}).".replace("_", "-")
        for grade in found
    ] or ["You had no decision to make."]


def _verdict(grade: Grade) -> str:
    if grade.is_mistake:
        return f"A mistake of {grade.loss:.2f} +/- {grade.stderr:.2f} BB: better to {grade.best}"
    return "Good" if grade.best == grade.action else f"Too close to tell from {grade.best}"
