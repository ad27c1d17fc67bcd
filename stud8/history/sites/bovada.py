"""Bovada, and Bodog and Ignition, which share its software.

    Bovada Hand #1 TBL#2 7CARD HiLo Fixed Limit - 2012-09-19 13:11:08
    Seat+2 [ME] : Raises $0.25 to $0.50

Players go by their seats, and all their cards are dealt in the open, so those that a showdown lists
are not needed. The header has no stakes, and a tournament has no headings for the streets.
"""

from functools import partial

from stud8.history.record import Record
from stud8.history.sites import common
from stud8.history.sites.builder import Builder, House
from stud8.history.sites.site import Site, Wordings

HERO = "[ME]"

_WHY = r"(?: chip)?(?: info)?(?: ?\([a-z -]+\))?"  # such as (timeout)


def person(record: Record, name: str) -> str:
    """Whom a name stands for over many hands. Bovada's hero is one person in whatever seat."""
    return HERO if name == record.hero and record.details.get("venue") == SITE.name else name


_DEEDS: Wordings = {
    rf"ante(?:/small blind)?{_WHY} {{chips}}": Builder.ante,
    r"card dealt to a spot {cards}": Builder.deal_next,
    rf"(?:big blind/)?bring[_ ]in{_WHY} {{chips}}": Builder.bring_in,
    rf"folds?{_WHY}(?: & shows .*)?": Builder.fold,
    rf"checks?{_WHY}": Builder.call,
    rf"calls?{_WHY} {{chips}}": Builder.call,
    rf"d(?:ouble)? bets{_WHY} {{chips}}": Builder.bet_double,
    rf"(?:(?:double )?bets|raises|completes){_WHY} (?:{{added}} to )?{{chips}}": Builder.raise_to,
    r"all-in\(raise[a-z -]*\) (?:{added} to )?{chips}": partial(Builder.raise_to, all_in=True),
    rf"all-in{_WHY} {{chips}}": partial(Builder.put_in, all_in=True),
    r"return uncalled portion of bet {chips}": Builder.return_bet,
    r"showdown\b.*": Builder.show,
    r"mucks\b.*": Builder.muck,
    r"hand result(?:-(?P<pot>side pot))? {chips}": Builder.collect,
}

SITE = Site(
    name="Bovada",
    house=House(),
    header=r"(?:bovada|bodog|ignition)(?:\.[a-z]{2,3}| uk| canada|88)? hand #c?(?P<id>\d{1,30})",
    game=r"\b7card(?P<split> ?hi/?lo)?\b",
    stakes=None,
    table=r"tbl#(\d+)",
    seat=r"(?:seat +\d\d?: +)?(?P<name>seat\+(?P<number>\d\d?))(?P<hero> +\[me\])? *:? +"
    r"\(?{stack} +in +chips\)?",
    colon_before_deeds=True,
    play={
        **{rf"{{name}}(?: \[me\])? ?: {deed}": then for deed, then in _DEEDS.items()},
        common.HEADING: Builder.reach_street,
        **common.BOARD,
    },
    summary={
        r"total pot ?\({chips}\)(?P<rest>.*)": common.total,
        r"seat[+ ](?P<number>\d\d?):.*": Builder.summarise,
        **common.BOARD,
    },
)
