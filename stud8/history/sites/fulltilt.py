"""Full Tilt Poker.

Full Tilt Poker Game #1: Table A - $5/$10 Ante $1 - Limit Stud H/L - 18:30:00 ET - 2010/06/01
Ann completes it to $5
"""

from dataclasses import replace

from stud8.history.sites import common, pokerstars
from stud8.history.sites.builder import House
from stud8.history.sites.site import Site

SITE = Site(
    name="Full Tilt Poker",
    house=House(
        short_all_in="half_bet",
        pots="gross_pot",
        deals_from_any_seat=True,
        sorts_down_cards=True,
        lists_every_payout=False,
    ),
    header=r"full ?tilt ?poker (?:[a-z]{1,12} ){0,3}(?:hand|game) #(?P<id>\d{1,30})",
    game=r" - (?:limit|fl) (?:razz|(?:7 card )?stud(?:(?P<split> h/l| hi/lo)| hi)?)(?= - )",
    stakes=rf" - {common.STAKES}(?: ante {{ante}})? - (?!.*table )",
    table=r"(?:table|match) (.+?)(?: \([^()]*\))? - ",
    event=r" \((\d+)\), (?:table|match) ",
    play=common.play(" "),
    summary=common.SUMMARY,
)

# In its last years, Full Tilt ran on PokerStars' software and dropped "Poker" from its headers.
LATE_SITE = replace(
    pokerstars.SITE,
    name="Full Tilt",
    header=r"full ?tilt (?!poker)(?:[a-z]{1,12} ){0,3}(?:hand|game) #(?P<id>\d{1,30})",
)
