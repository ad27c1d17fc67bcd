"""The Winning network, which has Americas Cardroom (ACR), in its format since 2019.

    Hand #1 - 7Stud H/L(Fixed Limit) - $0.10/$0.20 - 2023/10/22 02:49:52 UTC
    Ann raises $0.20 to $0.30

The first amount of a raise is the chips added. The total is net of the rake and the jackpot's fee.
"""

from stud8.history.sites import common
from stud8.history.sites.builder import Builder, House
from stud8.history.sites.site import Site

SITE = Site(
    name="Winning Poker Network",
    house=House(total="net_total", lists_every_payout=False),
    header=r"(?:game )?hand #(?P<id>\d{1,30})(?= -| ?$)",
    names_itself=False,
    game=r"- (?:razz|7 ?stud(?P<split> h/l| hi/lo)?) ?\(",
    stakes=rf"(?: - |\(){common.STAKES}(?:,? ante {{ante}})?(?: ?\)| ?- )",
    table=r"\n(?:table )?'?(.+?)'? \d+-max",
    play=common.play(
        " ",
        {
            r"{name} (?:raises|caps) {added} to {chips}{all_in}": Builder.raise_to,
            r"{name} caps {chips}{all_in}": Builder.put_in,
        },
    ),
    summary=common.SUMMARY,
)
