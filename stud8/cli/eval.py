import click
from rich.text import Text

from stud8.cards.ranking import High, Low, evaluate
from stud8.cli._output import coloured, console, json_option, print_json


@click.command("eval")
@click.argument("cards", nargs=-1, required=True)
@json_option
def command(cards: tuple[str, ...], as_json: bool) -> None:
    """Name the best high and low in up to seven cards.

    \b
    Example: stud8 eval Kh 8h 5c 4h 3h 2s Ah
    """
    best = evaluate(" ".join(cards))
    if as_json:
        high = _fields(best.high) | {"category": best.high.category}
        print_json({"high": high, "low": best.low and _fields(best.low)})
        return
    console().print(_line("High:", best.high), _line("Low: ", best.low), sep="\n")


def _fields(hand: High | Low) -> dict[str, object]:
    return {"name": str(hand), "value": hand.value, "cards": [str(card) for card in hand.cards]}


def _line(label: str, hand: High | Low | None) -> Text:
    if hand is None:
        return Text(f"{label} no qualifying low")
    return Text.assemble(f"{label} {hand} (", coloured(hand.cards), ")")
