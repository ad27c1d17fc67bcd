"""The wordings that most sites share. A site's own come first, and so can overrule these."""

import re

from stud8.errors import Stud8Error
from stud8.history.money import scale_of
from stud8.history.sites.amounts import chips_in
from stud8.history.sites.builder import Builder
from stud8.history.sites.sayings import cards_in
from stud8.history.sites.site import Wordings, pattern

STAKES = r"{small} ?/ ?{big}(?: (?P<code>[a-z]{3})\b)?"
STREET = r"\*\*\* (?P<street>[3-7](?=(?:rd|th) street)|river)(?:.. street)? \*\*\*"
HEADING = rf"{STREET}(?: ?\[(?P<board>[^\]]*)\])?(?: ?[\[(].*)?"
BOARD: Wordings = {r"board:? \[(?P<board>[^\]]*)\](?!:).*": lambda hand: None}

_POT = pattern(r"(?:main|side) pot {chips}")
_NUMBERED_POT = pattern(r"(?:main pot|side pot(?:[- ]#?\d)?) {chips}")
_FEE = pattern(r"\| (?:[a-z]+ ){1,2}?\(?{chips}")
_TURNED_UP = re.compile(r" (showed|mucked) (\[[^\]]*)(\]?)", re.I)
_WON = pattern(r" (?:won|collected) \(?{chips}")


def play(after_name: str, own: Wordings | None = None) -> Wordings:
    """The lines above the summary, given what stands between a name and its deed."""
    pot = r"(?P<pot>(?:(?:the|high|low|main|side) )*pot(?:[- ]#?\d)?)"
    deeds: Wordings = {
        r"(?:antes|posts(?: the)? ante) {chips}{all_in}": Builder.ante,
        r"brings[- ]in (?:low )?(?:for )?{chips}{all_in}": Builder.bring_in,
        r"folds(?: {cards})?(?: \(.*\))?": Builder.fold,
        r"checks(?: \(.*\))?": Builder.call,
        r"calls {chips}{all_in}": Builder.call,
        r"bets {chips}{all_in}": Builder.raise_to,
        r"(?:completes|raises) (?:it |{by} )?to {chips}{all_in}": Builder.raise_to,
        r"shows {cards}.*": Builder.show,
        r"mucks(?: hand)?(?: {cards}.*)?": Builder.muck,
        rf"(?:wins|ties for) {pot} \({{chips}}\).*": Builder.collect,
    }
    usual: Wordings = {
        **{f"{{name}}{after_name}{deed}": then for deed, then in deeds.items()},
        rf"{{name}} ?:? collected {{chips}} from {pot}(?: ?\((?:hi|lo)\))?": Builder.collect,
        r"dealt to {name} {cards}": Builder.deal,
        r"uncalled bet (?:of |\(){chips}\)? returned to {name}": Builder.return_bet,
        r"ante (?:of |\(){chips}\)? returned to {name}": Builder.return_ante,
        HEADING: Builder.begin_street,
        **BOARD,
    }
    return {**own, **usual, **own} if own else usual


def total(hand: Builder, chips: int, rest: str, rounded_to: int = 1) -> None:
    """The rest of the line lists the pots, if there are several, and then the house's fees."""
    pots = _NUMBERED_POT if rest.lower().count("side pot") > 1 else _POT
    fees = _amounts(hand, _FEE, rest)
    rake = sum(fees) if fees or "no rake" in rest.lower() else None
    hand.total(chips, _amounts(hand, pots, rest), rake, rounded_to)


def _fate(hand: Builder, number: int, name: str, fate: str) -> None:
    if not hand.summarise(number) or number not in hand.numbers:
        return
    if turned_up := _TURNED_UP.search(fate):
        if not turned_up[3]:
            raise Stud8Error("the hand is cut off in its summary")
        if turned_up[1].lower() == "showed":
            hand.show(name, cards_in(turned_up[2]))
        else:
            hand.turn_up(name, cards_in(turned_up[2]))
    if won := _amounts(hand, _WON, fate):
        hand.credit(name, sum(won))


def _amounts(hand: Builder, wording: re.Pattern[str], text: str) -> list[int]:
    scale = scale_of(hand.said.currency)
    return [chips_in(amount, scale) for amount in wording.findall(text)]


SUMMARY: Wordings = {
    r"total pot {chips}(?P<rest>.*)": total,
    r"seat (?P<number>\d\d?): {name}(?P<fate>(?:[ :].*)?)": _fate,
    r"seat (?P<number>\d\d?): .*": Builder.summarise,  # by now someone else may sit there
    **BOARD,
}
