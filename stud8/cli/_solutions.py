"""How `stud8 solve` prints a solution."""

from collections.abc import Mapping
from itertools import accumulate, pairwise

from rich.table import Table
from rich.text import Text

from stud8.cli._output import coloured, console, results_table
from stud8.engine.internal import decision
from stud8.engine.results import STREET_NAMES
from stud8.history.money import money_of
from stud8.rules.config import Action
from stud8.solver.report import Shown, merged
from stud8.solver.solution import Kind, Solution
from stud8.table.narration import plain
from stud8.table.spots import Spot

_BAR_WIDTH = 14
_NARROWEST = 72
_BLOCKS, _PLAIN_BLOCKS, _COLOURS = "░▒█", ".=#", ("blue", "green", "red")  # by action
_RAREST_KIND = 0.005  # rarer ones share a row


def print_tables(spot: Spot, solution: Solution, shown: list[Shown]) -> None:
    screen, hand, money = console(), spot.hand, money_of(spot.currency)
    screen.width = max(screen.width, _NARROWEST)
    blocks = _PLAIN_BLOCKS if screen.options.ascii_only else _BLOCKS
    street = STREET_NAMES[hand.street].capitalize()
    screen.print(f"{street} street, pot {money(hand.pot)}, solved to {solution.gap:.2%} of the pot")
    players = results_table("Player", "Board", "Expected net", "Big bets")
    for seat in hand.live:
        value = solution.values[seat]
        figures = money(round(value)), f"{value / hand.rules.big_bet:+z.2f}"
        players.add_row(plain(spot.names[seat]), coloured(hand.boards[seat]), *figures)
    screen.print("", players)
    for each in shown:
        screen.print()
        screen.print(_heading(spot, each), style="bold")
        if each.summary.kinds:
            screen.print(_table(each, blocks))


def _heading(spot: Spot, shown: Shown) -> str:
    summary, name = shown.summary, plain(spot.names[shown.summary.seat])
    heading = f"{name} to act"
    if summary.street > spot.hand.street:
        heading += " on seventh street"
    if shown.line:
        often = f"{summary.frequency:.1%} of the time" if summary.kinds else "never"
        heading += f" after {', '.join(spot.words(shown.line))} ({often})"
    played = spot.played()
    if len(played) > len(shown.line) and played[: len(shown.line)] == shown.line:
        heading += f". Played: {decision(shown.hand, played[len(shown.line)])}"
    return heading


def _table(shown: Shown, blocks: str) -> Table:
    hand, kinds = shown.hand, shown.summary.kinds
    actions = [
        Text.assemble((blocks[action], _COLOURS[action]), decision(hand, action).capitalize())
        for action in hand.legal_actions
    ]
    table = results_table("Hand", "Share", "")
    for heading in (*actions, Text("Net")):
        table.add_column(heading, justify="right", no_wrap=True)

    def add(label: str | Text, share: str, kind: Kind) -> None:
        mix, net = kind.probabilities, f"{kind.value / hand.rules.big_bet:+z.2f}"
        table.add_row(label, share, _bar(mix, blocks), *(f"{p:.0%}" for p in mix.values()), net)

    rare = [kind for kind in kinds if kind.share < _RAREST_KIND]
    rows = [kind for kind in kinds if kind.share >= _RAREST_KIND or len(rare) == 1]
    for kind in rows + ([merged("rarer kinds", rare)] if len(rare) > 1 else []):
        add(kind.name, f"{kind.share:.1%}", kind)
    table.add_section()
    add("all", "", merged("all", kinds))
    for kind in shown.singles:
        add(coloured(kind.example), "", kind)
        nets = (f"{value / hand.rules.big_bet:+z.2f}" for value in kind.action_values.values())
        table.add_row("  net of each action", "", "", *nets, style="dim")
    return table


def _bar(mix: Mapping[Action, float], blocks: str) -> Text:
    edges = [round(_BAR_WIDTH * edge) for edge in accumulate(mix.values(), initial=0.0)]
    return Text.assemble(
        *(
            (blocks[action] * (end - start), _COLOURS[action])
            for action, (start, end) in zip(mix, pairwise(edges), strict=True)
        )
    )
