"""Fills in the templates. Everything that goes into a page is escaped.

The scripts and styles beside the templates are plain files, which a server can also send as is.
"""

import re
from base64 import b64encode
from pathlib import Path

from jinja2 import Environment, PackageLoader, StrictUndefined

from stud8.cards.text import RANKS, SUIT_SYMBOLS, SUITS
from stud8.files import replacing
from stud8.table.narration import plain

_IMPORT = re.compile(r'(?<= from ")\./([\w.]+)(?=";$)', re.MULTILINE)
_FILES = PackageLoader(__package__)
_TEMPLATES = Environment(
    loader=_FILES,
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
        for text in _TEMPLATES.get_template(template).generate(context, import_map=_import_map):
            file.write(text.encode())


def _import_map(script: str) -> dict[str, dict[str, str]]:
    """A module and all that it imports, as addresses that hold their text."""
    addresses, wanted = {}, [script]
    for name in wanted:
        if name not in addresses:
            source, _, _ = _FILES.get_source(_TEMPLATES, name)
            wanted += _IMPORT.findall(source)
            # Such an address has no folder, so "./cards.js" becomes the map's "cards.js".
            text = b64encode(_IMPORT.sub(r"\1", source).encode()).decode()
            addresses[name] = f"data:text/javascript;charset=utf-8;base64,{text}"
    return {"imports": addresses}
