"""The option that saves a web page."""

from pathlib import Path

import click

from stud8.arguments import brief


def _checked(ctx: click.Context, param: click.Parameter, path: Path | None) -> Path | None:
    """Before the work rather than after it. A slip of the hand must not replace a history."""
    if path and path.suffix.lower() not in (".html", ".htm"):
        raise click.BadParameter(f"{brief(str(path))} must end in .html")
    if path and not path.parent.is_dir():
        raise click.BadParameter(f"there is no folder {brief(str(path.parent))}")
    return path


page_option = click.option(
    "-o",
    "--output",
    "page",
    type=click.Path(dir_okay=False, path_type=Path),
    callback=_checked,
    metavar="FILE.html",
    help="Also write it as one web page.",
)
