"""The state of a hand, and the few primitives that the rule book stands on.

This file describes state.pxd to readers and to mypy, and lets the rule book run uncompiled. The
engine never imports it. Lists by seat have eight items. A set of seats is an int with bit `seat`
for each member, and so is a set of actions.
"""

from dataclasses import dataclass, field
from typing import Any

from stud8.cards import evaluator

FOLD, CALL, RAISE, RAISE_BIG = range(4)
DECK_SIZE = 52
UNKNOWN = 255  # a card that nobody saw, or one that isn't dealt yet
UNPLANNED = 254  # a place in the deck that the cards didn't reach
NOBODY = -1
DOOR = 2  # the position of a player's first up card

# Why an action is refused.
ALLOWED, MUST_BRING_IN, NOTHING_OWED, TOO_SHORT, CAPPED, NO_OPPONENT, NOT_REOPENED = range(7)
NO_BIG_BET, TOO_SHORT_FOR_BIG = range(7, 9)

# The highs of hands with unknown cards, below every real one.
MUCKED_UNSEEN, HELD_UNSEEN = range(2)


def _eight(value: int = 0) -> Any:
    return field(default_factory=lambda: [value] * 8)


def _seven_cards_each() -> Any:
    return field(default_factory=lambda: [[UNKNOWN] * 7 for _ in range(8)])


@dataclass
class HouseRules:
    """`Rules`, in a form that C can read."""

    ante: int
    bring_in: int
    small_bet: int
    big_bet: int
    cap: int
    open_pair_big_bet: bool
    best_board_shows_first: bool
    half_bet_is_full: bool
    open_fold: bool


@dataclass
class Record:
    """What a real hand's history says that its cards and actions can't."""

    openers: list[int] = _eight(NOBODY)  # by street: who acted first
    rake: list[int] = _eight()  # by pot
    mucked: int = 0  # the seats that gave up at the showdown
    shown: int = 0  # the seats that showed by choice


@dataclass
class Move:
    street: int = 0
    seat: int = 0
    action: int = 0


@dataclass
class State:
    # Set before the hand begins.
    rules: HouseRules
    record: Record = field(default_factory=Record)
    players: int = 0
    starting_stacks: list[int] = _eight()
    deck: list[list[int]] = _seven_cards_each()  # what each seat will get, in order
    planned_community: int = UNPLANNED

    # The cards so far.
    street: int = 0
    cards: list[list[int]] = _seven_cards_each()  # a community card is each live player's last
    dealt: list[int] = _eight()  # how many cards of his own each player has
    held: list[int] = _eight()  # the mask of his known cards
    boards: list[int] = _eight()  # the mask of his known up cards
    has_community: bool = False

    # The betting so far.
    stacks: list[int] = _eight()
    bets: list[int] = _eight()  # in this round
    pot: int = 0  # this round's bets included
    price: int = 0  # the total to match
    level: int = 0  # the total of the last full wager
    bet_size: int = 0
    to_call: int = 0  # what a call costs the actor
    live: int = 0  # the seats that haven't folded
    active: int = 0  # the live seats that have chips
    pending: int = 0  # the active seats that have yet to answer
    acted: int = 0  # the seats that acted since the betting was last opened or reopened
    actor: int = NOBODY
    legal: int = 0  # the actor's legal actions
    wagers: int = 0  # full wagers in this round
    aggressor: int = NOBODY  # the last player to bet or raise, and the street where he did
    aggressor_street: int = 0
    bring_in_due: bool = False
    big_bet_open: bool = False  # an open pair allows the big bet, and nobody has made it

    move_count: int = 0
    moves: list[Move] = field(default_factory=lambda: [Move() for _ in range(384)])


@dataclass
class Pot:
    amount: int = 0  # before rake
    rake: int = 0
    seats: int = 0  # who can win it
    high_winners: int = 0
    low_winners: int = 0
    high_shares: list[int] = _eight()  # set for the winners alone
    low_shares: list[int] = _eight()


@dataclass
class Outcome:
    paid: list[int] = _eight()  # into the pots
    returned: list[int] = _eight()
    won: list[int] = _eight()
    highs: list[int] = _eight()  # set at a showdown, for the live seats
    lows: list[int] = _eight()
    pot_count: int = 0
    pots: list[Pot] = field(default_factory=lambda: [Pot() for _ in range(8)])
    rake_unpaid: int = 0  # what the record's rake asks beyond the pots
    undecided: bool = False  # some pot lies between unknown hands


def just(seat: int) -> int:
    """The set of one seat."""
    return 1 << seat


def has(seats: int, seat: int) -> bool:
    return bool(seats >> seat & 1)


def several(seats: int) -> bool:
    """Whether there are two or more."""
    return seats.bit_count() > 1


def lowest(seats: int) -> int:
    """The lowest of some seats. There must be one."""
    return (seats & -seats).bit_length() - 1


def clockwise_from(seat: int, seats: int) -> int:
    """`seat` if it is one of `seats`, or else the next of them clockwise. There must be one."""
    return lowest(seats >> seat << seat or seats)


def count(members: int) -> int:
    return members.bit_count()


def ranks_in(mask: int) -> int:
    return (mask | mask >> 16 | mask >> 32 | mask >> 48) & 0x1FFF


def card_mask(card: int) -> int:
    return 1 << 16 * (card & 3) + (card >> 2)


def high_value(mask: int) -> int:
    return mask and evaluator.high_value(mask)


def board_value(mask: int) -> int:
    """The high value of at most four cards."""
    return high_value(mask)


def low_value(mask: int) -> int:
    return mask and evaluator.low_value(mask)
