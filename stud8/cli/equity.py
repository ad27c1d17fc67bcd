from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

import click
from rich.progress_bar import ProgressBar
from rich.table import Table
from rich.text import Text

from stud8.arguments import brief, seed_or_entropy
from stud8.cards.text import parse_partly_known, reads_as_cards
from stud8.cli._options import Count, seed_option, threads_option
from stud8.cli._output import (
    coloured,
    console,
    json_option,
    print_json,
    progress_bar,
    results_table,
)
from stud8.engine.display import STREET_NAMES
from stud8.errors import Stud8Error
from stud8.odds.calculator import equity
from stud8.odds.ranges import plain_hand
from stud8.odds.results import EquityResult, HandEquity, decimal_places, title

_BAR_WIDTH = 30
_NARROWEST = 72  # below which a table would lose its hands and cut its figures
_OUTCOMES = {
    "Scoop": "scoop",
    "High\nwin": "high_win",
    "High\ntie": "high_tie",
    "Low\nwin": "low_win",
    "Low\ntie": "low_tie",
    "Makes\nlow": "makes_low",
    "Quartered": "quartered",
}


@click.command("equity")
@click.argument("hands", nargs=-1, required=True)
@click.option("--dead", metavar="CARDS", multiple=True, help="Cards seen and out of play.")
@click.option("--folded", type=int, default=0, help="How many cards were folded unseen.")
@click.option("--community", metavar="CARD", help="The seventh card that everyone shares.")
@click.option("--exact/--no-exact", default=None, help="[default: exact if that is quick]")
@click.option("--trials", type=Count(), help="Sample this many deals.")
@click.option("--stderr", type=float, help="Sample down to this standard error, such as 0.0005.")
@click.option("--by-street", is_flag=True, help="Show each street, from third street on.")
@seed_option
@threads_option
@json_option
def command(
    hands: tuple[str, ...], by_street: bool, seed: int | None, as_json: bool, **options: Any
) -> None:
    """Show how 2 to 8 hands stand if they all stay to the showdown.

    Each hand is one argument: up to seven cards, with ?? for any unseen, or a range. Put a range in
    single quotes, or the shell will change it.

    \b
    A range is patterns of two hole cards and a door card, then | and later cards.
      Cards     As  A  *  [2-5]  [A,K]s  and $L (A-8) $W (A-5) $B (A-J) $M (T-7)
                $Z (6-2) $N (K-9); ranks R O N and suits w x y z are variables
      Combine   , or   : and   ! but not   ( )   {no pair}   @50 half the weight

    \b
    Examples: stud8 equity As2s3s KdKhQc --dead 5h5d
              stud8 equity 'Ks Kd Qh 7c 7d' '$W$W4d|9h5c'
    """
    options["seed"] = seed_or_entropy(seed)
    with progress_bar("Dealing") as options["progress"]:
        answer = _each_street(hands, **options) if by_street else equity(hands, **options)
    if any(reads_as_cards(hand) and len(parse_partly_known(hand)) < 3 for hand in hands):
        click.echo("Note: a hand has under three cards. Is each hand in single quotes?", err=True)
    if isinstance(answer, EquityResult):
        _print_result(answer, as_json)
    else:
        _print_streets(answer, as_json)


def _each_street(
    hands: Sequence[str], community: str | None, **options: Any
) -> dict[int, EquityResult]:
    """Each street knows only the cards dealt by then."""
    for hand in hands:
        if not reads_as_cards(hand):
            raise Stud8Error(f"--by-street needs plain cards, which {brief(hand)} is not")
    dealt = [plain_hand(hand) for hand in hands]
    last = 7 if community is not None else max(3, *map(len, dealt))
    # One trial finds a fault in the later cards before any time goes on the earlier streets.
    equity(dealt, community=community, dead=options["dead"], folded=options["folded"], trials=1)
    return {
        street: equity(
            [cards[:street] for cards in dealt],
            community=community if street == 7 else None,
            **options,
        )
        for street in range(3, last + 1)
    }


def _label(row: HandEquity) -> Text:
    return coloured(parse_partly_known(row.hand)) if reads_as_cards(row.hand) else Text(row.hand)


def _print_tables(heading: str, *tables: Table) -> None:
    screen = console()
    screen.width = max(screen.width, _NARROWEST)
    screen.print(heading)
    for table in tables:
        screen.print("", table)


def _print_result(result: EquityResult, as_json: bool) -> None:
    if as_json:
        return print_json(asdict(result))
    percent = f".{decimal_places(result)}%"
    shares = results_table("Hand", "Equity", *([] if result.exact else ["+/-"]))
    shares.add_column()
    outcomes = results_table("Hand", *_OUTCOMES)
    for row in result:
        error = [] if result.exact else [f"{row.stderr:{percent}}"]
        bar = ProgressBar(1, row.equity, _BAR_WIDTH, complete_style="cyan", finished_style="cyan")
        shares.add_row(_label(row), f"{row.equity:{percent}}", *error, bar)
        outcomes.add_row(_label(row), *(f"{getattr(row, name):.2%}" for name in _OUTCOMES.values()))
    _print_tables(title(result), shares, outcomes)


def _print_streets(streets: dict[int, EquityResult], as_json: bool) -> None:
    if as_json:
        listed = [{"street": street} | asdict(result) for street, result in streets.items()]
        return print_json({"streets": listed})
    percent = f".{max(map(decimal_places, streets.values()))}%"
    table = results_table("Hand", *(STREET_NAMES[street].capitalize() for street in streets))
    for rows in zip(*streets.values(), strict=True):
        table.add_row(_label(rows[-1]), *(f"{row.equity:{percent}}" for row in rows))
    errors = [
        "exact" if result.exact else f"{max(row.stderr for row in result):{percent}}"
        for result in streets.values()
    ]
    table.add_row("+/-", *errors, style="dim")
    seed = next((f", seed {each.seed}" for each in streets.values() if not each.exact), "")
    _print_tables(f"Equity by street{seed}", table)
