"""What each of a seat's decisions cost, from what it knew then."""

from dataclasses import dataclass, field
from typing import Literal

from stud8.advice.advising import advice_on
from stud8.advice.answer import Advice, Choice, choice
from stud8.advice.rivals import Opponents
from stud8.advice.verdict import is_mistake
from stud8.cards.text import Card
from stud8.engine.hand import Hand
from stud8.engine.internal import rewound
from stud8.engine.results import STREET_NAMES
from stud8.rules.config import Action


@dataclass(frozen=True, slots=True)
class Grade:
    """One decision. Amounts are in big bets, and actions are words such as "check" or "raise"."""

    id: str | None
    """The hand's."""
    move: int
    """How many actions of the hand came before it."""
    street: int
    cards: tuple[Card | None, ...]
    action: Choice
    best: Choice
    values: dict[Choice, float]
    """What each legal action is worth from here on, so that a fold is 0."""
    loss: float
    """What `best` gains on the action."""
    stderr: float
    """Of that gain. It covers doubt about the read as well as sampling."""
    method: Literal["solver", "rollouts"]
    reasons: tuple[str, ...] = ()
    """Two or three sentences on why `best` is best. They say so if that depends on the read."""
    ranges: dict[int, dict[str, float]] = field(default_factory=dict)
    """By each rival's seat, the share of each kind of hand, such as "a made low"."""

    @property
    def is_mistake(self) -> bool:
        """Whether the loss is over three times its error, and over a twentieth of a big bet."""
        return is_mistake(self.loss, self.stderr)

    @property
    def kind(self) -> str:
        """Such as "Fifth street: call instead of fold"."""
        words = self.action + ("" if self.best == self.action else f" instead of {self.best}")
        return f"{STREET_NAMES[self.street].capitalize()} street: {words.replace('_', '-')}"


def grade_hand(
    hand: Hand,
    seat: int,
    *,
    opponents: Opponents | None = None,
    id: str | None = None,
    seed: int = 0,
    since: int = 3,
    in_full: bool = False,
) -> list[Grade]:
    """The seat's decisions in order, from the street `since`, wherever its own cards are known.

    A grade `in_full` has the very figures of `advise`. Otherwise it has only as many of the same
    rollouts as its own verdict needs.
    """
    grades = []
    for move, (street, actor, action) in enumerate(hand.moves):
        if actor == seat and street >= since and None not in hand.cards[seat][:street]:
            view = rewound(hand, move).view(seat)
            advice = advice_on(view, opponents, seed, None if in_full else action)
            grades.append(grade_of(advice, action, id))
    return grades


def grade_of(advice: Advice, taken: Action, id: str | None = None) -> Grade:
    view, values = advice.view, advice.values
    loss = values[advice.best] - values[taken]
    closest = max(values.keys() - {advice.best}, key=values.__getitem__, default=taken)
    return Grade(
        id=id,
        move=len(view.actions),
        street=view.street,
        cards=view.cards,
        action=choice(view, taken),
        best=choice(view, advice.best),
        values={choice(view, each): value for each, value in values.items()},
        loss=loss,
        stderr=advice.stderr[closest if taken == advice.best else taken],
        method=advice.method,
        reasons=advice.reasons,
        ranges=advice.kinds,
    )
