"""A hand as the report steps through it. Its words and amounts are ready to show."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache, partial
from typing import Any

from stud8.cards.text import Card
from stud8.engine.internal import rewound
from stud8.engine.results import STREET_NAMES, Event
from stud8.history.equities import pot_shares
from stud8.history.money import money_of
from stud8.history.times import date_of
from stud8.review.grading import Grade
from stud8.review.results import Played, signed, stakes_of
from stud8.review.shares import cards_seen, shares, up_to
from stud8.table.narration import describe, plain

_FROM_THE_POT = ("return", "rake", "win")


def replay(played: Played) -> dict[str, Any]:
    record, hand = played.record, played.record.hand
    money = money_of(record.currency)
    return {
        "date": str(date_of(record.details) or ""),
        "stakes": stakes_of(record),
        "hero": played.seat,
        "names": list(map(plain, record.names)),
        "cards": [list(map(_text, cards)) for cards in hand.cards],
        "unordered": record.unordered,
        "community": _text(hand.community),
        "net": "unknown" if played.net is None else signed(money, played.net),
        "won": round((played.net or 0) / hand.rules.big_bet, 2),
        "luck": round(played.luck, 2),
        "steps": list(_steps(played)),
    }


def _steps(played: Played) -> Iterator[dict[str, Any]]:
    """One for each street's cards, and one for each other event. `stacks` has those that changed.

    `equities` are as the player decided, so one who folds still has his. They are first from the
    hero's cards alone, and then from all that the history shows.
    """
    record, hand = played.record, played.record.hand
    money, grades = money_of(record.currency), {grade.move: grade for grade in played.grades}
    stacks, changed = list(hand.starting_stacks), set(range(hand.players))
    live, pot, street, move = list(range(hand.players)), 0, 0, 0

    @cache
    def equities(street: int, is_own: bool, seats: tuple[int, ...]) -> list[float]:
        known = [n for n in range(hand.players) if street == 7 or n not in record.unordered]
        seen = up_to(cards_seen(hand, [played.seat] * (played.seat in known)), street)
        cards = seen if is_own else up_to(cards_seen(hand, known), street)
        if not is_own and (cards == seen).all():
            return equities(street, True, seats)
        return list(shares(cards[None], seats, 0)[0])

    def percentages(is_own: bool) -> dict[int, int]:
        if is_own and played.seat not in live:
            return {}
        found = pot_shares(rewound(hand, move), partial(equities, street, is_own))
        return {seat: round(100 * share) for seat, share in found.items()}

    for event in hand.events:
        chips = -event.amount if event.kind in _FROM_THE_POT else event.amount
        pot += chips
        if event.seat is not None and chips:
            stacks[event.seat] -= chips
            changed.add(event.seat)
        is_deal = event.kind in ("deal", "community")
        if event.kind == "ante" or (is_deal and event.street == street):
            continue
        street = event.street
        step: dict[str, Any] = {"street": street, "pot": money(pot)}
        step["stacks"] = {seat: money(stacks[seat]) for seat in sorted(changed)}
        changed.clear()
        if is_deal:
            step |= {"kind": "deal", "text": f"{STREET_NAMES[street].capitalize()} street"}
        else:
            text = describe(event, hand, record.names, money)
            step |= {"kind": event.kind, "text": text, "seat": event.seat}
            step["label"] = _label(event, money(event.total or event.amount))
        if (is_deal or event.action is not None) and len(live) > 1:
            step["equities"] = [percentages(is_own=True), percentages(is_own=False)]
        if event.action is not None:
            if move in grades:
                price = rewound(hand, move).view(played.seat).to_call
                is_call = price and "call" in grades[move].values
                step["grade"] = _grade(grades[move]) | {"price": money(price) if is_call else None}
            move += 1
        if event.kind == "fold" and event.seat is not None:
            live.remove(event.seat)
        yield step


def _text(card: Card | None) -> str | None:
    return None if card is None else str(card)


def _label(event: Event, amount: str) -> str:
    word = "all-in" if event.all_in else event.half or event.kind.replace("_", "-")
    return f"{word} {amount}" if event.amount else word


def _grade(grade: Grade) -> dict[str, Any]:
    """`sound` has the actions that would have been no mistake."""
    best = grade.values[grade.best]
    losses = {action: best - value for action, value in grade.values.items()}
    return {
        "move": grade.move,
        "kind": grade.kind,
        "action": grade.action,
        "best": grade.best,
        "values": {action: round(value, 2) for action, value in grade.values.items()},
        "loss": grade.loss,
        "stderr": round(grade.stderr, 2),
        "mistake": grade.is_mistake,
        "method": grade.method,
        "sound": [
            each for each, loss in losses.items() if not replace(grade, loss=loss).is_mistake
        ],
        "reasons": grade.reasons,
        "ranges": {
            seat: {kind: round(share, 3) for kind, share in kinds.items()}
            for seat, kinds in grade.ranges.items()
        },
    }
