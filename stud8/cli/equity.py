from collections.abc import Sequence
from dataclasses import asdict, replace
from typing import Any

import click
from rich.progress_bar import ProgressBar
from rich.table import Table
from rich.text import Text

from stud8.arguments import seed_or_entropy
from stud8.cards.text import DECK, RANKS, SUIT_SYMBOLS, Card, format_cards, parse_partly_known
from stud8.cli._options import Count, seed_option, threads_option
from stud8.cli._output import (
    coloured,
    console,
    json_option,
    print_json,
    progress_bar,
    results_table,
)
from stud8.engine.results import STREET_NAMES
from stud8.odds.calculator import equity, equity_by_street
from stud8.odds.results import (
    EquityResult,
    HandEquity,
    MadeHands,
    decimal_places,
    lows_in_brief,
    title,
)
from stud8.ranges.plain import is_one_hand, plain_hand
from stud8.ranges.range import Range, places_of, split_at_versus
from stud8.ranges.starting_hands import RIVALS, TRIALS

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
@click.argument("hands", nargs=-1)
@click.option("--dead", metavar="CARDS", multiple=True, help="Cards seen and out of play.")
@click.option("--folded", type=int, default=0, help="How many cards were folded unseen.")
@click.option("--community", metavar="CARD", help="The seventh card that everyone shares.")
@click.option("--exact/--no-exact", default=None, help="[default: exact if that is quick]")
@click.option("--trials", type=Count(), help="Sample this many deals.")
@click.option("--stderr", type=float, help="Sample down to this standard error, such as 0.0005.")
@click.option("--by-street", is_flag=True, help="Show each street, from third street on.")
@click.option("--made", is_flag=True, help="Add the chance of each kind of high and low.")
@click.option("--next-card", is_flag=True, help="Add the first hand's equity after each next card.")
@click.option("--ranking", is_flag=True, help="Rank all starting hands, or those given.")
@seed_option
@threads_option
@json_option
def command(
    hands: tuple[str, ...],
    by_street: bool,
    ranking: bool,
    seed: int | None,
    as_json: bool,
    **options: Any,
) -> None:
    """Show how up to 8 hands stand if they all stay to the showdown, or what one hand can make.

    A hand is three to seven cards, with ?? for any unseen, or a range. Give each as one argument,
    or put vs between them. Put a range in quotes: double in cmd, and elsewhere single if it has
    a $ or a !.

    \b
    A range is patterns of two hole cards, a door card and any later cards.
      Patterns  A23  A-2-3  (A2)34  (xx)K  Ax2x3x (suited)  and 20% (the best fifth)
      Cards     As  A  *  [2-5]  [T+]  [8-]  [A,K]s  and $L (A-8) $W (A-5) $B (A-J)
                $M (T-7) $Z (6-2) $N (K-9); R O N and w x y z are variables
      Combine   , or   : and   ! but not   ( )   {no pair}   @50 half the weight
                | and then later cards for the whole range

    \b
    Examples: stud8 equity As2s3s KdKhQc --dead 5h5d
              stud8 equity A-2-3 vs K-K-Q
              stud8 equity "Ks Kd Qh 7c 7d" "[5-][5-]4d|9h5c"
              stud8 equity As2s3s4d "(xx)K9" --next-card
              stud8 equity --ranking 1%
    """
    hands = tuple(split_at_versus(hands))
    if ranking:
        if by_street or seed is not None or any(options.values()):
            raise click.UsageError("--ranking takes only hands and --json.")
        return _print_ranking(hands, as_json)
    if not hands:
        raise click.UsageError("Give at least one hand, such as As2s3s.")
    for cards in map(plain_hand, filter(is_one_hand, hands)):
        if len(cards) < 3 and None not in cards:  # as when the shell has cut a hand up
            whole = format_cards([*cards, None, None, None][:3])
            raise click.UsageError(
                f"A hand starts with three cards, and {format_cards(cards)!r} has {len(cards)}. "
                f'Put each hand in quotes, or write "{whole}" if the rest are unseen.'
            )
    if by_street and (len(hands) == 1 or options["made"] or options["next_card"]):
        raise click.UsageError(
            "--by-street compares two or more hands, without --made or --next-card."
        )
    options["seed"] = seed_or_entropy(seed)
    with progress_bar("Dealing") as options["progress"]:
        answer = equity_by_street(hands, **options) if by_street else equity(hands, **options)
    if isinstance(answer, EquityResult):
        _print_result(answer, as_json)
    else:
        _print_streets(answer, as_json)


