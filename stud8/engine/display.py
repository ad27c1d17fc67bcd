"""A hand as a table of plain text."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from stud8.cards.text import format_cards

if TYPE_CHECKING:
    from stud8.engine.base import HandBase

STREET_NAMES = {3: "third", 4: "fourth", 5: "fifth", 6: "sixth", 7: "seventh"}


def table(spot: HandBase, labels: Sequence[str] = ()) -> str:
    """One line for each seat, with down cards in brackets. On screen, seats count from 1."""
    events = spot.events
    settled = any(event.kind == "win" for event in events)
    stacks = spot.stacks if settled else spot._stacks_behind()
    notes = {seat: "" if stacks[seat] or spot.is_over else "all-in" for seat in spot.live}
    for hand in spot.showdown:
        words = f"{hand.high}; {hand.low or 'no low'}" if hand.high else "unknown"
        notes[hand.seat] = words if hand.shown else f"mucked ({words})"
    if spot.actor is not None:
        notes[spot.actor] = "to act"

    rows = [("Seat", "Cards", "Stack", "Net" if settled else "Bet", "")]
    for seat, cards in enumerate(spot._cards()):
        text = f"[{format_cards(cards[:2])}] {format_cards(cards[2:6])}"
        text += f" [{format_cards(cards[6:])}]" if cards[6:] else ""
        chips = f"{spot.payoffs[seat]:+,}" if settled else f"{spot.bets[seat]:,}"
        label = labels[seat] if labels else str(seat + 1)
        rows.append((label, text, f"{stacks[seat]:,}", chips, notes.get(seat, "folded")))
    widths = [max(len(row[column]) for row in rows) for column in range(4)]
    layout = "{{:{}{}}}  {{:<{}}}  {{:>{}}}  {{:>{}}}  {{}}".format("<" if labels else ">", *widths)

    title = f"{STREET_NAMES[spot.street].capitalize()} street, pot {spot.pot:,}"
    title += f", community card {spot.community}" if spot.community else ""
    title += ", hand over" if spot.is_over else ""
    return "\n".join([title, *(layout.format(*row).rstrip() for row in rows)])
