"""What each of a seat's decisions cost, from what it knew then."""

from dataclasses import dataclass, field
from random import Random
from typing import Literal

from stud8.cards.text import Card
from stud8.engine.hand import Hand
from stud8.engine.internal import decision, rewound
from stud8.engine.results import STREET_NAMES, Decision
from stud8.engine.view import View
from stud8.policy import strategy
from stud8.rules.config import Action
from stud8.search.values import action_values
from stud8.solver.solving import solve
from stud8.solver.spots import obstacle

_FIRST_LOOK, _SECOND_LOOK = 192, 1024  # rollouts
_GAPS = {6: 0.02, 7: 0.005}  # by street, as a share of the pot
_ERRORS_IN_A_MISTAKE = 3  # a session has thousands of decisions, so two would often cry wolf
_LEAST_MISTAKE = 0.05  # big bets


@dataclass(frozen=True, slots=True)
class Grade:
    """One decision. Amounts are in big bets, and actions are words such as "check" or "raise"."""

    id: str | None
    """The hand's."""
    move: int
    """How many actions of the hand came before it."""
    street: int
    cards: tuple[Card | None, ...]
    action: Decision
    best: Decision
    values: dict[Decision, float]
    """What each legal action is worth from here on, so that a fold is 0."""
    loss: float
    """What `best` gains on the action."""
    stderr: float
    """Of that gain. For the solver, its gap times the pot."""
    method: Literal["solver", "rollouts"]
    reasons: tuple[str, ...] = ()
    """Two or three sentences on why `best` is best. They say so if that depends on the read."""
    ranges: dict[int, dict[str, float]] = field(default_factory=dict)
    """By each rival's seat, the share of each kind of hand, such as "a made low"."""

    @property
    def is_mistake(self) -> bool:
        """Whether the loss is over three times its error, and over a twentieth of a big bet."""
        return self.loss > max(_ERRORS_IN_A_MISTAKE * self.stderr, _LEAST_MISTAKE)

    @property
    def kind(self) -> str:
        """Such as "Fifth street: call instead of fold"."""
        choice = self.action + ("" if self.best == self.action else f" instead of {self.best}")
        return f"{STREET_NAMES[self.street].capitalize()} street: {choice.replace('_', '-')}"


def grade_hand(
    hand: Hand, seat: int, *, id: str | None = None, seed: int = 0, since: int = 3
) -> list[Grade]:
    """The seat's decisions in order, from the street `since`, wherever its own cards are known."""
    grades = []
    for move, (street, actor, action) in enumerate(hand.moves):
        if actor == seat and street >= since and None not in hand.cards[seat][:street]:
            grades.append(_grade(rewound(hand, move).view(seat), action, id, seed))
    return grades


def _grade(view: View, taken: Action, id: str | None, seed: int) -> Grade:
    # Each decision has its own samples, whatever is reviewed with it, so their errors don't add up.
    seeds = Random(f"{seed} {view.cards} {view.boards} {view.actions}")
    if any(None in board for board in view.boards) or view.mask.bit_count() < view.street:
        # Everyone saw these cards and pro must too, so any that the history lacks are drawn.
        view = view.sample(seed=seeds.getrandbits(64)).view(view.seat)
    is_solved = obstacle(view) is None
    values, other, error = _solved(view, taken) if is_solved else _rolled_out(view, taken, seeds)
    big_bet = view.rules.big_bet
    paid = view.starting_stacks[view.seat] - view.stacks[view.seat]
    loss = max(values[other] - values[taken], 0) / big_bet
    return Grade(
        id=id,
        move=len(view.actions),
        street=view.street,
        cards=view.cards,
        action=decision(view, taken),
        best=decision(view, other if loss else taken),
        values={decision(view, each): (net + paid) / big_bet for each, net in values.items()},
        loss=loss,
        stderr=error / big_bet,
        method="solver" if is_solved else "rollouts",
    )


def _solved(view: View, taken: Action) -> tuple[dict[Action, float], Action, float]:
    """The values, the action to hold against the one taken, and the error of their difference."""
    solution = solve(view, gap=_GAPS[view.street], threads=1)
    values = solution.action_values([card for card in view.cards if card != view.community])
    best = max(values, key=lambda action: (values[action], action == taken))
    return values, best, solution.gap * view.pot


def _rolled_out(
    view: View, taken: Action, seeds: Random
) -> tuple[dict[Action, float], Action, float]:
    """A short look clears most decisions. The rest are measured again on fresh deals, since the
    first may have doubted them by chance.
    """
    pro = strategy.load()
    rivals = {seat for _, seat, _ in view.moves if seat in view.live} - {view.seat}
    ranges = {seat: pro.range(view, seat) for seat in rivals}

    def look(rollouts: int) -> tuple[dict[Action, float], Action, float]:
        seed = seeds.getrandbits(64)
        values = action_values(
            view, policy=pro, rollouts=rollouts, seed=seed, ranges=ranges, infer=False, threads=1
        )
        other = max(values.keys() - {taken}, key=values.__getitem__, default=taken)
        # Each error is of the difference from the best, and one of these two is the best.
        return values, other, values.stderr[taken] + values.stderr[other]

    values, other, error = look(_FIRST_LOOK)
    lead = values[taken] - values[other]
    if lead >= (0 if pro.probabilities(view)[taken] > 0.5 else 2 * error):
        return values, taken, error
    return look(_SECOND_LOOK)
