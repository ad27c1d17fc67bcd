"""Fuzzes the reading of cards: python fuzz/cards.py -max_total_time=60"""

import sys

import atheris

with atheris.instrument_imports(include=["stud8"]):
    from stud8 import Hand, Rules, Stud8Error, card_mask, evaluate, high_value, low_value
    from stud8.cards.text import format_cards, parse_partly_known

PIECES = [*"23456789TJQKAtjqkacdhsCDHS♣♦♥♠?,[] ", "10", "??", "As", "Kd", "2c", "\ufe0f"]


def check(data: bytes) -> None:
    """Whatever is accepted prints as the same cards, and every reader agrees on it."""
    text = "".join(PIECES[byte % len(PIECES)] for byte in data[1:])
    if data[:1] < b"\x80":
        text = atheris.FuzzedDataProvider(data[1:]).ConsumeUnicode(len(data))
    try:
        cards = parse_partly_known(text)
        assert parse_partly_known(format_cards(cards)) == cards
        hand = Hand(Rules(), [1, 1], cards=[text, ""], seed=1)
        assert hand.cards[0][: len(cards)] == cards
        best, mask = evaluate(text), card_mask(text)
    except Stud8Error:
        return
    assert mask.bit_count() == len(cards)
    assert evaluate(best.high.cards).high.value == high_value(mask)
    assert (best.low.value if best.low else 0) == low_value(mask)


if __name__ == "__main__":
    atheris.Setup(sys.argv, check)
    atheris.Fuzz()
