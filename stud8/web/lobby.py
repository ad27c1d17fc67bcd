"""The form on which the host sets a table."""

from dataclasses import replace
from typing import NamedTuple

from stud8.arguments import brief
from stud8.engine.inputs import DEFAULT_DEPTH
from stud8.errors import Stud8Error
from stud8.limits import MAX_BET
from stud8.play.hints import money
from stud8.play.scenes import Data
from stud8.rules.config import RULE_SETS, Rules
from stud8.table.amounts import read_amount, read_stakes
from stud8.web.channel import Message
from stud8.web.house import House
from stud8.web.limits import MAX_NAME

_AS_GIVEN = "as on the command line"


class Setting(NamedTuple):
    rules: Rules
    name: str
    seat: int
    bots: list[str]  # their labels
    chips: int


def choices(house: House) -> Data:
    rules = house.rules
    same = [name for name in RULE_SETS if _named(name, rules.small_bet, rules.big_bet) == rules]
    return {
        "name": house.name,
        "stakes": "/".join(money(bet).lstrip("$") for bet in (rules.small_bet, rules.big_bet)),
        "rule_sets": list(dict.fromkeys([*(same or [_AS_GIVEN]), *RULE_SETS])),
        "bots": list(house.bots),
        "opponents": list(house.opponents),
    }


def chosen_table(house: House, message: Message) -> Setting:
    small, big = read_stakes(message.take("stakes", str))
    if (rule_set := message.take("rules", str)) != _AS_GIVEN:
        rules = _named(rule_set, small, big)
    else:
        given = house.rules
        ante, bring_in = (bet * small // given.small_bet for bet in (given.ante, given.bring_in))
        rules = replace(given, small_bet=small, big_bet=big, ante=ante, bring_in=max(bring_in, 1))
    labels = message.take("bots", list)
    if unknown := [each for each in labels if not isinstance(each, str) or each not in house.bots]:
        raise Stud8Error(f"{brief(unknown[0])} is not one of the bots on offer")
    text = message.take("chips", str).strip()
    chips = read_amount(text) if text else min(DEFAULT_DEPTH * big, MAX_BET)
    if not 0 < chips <= MAX_BET:  # which leaves the table room for a thousand rebuys
        raise Stud8Error(f"a stack is from {money(1)} to {money(MAX_BET)}")
    return Setting(rules, name_in(message), message.take("seat", int), labels, chips)


def name_in(message: Message) -> str:
    name = " ".join(message.take("name", str).split())
    if not (0 < len(name) <= MAX_NAME and name.isprintable()):
        raise Stud8Error(f"a name has 1 to {MAX_NAME} characters that can be printed")
    return name


def _named(rule_set: str, small: int, big: int) -> Rules:
    return Rules.named(rule_set, small, big_bet=big)
