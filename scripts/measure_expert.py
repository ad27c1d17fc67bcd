"""Measures what `expert` gains on `pro` in the same seat, against a table of some bot.

    python scripts/measure_expert.py pro --players 6 --hands 3000

Wherever its mix differs from `pro`'s, fresh rollouts value the difference, with the rivals' ranges
read from their own play and `pro` going on from there. Summed along `expert`'s hands, that is the
difference between the two win rates, with little of the luck.
"""

import argparse
import time

import stud8
from stud8.estimates import ci95

ROLLOUTS = 512


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rival")
    for name, default in ("--players", 2), ("--hands", 3000), ("--seed", 1):
        parser.add_argument(name, type=int, default=default)
    given = parser.parse_args()
    expert, pro = stud8.bots.load("expert"), stud8.strategy.load()
    gains: list[float] = []
    seconds: list[float] = []

    class Measured:
        gain = 0.0

        def __call__(self, view: stud8.View) -> object:
            start = time.process_time()
            mix = expert(view)
            seconds.append(time.process_time() - start)
            if isinstance(mix, dict) and mix != (usual := pro.probabilities(view)):
                seats = [pro if seat == view.seat else given.rival for seat in range(view.players)]
                values = stud8.bots.action_values(
                    view, policy=seats, infer=True, rollouts=ROLLOUTS, threads=1
                )
                self.gain += sum((mix[each] - usual[each]) * values[each] for each in mix)
            return mix

        def on_hand_end(self, view: stud8.View) -> None:
            gains.append(100 * self.gain / view.rules.big_bet)
            self.gain = 0.0

    rivals = [given.rival] * (given.players - 1)
    stud8.simulate([Measured(), *rivals], given.hands, seed=given.seed)
    error = ci95(sum(gains), sum(gain * gain for gain in gains), len(gains))
    print(
        f"{given.rival}, {given.players} players: {sum(gains) / len(gains):+.2f} +/- {error:.2f} "
        f"big bets per 100, at {1000 * sum(seconds) / len(gains):.1f} ms a hand "
        f"and at most {1000 * max(seconds):.0f} ms a decision"
    )


if __name__ == "__main__":
    main()
