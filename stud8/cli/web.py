import threading
import webbrowser
from contextlib import suppress

import click

from stud8.cli._guards import stoppable
from stud8.cli._options import rules_options, seed_option
from stud8.extras import needing
from stud8.play.saving import DEFAULT_FILE, HandLog
from stud8.policy.loading import loaded
from stud8.rules.config import Rules
from stud8.table.cash_game import Table


@click.command("web")
@click.argument("histories", nargs=-1, type=click.Path(exists=True))
@click.option("--bot", "bots", metavar="BOT", multiple=True, help="Offer it too, as for play.")
@click.option("--host", default="127.0.0.1", show_default=True, help="0.0.0.0 lets friends in.")
@click.option("--port", type=click.IntRange(0, 65535), help="[default: 8778, or any that is free]")
@click.option("--name", default="Hero", show_default=True, help="Your name at the table.")
@click.option("--save", metavar="FILE", help=f"Add your hands to it.  [default: {DEFAULT_FILE}]")
@click.option("--no-save", is_flag=True, help="Save nothing.")
@click.option("--no-browser", is_flag=True, help="Only print the link.")
@rules_options
@seed_option
def command(
    histories: tuple[str, ...],
    bots: tuple[str, ...],
    host: str,
    port: int | None,
    name: str,
    save: str | None,
    no_save: bool,
    no_browser: bool,
    rules: Rules,
    seed: int | None,
) -> None:
    """Open a card room in the browser: play friends and bots, and study any spot.

    Any HISTORIES open as a review. It is for play chips only.

    \b
    Example: stud8 web HandHistory/
    """
    for library in ("starlette", "uvicorn", "websockets"):
        with needing(library, "stud8 web", 'run: pip install "stud8[web]"'):
            __import__(library)
    from stud8.web.house import House
    from stud8.web.server import Server

    if save is not None and no_save:
        raise click.UsageError("choose --save or --no-save, not both")
    file = None if no_save else DEFAULT_FILE if save is None else save
    # Bad options fail here, and not in the browser.
    Table(seed=seed)
    if file is not None:
        HandLog().save_to(file)
    house = House(histories, rules=rules, name=name, save=file, seed=seed)
    if bots:
        with loaded(bots):
            house.offer(bots)
    server = Server(house, host, port)
    page = "/study" if histories else "/"
    link = server.link.replace("/?", f"{page}?")
    click.echo(f"The card room is open, for play chips only. Ctrl-C closes it.\n\n    {link}\n")
    click.echo("Keep this link to yourself. Invite friends from the table.")
    if not no_browser:  # a browser in the terminal would never return
        once = server.link_for_once(page)
        threading.Thread(target=webbrowser.open, args=[once], daemon=True).start()
    with suppress(KeyboardInterrupt), stoppable():
        server.serve_forever()
