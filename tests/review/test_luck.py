import numpy as np
import pytest
from sessions import session
from support import call_down

from stud8 import Hand, Rules
from stud8.review.luck import luck_of, starting_luck
from stud8.review.statistics import self_play


@pytest.mark.parametrize("bots", [["pro", "pro"], ["tight", "call", "raise", "pro"]], ids=len)
def test_luck_averages_zero_and_removing_it_narrows_the_interval(bots):
    starts, won, luck = starting_luck(self_play(len(bots), Rules())), [], []
    for number, record in enumerate(session(bots, 2500)):
        seat = record.names.index("hero")
        won.append(record.hand.payoffs[seat] / record.hand.rules.big_bet)
        luck.append(luck_of(record.hand, seat, starts, number))
    assert abs(np.mean(luck)) < 3 * np.std(luck) / len(luck) ** 0.5
    assert np.std(np.subtract(won, luck)) < 0.9 * np.std(won)


def test_catching_a_low_is_lucky_and_catching_bricks_is_not():
    def luck(own, rival):
        cards = [f"As 2d 3h {own}", f"4s 5d 6h {rival}"]
        return luck_of(call_down(Hand(Rules(), [8000] * 2, cards=cards, seed=1)), 0, None, 0)

    lows, bricks = "4c 5c 7d 8d", "Kc Qd Jh 9s"
    assert luck(bricks, lows) < 0 < luck(lows, bricks)
