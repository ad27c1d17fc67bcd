"""Options that several commands share."""

import functools
import re
from collections.abc import Callable
from dataclasses import fields
from decimal import Decimal
from typing import Any, TypeVar, get_args

import click

from stud8.arguments import brief
from stud8.errors import Stud8Error
from stud8.rules.config import RULE_SETS, FirstToShow, Rake, Rules, ShortAllIn
from stud8.table.amounts import read_amount, read_percent, read_stakes

T = TypeVar("T")


class Count(click.ParamType[int]):
    """A whole number as people type it: 10000, 10_000, 10,000, 1e4, 10k or 2.5M.

    250.000 is refused, as it is 250 to some and 250,000 to others.
    """

    name = "count"
    _FORM = re.compile(
        r"(\d{1,3}(?:,\d{3})+|\d[\d_]*(?:\.(?!000$)\d+)?(?:e\d\d?)?) ?([kmb]?)", re.I | re.A
    )

    def convert(
        self, value: object, param: click.Parameter | None, ctx: click.Context | None
    ) -> int:
        if match := self._FORM.fullmatch(str(value).strip()):
            thousands = ("", "k", "m", "b").index(match[2].lower())
            number = Decimal(re.sub("[,_]", "", match[1])).scaleb(3 * thousands)
            if number == int(number):
                return int(number)
        self.fail(f"{brief(value)} is not a whole number, such as 10_000 or 1e6", param, ctx)


seed_option = click.option("--seed", type=int, help="Repeats a run.  [default: fresh entropy]")
threads_option = click.option("--threads", type=int, help="[default: one for each core]")


class _Read(click.ParamType[T]):
    """Text that a function of the library reads."""

    def __init__(self, name: str, read: Callable[[str], T]) -> None:
        self.name, self.read = name, read

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> T:
        try:
            return self.read(value) if isinstance(value, str) else value
        except Stud8Error as error:
            self.fail(str(error), param, ctx)


Amount = functools.partial(_Read[int], "amount", read_amount)


def stacks_option(each: str) -> Callable[[Callable[..., None]], Callable[..., None]]:
    """Gives a command `stacks`, as the library takes them: none, one for all, or one for each."""
    return click.option(
        "--stack",
        "stacks",
        type=Amount(),
        multiple=True,
        callback=lambda ctx, param, given: given[0] if len(given) == 1 else given or None,
        help=f"Once for everyone, or once {each}.  [default: 50 big bets]",
    )


class Words(click.Choice[str]):
    """A choice in which a hyphen and an underscore are the same."""

    def normalize_choice(self, choice: object, ctx: click.Context | None) -> str:
        return str(choice).replace("_", "-")


_RULE_OPTIONS = (
    click.option("--rules", type=Words(RULE_SETS), default=RULE_SETS[0], show_default=True),
    click.option(
        "--stakes", type=_Read("small/big", read_stakes), default="2/4", show_default=True
    ),
    click.option("--ante", type=Amount(), help="[default: a fifth of the small bet]"),
    click.option("--bring-in", type=Amount(), help="[default: as the rule set has it]"),
    click.option("--cap", type=int, help="Full wagers in a round.  [default: 4]"),
    click.option("--short-all-in", type=Words(get_args(ShortAllIn))),
    click.option("--first-to-show", type=Words(get_args(FirstToShow))),
    click.option("--open-pair-big-bet/--no-open-pair-big-bet", default=None),
    click.option("--open-fold/--no-open-fold", default=None),
    click.option(
        "--rake",
        type=_Read("percent", read_percent),
        help="The house's share of the pots.  [default: none]",
    ),
    click.option("--rake-cap", type=Amount(), help="The most that it takes from a hand."),
    click.option(
        "--rake-from-street", type=click.IntRange(3, 7), help="A hand that ends sooner pays none."
    ),
)


def _rake(percent: float | None, cap: int | None, from_street: int | None) -> Rake | None:
    if percent is not None:
        return Rake(percent, cap, from_street or 3)
    if cap is not None or from_street is not None:
        raise click.UsageError("--rake-cap and --rake-from-street need --rake")
    return None


def rules_options(command: Callable[..., None]) -> Callable[..., None]:
    """Gives a command the options for the stakes, switches and rake, as one argument `rules`."""

    @functools.wraps(command)
    def with_rules(*, rules: str, stakes: tuple[int, int], **options: Any) -> None:
        terms = (options.pop(name) for name in ("rake", "rake_cap", "rake_from_street"))
        options["rake"] = _rake(*terms)
        given = {field.name: options.pop(field.name, None) for field in fields(Rules)}
        overrides = {name: value for name, value in given.items() if value is not None}
        try:
            chosen = Rules.named(rules, stakes[0], big_bet=stakes[1], **overrides)
        except Stud8Error as error:
            unit = "" if str(error).startswith("cap") else " (in cents)"
            raise Stud8Error(f"{error}{unit}") from None
        command(rules=chosen, **options)

    for option in reversed(_RULE_OPTIONS):
        option(with_rules)
    return with_rules
