"""Events in the game's words."""

from collections.abc import Callable, Iterator, Sequence
from typing import TypeAlias

from stud8.cards.text import format_cards
from stud8.engine.base import HandBase
from stud8.engine.results import STREET_NAMES, Event

Money: TypeAlias = Callable[[int], str]

_WORDS = {
    "ante": "{name} antes {amount}",
    "deal": "{name} is dealt {cards}",
    "community": "The community card is {cards}",
    "bring_in": "{name} brings in for {amount}",
    "fold": "{name} folds",
    "check": "{name} checks",
    "call": "{name} calls {amount}",
    "complete": "{name} completes to {total}",
    "bet": "{name} bets {total}",
    "raise": "{name} raises to {total}",
    "return": "{name} takes back {amount} uncalled",
    "show": "{name} shows {cards}",
    "muck": "{name} mucks",
    "rake": "The house rakes {amount} from {pot}",
    "win": "{name} wins {amount} from {half}{pot}",
}


def plain(text: str) -> str:
    """Someone's text with its control characters spelled out, so that a terminal obeys none."""
    return "".join(c if c.isprintable() else c.encode("unicode_escape").decode() for c in text)


def money_in(symbol: str, scale: int = 100) -> Money:
    """Writes amounts as $2, $0.50 or $0.005, where so many chips make 1."""

    def money(chips: int) -> str:
        whole, part = divmod(abs(chips), scale)
        decimals = f".{str(scale + part)[1:].rstrip('0'):0<2}" if part else ""
        return f"{'-' * (chips < 0)}{symbol}{whole:,}{decimals}"

    return money


def describe(event: Event, spot: HandBase, names: Sequence[str], money: Money) -> str:
    """One of a spot's events, as a line."""
    line = _WORDS[event.kind].format(
        name="" if event.seat is None else plain(names[event.seat]),
        amount=money(event.amount),
        total=money(event.total),
        cards=format_cards(event.cards),
        half=f"the {event.half} half of " if event.half else "",
        pot="" if event.pot is None else _pot_name(event.pot, len(spot.pots)),
    )
    if event.all_in:
        return f"{line} and is all-in"
    if event.kind == "show":
        for hand in spot.showdown:
            if hand.seat == event.seat and hand.high:
                return f"{line}: {hand.high}; {hand.low or 'no low'}"
    if event.kind == "win" and not event.half and len(spot.pots[event.pot or 0].seats) > 1:
        return f"{line} (no qualifying low)"
    return line


def narrate(spot: HandBase, names: Sequence[str], money: Money) -> Iterator[str]:
    """The whole story so far, with a heading over each street and over the result."""
    heading = ""
    for event in spot.events:
        if event.kind in ("return", "show", "muck", "rake", "win"):
            section = "Showdown" if len(spot.live) > 1 else "Result"
        else:
            section = f"{STREET_NAMES[event.street].capitalize()} street"
        if section != heading:
            yield (heading := section)
        yield f"  {describe(event, spot, names, money)}"


def _pot_name(number: int, pots: int) -> str:
    if number == 0:
        return "the pot" if pots == 1 else "the main pot"
    return "the side pot" if pots == 2 else f"side pot {number}"


def situation(street: int, wagers: int) -> str:
    """A kind of decision, such as "fifth street, facing a bet". The bring-in is no wager."""
    faced = ("no bet yet", "facing a bet", "facing a raise")[min(wagers, 2)]
    return f"{STREET_NAMES[street]} street, {faced}"


def does(action: int, street: int, wagers: int) -> str:
    """What an action is called there, such as "completes"."""
    opening = ("calls", "completes") if street == 3 else ("checks", "bets")
    passive, active = ("calls", "raises") if wagers else opening
    return ("folds", passive, active, f"{active} big")[action]
