"""Values and best responses over every pair of hands, with the chips that real `Hand`s pay."""

from itertools import combinations

import numpy as np
from support import dealt, play

from stud8 import Action, Card, Hand, card_mask, high_value, low_value


def unseen(spot):
    shown = {card for board in spot.boards for card in board} | {spot.community}
    return [Card(card) for card in range(52) if card not in shown]


def small_ranges(spot, rng, size, among=12):
    """Random weights on hands from so few cards that they often block each other."""
    cards = rng.sample(unseen(spot), among)
    hands = list(combinations(cards, 2 if spot.street == 6 or spot.community else 3))
    return {
        seat: {hand: rng.uniform(0.1, 1) for hand in rng.sample(hands, size)} for seat in spot.live
    }


def with_down_cards(spot, downs):
    """The same play, in a hand where the live seats hold these."""
    cards = [[None, None, *board] for board in spot.boards]
    for seat, down in downs.items():
        cards[seat] = [*down[:2], *spot.boards[seat], *down[2:]]
    hand = Hand(spot.rules, spot.starting_stacks, cards=cards, community=spot.community, seed=0)
    return after(hand, spot.actions)


def after(hand, line):
    hand = hand.copy()
    for action in line:
        hand.act(action)
    return hand


def checked_to(street, *cards, **options):
    """A pot of 100 at 10/20, between two low boards unless the test says otherwise."""
    cards = cards or ("?? ?? 4d 5c 7h Kd", "?? ?? 2s 6s 6h 8c")
    return play(dealt(*cards, **{"ante": 47} | options), "cc" * (street - 3))


class PlainGame:
    """Each player remembers which of his cards came last. Matrices are [first seat][second]."""

    def __init__(self, spot, ranges, solution):
        self.spot, self.solution, self.seats = spot, solution, spot.live
        rivers = [(card,) for card in unseen(spot)] if spot.street == 6 else [()]
        self.hands = {
            seat: [
                (*down, *river)
                for down in ranges[seat]
                for river in rivers
                if not {*river} & {*down}
            ]
            for seat in self.seats
        }
        known = len(next(iter(ranges[self.seats[0]])))
        weights, masks, highs, lows = [], [], [], []
        for seat, hands in self.hands.items():
            board = card_mask([*spot.boards[seat], *filter(None, [spot.community])])
            weights.append([ranges[seat][hand[:known]] for hand in hands])
            masks.append([card_mask(hand) for hand in hands])
            highs.append([high_value(mask | board) for mask in masks[-1]])
            lows.append([low_value(mask | board) for mask in masks[-1]])
        self.deals = np.outer(*weights) * (np.bitwise_and.outer(*masks) == 0)
        self.deals = self.deals / self.deals.sum()
        self.results = 6 * np.sign(np.subtract.outer(*highs)) + 2 * np.sign(
            np.subtract.outer(*lows)
        )
        self.results += np.add.outer(*lows) > 0
        self.examples = {}  # the chips depend only on the result, so one deal of each will do
        for result in np.unique(self.results[self.deals > 0]):
            pair = np.argwhere((self.results == result) & (self.deals > 0))[0]
            downs = {seat: self.hands[seat][i] for seat, i in zip(self.seats, pair, strict=True)}
            self.examples[result] = with_down_cards(spot, downs)
        self.remembered = {}

    def hand(self, line):
        return after(next(iter(self.examples.values())), line)

    def downs(self, line):
        hand = self.hand(line)
        return [down[: hand.street - 4] for down in self.hands[hand.actor]]

    def mixes(self, line):
        if line not in self.remembered:
            downs = self.downs(line)
            found = {down: self.solution.probabilities(down, line) for down in set(downs)}
            self.remembered[line] = {
                action: np.array([found[down][action] for down in downs])
                for action in self.hand(line).legal_actions
            }
        return self.remembered[line]

    def along(self, seat, vector):
        return vector[:, None] if seat == self.seats[0] else vector[None, :]

    def by_hand(self, seat, matrix):
        return matrix.sum(axis=int(seat == self.seats[0]))

    def pooled(self, line, vector):
        """Sums over the hands that the actor can't tell apart yet."""
        _, kinds = np.unique([card_mask(down) for down in self.downs(line)], return_inverse=True)
        return np.bincount(kinds, vector)[kinds]

    def walk(self, seat, line, deals, responds):
        """What each of a seat's hands wins, times the chance of the deals that come to the line."""
        hand = self.hand(line)
        if hand.is_over:
            chips = np.zeros(18)
            for result, example in self.examples.items():
                chips[result] = after(example, line).payoffs[seat]
            return self.by_hand(seat, deals * chips[self.results])
        mixes = self.mixes(line)
        if hand.actor != seat:
            return sum(
                self.walk(seat, (*line, action), deals * self.along(hand.actor, mix), responds)
                for action, mix in mixes.items()
            )
        values = [self.walk(seat, (*line, action), deals, responds) for action in mixes]
        if responds(line):
            return np.choose(
                np.argmax([self.pooled(line, each) for each in values], axis=0), values
            )
        return sum(mix * each for mix, each in zip(mixes.values(), values, strict=True))

    def value(self, seat, responds=lambda line: False):
        return self.walk(seat, (), self.deals, responds).sum()

    def gap(self, responds=lambda line: True):
        gains = [self.value(seat, responds) - self.value(seat) for seat in self.seats]
        return np.mean(gains) / self.spot.pot

    def deals_at(self, line, seats):
        """The chance of each deal, and that these seats play the line with it."""
        deals = self.deals
        for length, action in enumerate(line):
            if (actor := self.hand(line[:length]).actor) in seats:
                deals = deals * self.along(actor, self.mixes(line[:length])[action])
        return deals

    def action_values(self, line):
        """By down cards, for the hands that can meet the line."""
        seat = self.hand(line).actor
        deals = self.deals_at(line, {*self.seats} - {seat})
        chances = self.pooled(line, self.by_hand(seat, deals))
        values = {
            action: self.pooled(line, self.walk(seat, (*line, action), deals, lambda line: False))
            for action in self.mixes(line)
        }
        return {
            down: {action: each[i] / chances[i] for action, each in values.items()}
            for i, down in enumerate(self.downs(line))
            if chances[i] > 1e-9 * chances.max()
        }

    def lines(self, line=()):
        if not (hand := self.hand(line)).is_over:
            yield line
            for action in hand.legal_actions:
                yield from self.lines((*line, Action(action)))