def _label(row: HandEquity) -> Text:
    return coloured(parse_partly_known(row.hand)) if is_one_hand(row.hand) else Text(row.hand)


def _print_tables(heading: str, *tables: Table) -> None:
    screen = console()
    screen.width = max(screen.width, _NARROWEST)
    screen.print(heading)
    for table in tables:
        screen.print("", table)


def _fields(result: EquityResult) -> dict[str, object]:
    """For JSON, without the parts that weren't asked for."""
    fields = asdict(replace(result, next_card=None))
    if result.next_card is not None:
        fields["next_card"] = {str(card): _fields(each) for card, each in result.next_card.items()}
    return {name: value for name, value in fields.items() if value is not None or name == "seed"}


def _print_result(result: EquityResult, as_json: bool) -> None:
    if as_json:
        return print_json(_fields(result))
    if len(result) == 1 and result.made:
        return _print_tables(title(result), _made_table(result, result.made))
    percent = f".{decimal_places(result)}%"
    shares = results_table("Hand", "Equity", *([] if result.exact else ["+/-"]))
    shares.add_column()
    outcomes = results_table("Hand", *_OUTCOMES)
    for row in result:
        error = [] if result.exact else [f"{row.stderr:{percent}}"]
        bar = ProgressBar(1, row.equity, _BAR_WIDTH, complete_style="cyan", finished_style="cyan")
        shares.add_row(_label(row), f"{row.equity:{percent}}", *error, bar)
        outcomes.add_row(_label(row), *(f"{getattr(row, name):.2%}" for name in _OUTCOMES.values()))
    made = [_made_table(result, result.made)] if result.made else []
    after = [_next_card_table(result, result.next_card)] if result.next_card else []
    _print_tables(title(result), shares, outcomes, *made, *after)


def _made_table(result: EquityResult, made: Sequence[MadeHands]) -> Table:
    table = results_table("Makes")
    table.columns[0].no_wrap = True
    for row in result:
        table.add_column(_label(row), justify="right", overflow="fold")
    for columns in ([each.highs for each in made], [lows_in_brief(each) for each in made]):
        for name in columns[0]:
            table.add_row(name, *(f"{each[name]:.2%}" if each[name] else "-" for each in columns))
        table.add_section()
    errors = ("exact" if each.exact else f"{0.5 / each.deals**0.5:.2%}" for each in made)
    table.add_row("+/-", *errors, style="dim")
    return table


def _next_card_table(now: EquityResult, after: dict[Card, EquityResult]) -> Table:
    table = results_table(f"Next card to {now[0].hand}", *SUIT_SYMBOLS[::-1])
    for rank in reversed(range(len(RANKS))):
        cells = [Text("-")] * len(SUIT_SYMBOLS)
        for card in after.keys() & DECK[4 * rank : 4 * rank + 4]:
            share = after[card][0].equity
            cells[card.suit] = Text(f"{share:.2%}", "green" if share > now[0].equity else "")
        table.add_row(RANKS[rank], *reversed(cells))
    worst = max(each[0].stderr for each in after.values())
    table.add_row("+/-", f"{worst:.2%}" if worst else "exact", style="dim")
    return table


def _print_ranking(hands: Sequence[str], as_json: bool) -> None:
    rows = places_of([*map(Range, hands)])
    if as_json:
        listed = [
            {"place": place} | asdict(hand) | {"cards": [*map(str, hand.cards)]}
            for place, hand in rows
        ]
        return print_json({"ranking": listed})
    table = results_table("Hand", "Place", "Combinations", "Equity", "Top")
    for place, hand in rows:
        figures = f"{place:,}", str(hand.combinations), f"{hand.equity:.1%}", f"{hand.top:.2%}"
        table.add_row(coloured(hand.cards), *figures)
    _print_tables(
        f"Starting hands by equity against {RIVALS} random hands, over {TRIALS:,} trials", table
    )


def _print_streets(streets: dict[int, EquityResult], as_json: bool) -> None:
    if as_json:
        listed = [{"street": street} | _fields(result) for street, result in streets.items()]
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
