"""Options that several commands share."""

import functools
import re
from collections.abc import Callable
from dataclasses import fields
from decimal import Decimal
from typing import Any, get_args

import click

from stud8.arguments import brief
from stud8.errors import Stud8Error
from stud8.rules.config import RULE_SETS, FirstToShow, Rake, Rules, ShortAllIn


def _scaled(digits: str, letter: str) -> Decimal:
    """Such as 1,500 or 1.5 with a k."""
    return Decimal(re.sub("[,_]", "", digits)).scaleb(3 * ("", "k", "m", "b").index(letter.lower()))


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
        match = self._FORM.fullmatch(str(value).strip())
        if match and (number := _scaled(*match.groups())) == int(number):
            return int(number)
        self.fail(f"{brief(value)} is not a whole number, such as 10_000 or 1e6", param, ctx)


seed_option = click.option("--seed", type=int, help="Repeats a run.  [default: fresh entropy]")
threads_option = click.option("--threads", type=int, help="[default: one for each core]")


class Amount(click.ParamType[int]):
    """Money as people type it, such as 2, 0.50, $1,000 or 250k, in cents."""

    name = "amount"
    _FORM = re.compile(
        r"[$€£]?\s*((?:\d{1,3}(?:,\d{3})+|\d{1,20}|(?=\.))(?:\.\d\d?|\.\d{3}(?=[km]))?)"
        r" ?([km]?)\s*[$€£]?",
        re.I,
    )

    def convert(
        self, value: object, param: click.Parameter | None, ctx: click.Context | None
    ) -> int:
        if isinstance(value, int):
            return value
        if (match := self._FORM.fullmatch(str(value).strip())) and match[1]:
            return int(_scaled(*match.groups()) * 100)
        self.fail(f"{brief(value)} is not an amount in whole cents, such as 2 or 0.50", param, ctx)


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


class Stakes(click.ParamType[tuple[int, int]]):
    name = "small/big"

    def convert(
        self, value: object, param: click.Parameter | None, ctx: click.Context | None
    ) -> tuple[int, int]:
        small, _, big = str(value).partition("/")
        if not small.strip() or not big.strip():
            hint = "the small and the big bet, such as 2/4 (a shell takes $2 for a variable)"
            self.fail(f"{brief(value)} is not {hint}", param, ctx)
        return Amount().convert(small, param, ctx), Amount().convert(big, param, ctx)


class Percent(click.ParamType[float]):
    name = "percent"
    _FORM = re.compile(r"(\d{1,9}(?:\.\d*)?|\.\d+)\s*%?", re.A)

    def convert(
        self, value: object, param: click.Parameter | None, ctx: click.Context | None
    ) -> float:
        if match := self._FORM.fullmatch(str(value).strip()):
            return float(match[1])
        self.fail(f"{brief(value)} is not a percentage, such as 5 or 4.5%", param, ctx)


class Words(click.Choice[str]):
    """A choice in which a hyphen and an underscore are the same."""

    def normalize_choice(self, choice: object, ctx: click.Context | None) -> str:
        return str(choice).replace("_", "-")


_RULE_OPTIONS = (
    click.option("--rules", type=Words(RULE_SETS), default=RULE_SETS[0], show_default=True),
    click.option("--stakes", type=Stakes(), default="2/4", show_default=True),
    click.option("--ante", type=Amount(), help="[default: a fifth of the small bet]"),
    click.option("--bring-in", type=Amount(), help="[default: as the rule set has it]"),
    click.option("--cap", type=int, help="Full wagers in a round.  [default: 4]"),
    click.option("--short-all-in", type=Words(get_args(ShortAllIn))),
    click.option("--first-to-show", type=Words(get_args(FirstToShow))),
    click.option("--open-pair-big-bet/--no-open-pair-big-bet", default=None),
    click.option("--open-fold/--no-open-fold", default=None),
    click.option("--rake", type=Percent(), help="The house's share of the pots.  [default: none]"),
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
