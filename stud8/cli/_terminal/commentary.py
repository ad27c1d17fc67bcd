"""The running commentary of `stud8 play`: a hand's events, in the order a dealer calls them."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from rich.padding import Padding
from rich.text import Text

from stud8.cli._terminal.felt import Felt
from stud8.engine.internal import dealt_cards
from stud8.engine.results import STREET_NAMES, Event
from stud8.engine.view import View
from stud8.play.hints import money
from stud8.review.results import signed
from stud8.table.cash_game import SeenHand
from stud8.table.narration import describe


def tell(
    felt: Felt, seen: SeenHand, events: Iterable[Event], *, looking_back: bool = False
) -> None:
    """The antes go without saying, and a street's cards share a line."""
    view = seen.view
    for (kind, street), group in groupby(events, lambda event: (event.kind, event.street)):
        if kind in ("deal", "community"):
            felt.say(f"{STREET_NAMES[street].capitalize()} street", "bold")
        if kind == "deal":
            felt.flow(filter(None, (_dealt(felt, seen, event) for event in group)), indent=2)
        elif kind != "ante":
            for event in group:
                if kind == "show" and view.showdown and event.seat == view.showdown[0].seat:
                    felt.say("Showdown", "bold")
                line = Padding(_line(felt, seen, event, looking_back), (0, 0, 0, 2), expand=False)
                felt.screen.print(line, width=felt.width)


def list_hands(felt: Felt, hands: Sequence[SeenHand]) -> None:
    for seen in hands:
        view = seen.view
        cards = felt.holding(dealt_cards(view)[view.seat])
        cards.align("left", 24)
        end = "showdown" if view.showdown else "uncontested"
        end = end if view.seat in view.live else "folded"
        net = signed(money, view.payoffs[view.seat])
        felt.say(Text.assemble(f"{seen.number:>4}  ", cards, f"  {end:<11} {net:>10}"))


def _dealt(felt: Felt, seen: SeenHand, event: Event) -> Text | None:
    """Other players' down cards are left out even at the end, when they may be known."""
    assert event.seat is not None
    if event.seat == seen.view.seat and event.street == 3:
        cards = felt.holding(event.cards)
    elif event.street < 7:
        cards = felt.cards(event.cards[-1:])
    elif event.seat == seen.view.seat:
        cards = Text.assemble("[", felt.cards(event.cards), "]")
    else:
        return None
    return Text.assemble(felt.name(seen.names[event.seat]), " ", cards)


def _line(felt: Felt, seen: SeenHand, event: Event, looking_back: bool) -> Text:
    view, names = seen.view, [felt.name(name) for name in seen.names]
    line = describe(event, view, names, money)
    hand = next((hand for hand in view.showdown if hand.seat == event.seat), None)
    if event.kind == "community":
        return Text.assemble("The deck is short, so everyone plays ", felt.cards(event.cards))
    if hand and (event.kind == "show" or (event.kind == "muck" and looking_back)):
        best = f": {hand.high}; {hand.low or 'no low'}"
        return Text.assemble(f"{names[hand.seat]} {event.kind}s ", felt.cards(hand.cards), best)
    if hand and event.kind == "win" and _is_first_win(view, event):
        return Text(f"{line} with {hand.low if event.half == 'low' else hand.high}")
    return Text(line)


def _is_first_win(view: View, event: Event) -> bool:
    """A winning hand is named once, however many pots it takes, and not if nobody contested it."""
    winners = (pot.low if event.half == "low" else pot.high for pot in view.pots)
    first = next(number for number, seats in enumerate(winners) if event.seat in seats)
    return event.pot == first and len(view.pots[first].seats) > 1
