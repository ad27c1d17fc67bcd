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
DEALER = -2  # as the actor: cards are due
DOOR = 2  # the position of a player's first up card
MILLION = 1_000_000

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
    rake_per_million: int = 0
    rake_from_street: int = 0
    rake_cap: int = 0


@dataclass
class Setup:
    """What is fixed for the hand."""

    rules: HouseRules
    players: int = 0
    starting_stacks: list[int] = _eight()


@dataclass
class Notes:
    """What only the record of a hand has: all that its cards and actions can't tell."""

    openers: list[int] = _eight(NOBODY)  # by street: who acted first
    rake: list[int] = _eight()  # by pot. If there is any, it stands in place of the rules' own
    odd_chips: list[int] = _eight()  # by seat: what another room's way with them adds to his share
    mucked: int = 0  # the seats that gave up at the showdown. Their cards still speak, if known
    forfeited: int = 0  # the seats that gave up in a room where that loses, whatever they held
    awaited: int = 0  # the seats that have neither shown nor given up yet
    shown: int = 0  # the seats that showed by choice


@dataclass
class Cards:
    deck: list[list[int]] = _seven_cards_each()  # what each seat will get, in order
    planned_community: int = UNPLANNED
    has_community: bool = False
    of: list[list[int]] = _seven_cards_each()  # so far. A community card is each live player's last
    dealt: list[int] = _eight()  # how many cards of his own each player has
    held: list[int] = _eight()  # the mask of his known cards
    boards: list[int] = _eight()  # the mask of his known up cards


@dataclass
class Move:
    street: int = 0
    seat: int = 0
    action: int = 0


@dataclass
class Betting:
    stacks: list[int] = _eight()
    bets: list[int] = _eight()  # in this round
    pot: int = 0  # this round's bets included
    level: int = 0  # the total of the last full wager
    price: int = 0  # the total to match
    bet_size: int = 0
    to_call: int = 0  # what a call costs the actor
    street: int = 0  # that is being dealt or bet, or on which the hand ended
    live: int = 0  # the seats that haven't folded
    active: int = 0  # the live seats that have chips
    pending: int = 0  # the active seats that have yet to answer
    acted: int = 0  # the seats that acted since the betting was last opened or reopened
    actor: int = NOBODY  # a seat, or DEALER between rounds, or NOBODY once the hand is over
    legal: int = 0  # the actor's legal actions
    wagers: int = 0  # full wagers in this round
    aggressor: int = NOBODY  # the last player to bet or raise, and the street where he did
    aggressor_street: int = 0
    bring_in_due: bool = False
    big_bet_open: bool = False  # an open pair allows the big bet, and nobody has made it
    move_count: int = 0
    moves: list[Move] = field(default_factory=lambda: [Move() for _ in range(384)])


@dataclass
class State:
    """Play changes only the cards and the betting, so a branch of a hand copies just those two.

    Within a round, and in a tree that has no cards, it copies the betting alone.
    """

    setup: Setup
    notes: Notes = field(default_factory=Notes)
    cards: Cards = field(default_factory=Cards)
    betting: Betting = field(default_factory=Betting)


@dataclass
class SettledPot:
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
    pots: list[SettledPot] = field(default_factory=lambda: [SettledPot() for _ in range(8)])
    rake_unpaid: int = 0  # what a recorded rake asks beyond the pots
    undecided: bool = False  # the cards that would decide some pot are unknown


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


def without_lowest(seats: int) -> int:
    return seats & seats - 1


def clockwise_from(seat: int, seats: int) -> int:
    """`seat` if it is one of `seats`, or else the next of them clockwise. There must be one."""
    return lowest(seats >> seat << seat or seats)


def count(members: int) -> int:
    return members.bit_count()


def ranks_in(mask: int) -> int:
    return (mask | mask >> 16 | mask >> 32 | mask >> 48) & 0x1FFF


def card_mask(card: int) -> int:
    """0 for an unknown card."""
    return 0 if card == UNKNOWN else 1 << 16 * (card & 3) + (card >> 2)


def high_value(mask: int) -> int:
    return mask and evaluator.high_value(mask)


def board_value(mask: int) -> int:
    """The high value of at most four cards."""
    return high_value(mask)


def low_value(mask: int) -> int:
    return mask and evaluator.low_value(mask)
