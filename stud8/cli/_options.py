"""Options that several commands share."""

import re
from decimal import Decimal

import click

from stud8.arguments import brief


class Count(click.ParamType):
    """A whole number as people type it: 10000, 10_000, 10,000, 1e4, 10k or 2.5M."""

    name = "count"
    _FORM = re.compile(r"(\d{1,3}(?:,\d{3})+|\d[\d_]*(?:\.\d+)?(?:e\d\d?)?)([kmb]?)", re.I | re.A)

    def convert(
        self, value: object, param: click.Parameter | None, ctx: click.Context | None
    ) -> int:
        if match := self._FORM.fullmatch(str(value).strip()):
            thousands = ("", "k", "m", "b").index(match[2].lower())
            number = Decimal(re.sub("[,_]", "", match[1])) * 1000**thousands
            if number == int(number):
                return int(number)
        self.fail(f"{brief(value)} is not a whole number, such as 10_000 or 1e6", param, ctx)


seed_option = click.option("--seed", type=int, help="Repeats a run.  [default: fresh entropy]")
threads_option = click.option("--threads", type=int, help="[default: one for each core]")
