"""PokerStars.

PokerStars Hand #1:  7 Card Stud Hi/Lo Limit ($2/$4 USD) - 2020/03/14 21:05:09 ET
Ann: raises $1.40 to $2
"""

from stud8.history.sites import common
from stud8.history.sites.builder import House
from stud8.history.sites.site import Site

_OUTSIDE_BRACES = r"(?![^{]*\})"  # which hold a club's name

SITE = Site(
    name="PokerStars",
    house=House(short_all_in="next_level", former_chip=5, deals_from_any_seat=True),
    header=r"pokerstars (?:[a-z]{1,12} ){0,3}(?:hand|game) #(?P<id>\d{1,30})",
    game=rf"(?:razz|7 card stud(?:(?P<split> hi/lo)| limit)){_OUTSIDE_BRACES}",
    stakes=rf"(?:\(|, ){common.STAKES}(?: ?\)| - ){_OUTSIDE_BRACES}",
    table=r"\ntable '(.+)'",
    colon_before_deeds=True,
    play=common.play(" ?: "),
    summary=common.SUMMARY,
)
