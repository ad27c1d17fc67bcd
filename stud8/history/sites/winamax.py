"""Winamax.

    Winamax Poker - CashGame - HandId: #1-2-3 - 7-Card Stud Hi/Lo fixed limit (1€/5€/10€) - 2022/...
    Ann raises 3€ to 5€

The total and the payouts are net of rake, and include a bet that nobody called.
"""

from stud8.history.sites import common
from stud8.history.sites.builder import Builder, House
from stud8.history.sites.site import Site


def _raise(
    hand: Builder, name: str, chips: int, by: int | None = None, all_in: bool = False
) -> None:
    """Older files overlook the bring-in, and so complete with "raises 5€ to 5€".

    There the total of the bring-in's poster leaves it out, and the first amount may be negative.
    """
    turns = hand.said.turns
    bring_in = turns[0] if hand.street == 3 and turns and turns[0].verb == "bring_in" else None
    completion = next((turn for turn in turns if turn.verb == "raise"), None)
    if bring_in and (completion.by is None if completion else by == chips):
        by = None
        chips += (bring_in.chips or 0) if bring_in.seat == hand.seat(name) else 0
    hand.raise_to(name, chips, all_in, by)


SITE = Site(
    name="Winamax",
    house=House(
        payout="won_and_returned", total="net_total_and_returned", summarises_every_seat=False
    ),
    header=r"winamax poker - (?:.{0,300}?handid: #(?P<id>[\d-]{1,60}))?",
    game=r"#[\d-]+ - (?:razz|7[- ]card stud(?P<split> hi/lo)?) (?:fixed )?limit",
    stakes=rf"limit \((?:{{ante}}/)?{common.STAKES}\)(?!.*handid)",
    table=r"\ntable: '(.+)'",
    event=r"\ntable: '.*\((\d+)\)#",
    play=common.play(
        " ",
        {
            r"{name} raises (?:{by}|-{amount}) to {chips}{all_in}": _raise,
        },
    ),
    summary={
        r"total pot {chips}(?P<rest> \| (?:no rake|rake {amount}).*)": common.total,
        **{line: then for line, then in common.SUMMARY.items() if then is not common.total},
    },
)
