"""Winamax.

    Winamax Poker - CashGame - HandId: #1-2-3 - 7-Card Stud Hi/Lo fixed limit (1€/5€/10€) - 2022/...
    Ann raises 3€ to 5€

The total and the payouts are net of rake, and include a bet that nobody called. A win may take
two lines, even in the summary.
"""

from stud8.history.money import scale_of
from stud8.history.sites import common
from stud8.history.sites.amounts import chips_in, number_in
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


def _total(hand: Builder, total: str, rest: str) -> None:
    """A large one is rounded, as 6.02k is."""
    number, scale = number_in(total), scale_of(hand.said.currency)
    last_digit = int(number.as_tuple().exponent)
    rounded_to = scale * 10**last_digit if last_digit > 0 else 1
    common.total(hand, chips_in(total, scale), rest, rounded_to)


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
    play=common.play(" ", {r"{name} raises (?:{by}|-{amount}) to {chips}{all_in}": _raise}),
    summary={
        r"total pot (?P<total>{amount})(?P<rest> \| (?:no rake|rake {amount}).*)": _total,
        **{line: then for line, then in common.SUMMARY.items() if then is not common.total},
    },
)
