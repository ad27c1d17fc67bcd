"""Deals for people, which can't be worked out from the cards that have been seen.

The engine's generator has 64 bits and runs backwards. So a table with a longer seed takes it as the
key of BLAKE2b, and each hand is shuffled by the 512-bit hash of its number. A deck uses 226 of
those bits, which leaves a bias of less than one part in 2**286.
"""

from collections.abc import Sequence
from hashlib import blake2b
from secrets import randbits

from stud8.arguments import integer
from stud8.cards.text import DECK
from stud8.engine.hand import Hand
from stud8.limits import MAX_SEED, MAX_TABLE_SEED
from stud8.rules.config import Rules

_KEY_BITS = MAX_TABLE_SEED.bit_length()


def seed_or_key(seed: int | None) -> int:
    return randbits(_KEY_BITS) if seed is None else integer("seed", seed, 0, MAX_TABLE_SEED)


def shuffled_hand(rules: Rules, stacks: Sequence[int], seed: int, number: int) -> Hand:
    """Under a key, the hand's own `seed` is for the bots' choices, and tells nothing of a card."""
    if seed <= MAX_SEED:
        return Hand(rules, stacks, seed=seed, number=number)

    def keyed_hash(purpose: bytes) -> int:
        key = seed.to_bytes(_KEY_BITS // 8)
        return int.from_bytes(blake2b(number.to_bytes(8), key=key, person=purpose).digest())

    stub, deck, draws = list(DECK), [], keyed_hash(b"deal")
    while stub:
        draws, place = divmod(draws, len(stub))
        deck.append(stub.pop(place))
    cards = [deck[seat :: len(stacks)][:7] for seat in range(len(stacks))]
    return Hand(rules, stacks, seed=keyed_hash(b"bots") % 2**53, number=number, cards=cards)
