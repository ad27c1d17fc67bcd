"""A spot while it is being built, a card or an action at a time."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from random import Random
from typing import Self

from stud8.arguments import integer
from stud8.cards.text import DECK, Card
from stud8.engine.base import HandBase
from stud8.engine.hand import Hand
from stud8.engine.inputs import Stacks, stacks_or_default
from stud8.engine.internal import recorded_hand
from stud8.errors import Stud8Error
from stud8.limits import MAX_PLAYERS, MIN_PLAYERS
from stud8.rules.config import Action, Rules
from stud8.table.stories import with_community


@dataclass(frozen=True)
class Draft:
    """It has every card that the hero may come to see, so that any action leads somewhere."""

    rules: Rules
    stacks: tuple[int, ...]
    hero: int
    down: tuple[Card, ...]
    """His hole cards, and his last."""
    boards: tuple[tuple[Card, ...], ...]
    moves: tuple[tuple[int, Action], ...]
    """Each as (seat, action)."""

    @classmethod
    def of(
        cls,
        rules: Rules,
        stacks: Stacks,
        hero: int,
        down: Sequence[Card | None],
        boards: Sequence[Sequence[Card | None]],
        moves: Iterable[tuple[int, Action]] = (),
    ) -> Self:
        """Missing cards are drawn, the same way each time. Moves end at the first that misfits."""
        players = integer("the number of players", len(boards), MIN_PLAYERS, MAX_PLAYERS)
        given = [card for cards in (down, *boards) for card in cards if card is not None]
        if len(set(given)) < len(given) or len(down) > 3 or max(map(len, boards)) > 4:
            raise Stud8Error(
                "a player has three down cards and four up cards, and none comes twice"
            )
        spare = (card for card in Random(0).sample(DECK, len(DECK)) if card not in given)

        def filled(cards: Sequence[Card | None], size: int) -> tuple[Card, ...]:
            places = [*cards, *[None] * size][:size]
            return tuple(next(spare) if card is None else card for card in places)

        draft = cls(
            rules, stacks_or_default(stacks, players, rules), integer("hero", hero, 0, players - 1),
            filled(down, 3), tuple(filled(board, 4) for board in boards), (),
        )  # fmt: skip
        hand, fitting = draft.after(0), []
        for seat, action in moves:
            if seat != hand.actor or action not in hand.legal_actions:
                break
            hand.act(action)
            fitting.append((seat, action))
        return replace(draft, moves=tuple(fitting))

    @classmethod
    def like(cls, hand: HandBase, hero: int, own: Sequence[Card | None]) -> Self:
        """From a view or a recorded hand, and the hero's cards in the order of the deal."""
        moves = ((seat, action) for _, seat, action in hand.moves)
        down = [*own[:2], *own[6:]]
        return cls.of(hand.rules, hand.starting_stacks, hero, down, hand.boards, moves)

    def after(self, moves: int) -> Hand:
        cards: list[list[Card | None]] = [[None, None, *board] for board in self.boards]
        own = cards[self.hero] = [*self.down[:2], *self.boards[self.hero], self.down[2]]
        actions = [action for _, action in self.moves[:moves]]
        return with_community(recorded_hand(self.rules, self.stacks, cards, actions=actions), own)
