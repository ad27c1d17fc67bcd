"""Fills in the templates. Everything that goes into a page is escaped."""

from pathlib import Path

from jinja2 import Environment, PackageLoader, StrictUndefined

from stud8.cards.text import RANKS, SUIT_SYMBOLS, SUITS
from stud8.files import replacing
from stud8.table.narration import plain

_TEMPLATES = Environment(
    loader=PackageLoader(__package__),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_TEMPLATES.policies["json.dumps_kwargs"] = {"separators": (",", ":"), "allow_nan": False}
_TEMPLATES.globals.update(RANKS=RANKS, SUITS=SUITS, SUIT_SYMBOLS=SUIT_SYMBOLS)
_TEMPLATES.filters.update(plain=plain, count="{:,}".format, percent="{:.0%}".format)


def write_page(path: Path, template: str, /, **context: object) -> None:
    with replacing(path) as file:
        for text in _TEMPLATES.get_template(template).generate(context):
            file.write(text.encode())
