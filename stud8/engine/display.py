"""A hand as a table of plain text."""

from collections.abc import Sequence

from stud8.cards.text import format_cards
from stud8.engine.base import HandBase
from stud8.engine.internal import dealt_cards, stacks_behind
from stud8.engine.results import STREET_NAMES


def table(hand: HandBase, labels: Sequence[str] = ()) -> str:
    """One line for each seat, with down cards in brackets. On screen, seats count from 1."""
    events = hand.events
    settled = any(event.kind == "win" for event in events)
    stacks = hand.stacks if settled else stacks_behind(hand)
    notes = {seat: "" if stacks[seat] or hand.is_over else "all-in" for seat in hand.live}
    for held in hand.showdown:
        words = f"{held.high}; {held.low or 'no low'}" if held.high else "unknown"
        notes[held.seat] = words if held.shown or not settled else f"mucked ({words})"
    if hand.actor is not None:
        notes[hand.actor] = "to act"

    rows = [("Seat", "Cards", "Stack", "Net" if settled else "Bet", "")]
    for seat, cards in enumerate(dealt_cards(hand)):
        text = f"[{format_cards(cards[:2])}] {format_cards(cards[2:6])}"
        text += f" [{format_cards(cards[6:])}]" if cards[6:] else ""
        chips = f"{hand.payoffs[seat]:+,}" if settled else f"{hand.bets[seat]:,}"
        label = labels[seat] if labels else str(seat + 1)
        rows.append((label, text, f"{stacks[seat]:,}", chips, notes.get(seat, "folded")))
    widths = [max(len(row[column]) for row in rows) for column in range(4)]
    layout = "{{:{}{}}}  {{:<{}}}  {{:>{}}}  {{:>{}}}  {{}}".format("<" if labels else ">", *widths)

    title = f"{STREET_NAMES[hand.street].capitalize()} street, pot {hand.pot:,}"
    title += f", community card {hand.community}" if hand.community else ""
    title += ", hand over" if hand.is_over else ""
    return "\n".join([title, *(layout.format(*row).rstrip() for row in rows)])
