"""Kinds of hand, as players name them."""

from stud8.cards.evaluator import high_value, low_value

_HIGHS = (
    *("no pair", "a pair", "two pair", "trips", "a straight", "a flush"),
    *("a full house", "quads", "a straight flush"),
)
_PAIR, _STRAIGHT, _FLUSH = 1, 4, 5
_TOO_FEW_RANKS = 6, 7  # a full house and quads, which leave no room for a low
_LOWS = {5: "a wheel", 6: "a six low", 7: "a seven low", 8: "an eight low"}
_NINE = 7  # the least rank of a big pair


def kind_of(down: int, board: int) -> str:
    """For the masks of six or seven cards, such as "a seven low with a pair"."""
    cards = down | board
    high, low = high_value(cards), low_value(cards)
    category = high >> 26
    draws = _draws(cards, category, bool(low))
    if cards.bit_count() == 7:
        if draws and not low and category == high_value(board) >> 26 <= _PAIR:
            return "a missed draw"
        draws = []
    if low:
        name = _LOWS[(255 - low).bit_length()]
        besides = [] if name == "a wheel" and category == _STRAIGHT else [_HIGHS[category]]
        return _joined(name, (besides if category or not draws else []) + draws)
    if not category:
        return _joined(draws[0], draws[1:]) if draws else "nothing"
    name = _HIGHS[category]
    if category == _PAIR:
        name = "a big pair" if high >> 13 & 0x1FFF >= 1 << _NINE else "a small pair"
    return name if category in _TOO_FEW_RANKS else _joined(name, draws or ["no low"])


def _draws(cards: int, category: int, has_low: bool) -> list[str]:
    """A low that lacks one card, and the better of the highs that do. A gutshot is none."""
    suits = [cards >> shift & 0x1FFF for shift in range(0, 64, 16)]
    ranks = suits[0] | suits[1] | suits[2] | suits[3]
    line = ranks << 1 | ranks >> 12  # with the ace at both ends
    draws = ["a low draw"] if not has_low and (line & 0xFF).bit_count() == 4 else []
    if category < _FLUSH and any(suit.bit_count() == 4 for suit in suits):
        draws.append("a flush draw")
    elif category < _STRAIGHT and len(_straight_outs(line)) > 1:
        draws.append("a straight draw")
    return draws


def _straight_outs(line: int) -> set[int]:
    lacking = (31 << foot & ~line for foot in range(10))
    return {ranks for ranks in lacking if ranks.bit_count() == 1}


def _joined(name: str, besides: list[str]) -> str:
    return f"{name} with {' and '.join(besides)}" if besides else name
