"""The tables that a strategy is trained at."""

from collections.abc import Sequence
from random import Random

from stud8.bots.builtin import CALL, RAISE, RANDOM
from stud8.engine.inputs import stacks_or_default
from stud8.policy.policy import Policy, policy_of
from stud8.rules.config import Rake, Rules
from stud8.strategy.learner import Game

# How often each size of table is dealt. Heads-up has weights of its own, and few decisions a hand.
SIZES = {2: 100, 3: 12, 4: 7, 5: 7, 6: 14, 7: 4, 8: 8}
MOST_GAMES = 4096  # tables that a run goes round


def draw_games(
    count: int, sizes: Sequence[int], rules: Rules | None, stacks: int | None, seed: int
) -> list[Game]:
    """Tables for self-play. What the caller leaves open is drawn from a spread."""
    rng = Random(seed)
    games = []
    for players in rng.choices(sizes, [SIZES[size] for size in sizes], k=count):
        house = rules or _draw_rules(rng)
        chips = stacks_or_default(stacks, players, house)
        if stacks is None and rng.random() < 0.1:
            chips = tuple(_short(rng, house) if rng.random() < 0.5 else deep for deep in chips)
        games.append(Game(house, chips, _draw_bots(rng, players), seed))
    return games


def _draw_rules(rng: Random) -> Rules:
    kind = rng.random()
    if kind < 0.75:
        return Rules.named("full-tilt" if kind < 0.63 else "open-pair")
    rake = Rake(rng.choice([2, 3, 4.5, 5, 5, 10]), rng.choice([None, 100, 300]), rng.choice([3, 4]))
    return Rules(
        ante=rng.choice([0, 10, 20, 20, 25, 30, 30, 32, 40, 40, 40, 50, 50, 60, 67, 80, 100, 120]),
        bring_in=rng.choice([20, 30, 40, 50, 50, 60, 60, 60, 67, 80, 100, 100, 120]),
        big_bet=400 if rng.random() < 0.9 else rng.choice([200, 300, 500, 600]),
        cap=4 if rng.random() < 0.8 else rng.choice([1, 2, 3, 5, 5, 8]),
        open_pair_big_bet=rng.random() < 0.25,
        rake=rake if rng.random() < 0.2 else None,
    )


def _short(rng: Random, rules: Rules) -> int:
    """From a tenth of a big bet to ten."""
    return max(1, round(rules.big_bet * 10 ** rng.triangular(-1, 1, 0.4)))


def _draw_bots(rng: Random, players: int) -> tuple[Policy | None, ...]:
    """A few tables have wild players. Without them, it would never learn to call one down."""
    if rng.random() >= (0.003 if players == 2 else 0.02):
        return (None,) * players
    wild = rng.choice([players - 1, rng.randrange(1, players)])
    kinds = rng.choice([[RAISE], [RAISE], [CALL], [RANDOM], [RAISE, CALL, RANDOM]])
    bots = [policy_of(rng.choice(kinds)) if seat < wild else None for seat in range(players)]
    return tuple(rng.sample(bots, players))
