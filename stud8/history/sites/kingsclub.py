"""KingsClub.

    #1: Limit Seven Card Stud Hi-Lo - 44/88
    Ann calls 44

A call is given as the street's total. Before 2022 each street's heading came a street late, so the
cards tell the streets. The summary has the stacks, the rake and the payouts, and no total.
"""

from stud8.history.sites import common
from stud8.history.sites.builder import Builder, House
from stud8.history.sites.site import Site


def _stack(hand: Builder, number: int, name: str, chips: int) -> None:
    if hand.summarise(number) and number in hand.numbers:
        hand.claim("stack", hand.seat(name), chips)


def _rake(hand: Builder, chips: int) -> None:
    hand.said.rake = [chips]


SITE = Site(
    name="KingsClub",
    house=House(total=None, has_cents=True, hides_last_cards=True),
    header=r"#(?P<id>\d{1,30}):(?= (?:(?:fixed|no|pot|mixed)[-\x20])?limit\b| ?$)",
    names_itself=False,
    game=r"limit (?:razz|(?:seven|7) card stud(?P<split> hi[-/ ]low?(?! regular))?)",
    stakes=rf" [-\u2013] {common.STAKES}",
    table=r"\ntable '(.+)'",
    play=common.play(
        " ",
        {
            r"{name}: posts (?:the )?ante {chips}{all_in}": Builder.ante,
            r"dealt to {name}: {cards}": Builder.deal_next,
            r"{name} calls {chips}{all_in}": Builder.call_to,
            common.HEADING: Builder.reach_street,
        },
    ),
    summary={
        r"seat (?P<number>\d\d?): {name} \({chips}\)(?: [+-]?{amount})?": _stack,
        r"rake {chips}": _rake,
        r"{name} (?:wins|splits|ties for) (?P<pot>[a-z ]*pot(?: #?\d)?)[a-z ]* \({chips}\).*": (
            Builder.collect
        ),
        r"{name} (?:wins|splits) \({chips}\) from (?P<pot>[a-z ]*pot(?: #?\d)?).*": Builder.collect,
        **common.BOARD,
    },
)
