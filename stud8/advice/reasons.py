"""Two or three sentences on a decision, each made from its figures."""

from collections.abc import Mapping

from stud8.advice import facts
from stud8.advice.answer import words
from stud8.advice.facts import Shares
from stud8.advice.verdict import Dissent
from stud8.cards.evaluator import low_value
from stud8.cards.naming import low_name
from stud8.cards.text import format_cards
from stud8.engine.internal import decision, stacks_behind
from stud8.engine.view import View
from stud8.policy.style import FittedStyle
from stud8.rules.config import Action

_MOST = 3
_SELDOM = 0.1  # of the pots that he wins any of: with fewer scoops, he is playing for half
_WAGERS = {"bet": "A bet", "raise": "A raise", "complete": "Completing"}


def reasons_for(
    view: View,
    best: Action,
    shares: Shares,
    kinds: Mapping[int, Mapping[str, float]],
    steals: Mapping[Action, float],
    dissent: Dissent | None,
) -> tuple[str, ...]:
    """His price or his equity, what else matters most, and last any doubt about the read."""
    steal = _steal(view, best, steals)
    middle = [
        _lock(view, shares) or _rivals_low(view, kinds),
        steal if best in steals else None,
        _outs(view),
        steal if best not in steals and not view.to_call else None,
        _likeliest(view, kinds),
    ]
    last = [_doubt(view, dissent)] if dissent else []
    return (_price(view, best, shares), *[*filter(None, middle)][: _MOST - 1 - len(last)], *last)


def _price(view: View, best: Action, shares: Shares) -> str:
    wins = shares.scoop + shares.half + shares.quarter
    side = "low" if shares.by_low > shares.equity / 2 else "high"
    is_for_half = shares.scoop < _SELDOM * wins and wins > _SELDOM
    is_for_half &= not 0.2 * shares.equity < shares.by_low < 0.8 * shares.equity
    has = f"your equity is {_percent(shares.equity)}"
    if decision(view, Action.CALL) != "call":
        if is_for_half:
            return f"You are playing for the {side} half, and {has} against the likely hands."
        scoops = f", and you scoop {_often(shares.scoop)}" if shares.equity >= 0.005 else ""
        return f"Against the likely hands {has}{scoops}."
    price, pot = facts.price_of_call(view)
    cost, prize = _bets(view, price), _bets(view, pot - price)
    said = f"A call costs {cost} to win {prize}, so it needs {_percent(price / pot)} of the pot"
    if is_for_half and 2 * price < pot:
        has = f"you win it {_often(min(2 * shares.equity, 1))}"
        if shares.quarter > 0.02 or shares.scoop > 0.02:
            has = f"your equity is worth {_percent(2 * shares.equity)} of it"
        said = (
            f"You are playing for the {side} half: a call costs {cost} for a half of "
            f"{_bets(view, pot / 2)}, so it needs {_percent(2 * price / pot)} of that half"
        )
        if 2 * shares.equity > 1:
            has = f"your equity is {_percent(shares.equity)} of the whole pot"
    return f"{said}, and {has}{_proviso(view, best, shares.equity - price / pot)}."


def _proviso(view: View, best: Action, margin: float) -> str:
    """Why the price alone may point the other way."""
    others = [seat for seat in view.live if seat != view.seat and stacks_behind(view)[seat]]
    more_to_call = any(view.bets[seat] < view.price for seat in others)
    can_bet = others and view.stacks[view.seat] > view.to_call
    if (best == Action.FOLD) == (margin < 0):
        return ""
    if can_bet and (view.street < 7 or more_to_call):
        return ", but that leaves out the betting still to come"
    return ", before the rake" if view.rules.rake and best == Action.FOLD else ""


def _lock(view: View, shares: Shares) -> str | None:
    low, high = facts.has_low_lock(view), facts.has_high_lock(view)
    if low and high:
        return "You have a lock on both halves."
    if not low and not high:
        return None
    half, other = (f"{low_name(low_value(view.mask))} low", "high") if low else ("high", "low")
    if high and not any(facts.best_possible_low(view, seat) for seat in view.live):
        return "Your high is a lock, and no low is possible."
    if view.street < 7 and 0 < shares.scoop < 1 and (low or shares.by_low):
        freeroll = f"you are freerolling for the {other}, and scoop {_often(shares.scoop)}"
        return f"Your {half} is a lock, so {freeroll}."
    return f"Your {half} is a lock: no hand can beat or tie it."


def _rivals_low(view: View, kinds: Mapping[int, Mapping[str, float]]) -> str | None:
    made = {
        seat: sum(share for kind, share in each.items() if kind.startswith(facts.MADE_LOW))
        for seat, each in kinds.items()
    }
    seat = max(made, key=made.__getitem__)
    if made[seat] < 0.5 or facts.best_possible_low(view, view.seat):
        return None
    said = f"You can't make a low, and {_who(view, seat)} has one {_often(made[seat])}"
    is_freeroll = view.street < 7 and len(kinds) == 1 and not facts.has_high_lock(view)
    return said + (": then he risks nothing against you." if is_freeroll else ".")


def _outs(view: View) -> str | None:
    """Of the draws that lack one card, or else of three cards to a low."""
    draws = [*facts.draws(view)]
    close = [f"{_count(draw)} to a {draw.name}{_dead(draw)}" for draw in draws if draw.cards == 4]
    if close:
        return f"You have {', and '.join(close)}."
    for draw in draws:
        if draw.name == "low":
            return f"You have three to a low, with {_count(draw)} to a fourth{_dead(draw)}."
    return None


def _count(draw: facts.Draw) -> str:
    return f"{draw.live or 'no'} live out{'s' * (draw.live != 1)}"


def _dead(draw: facts.Draw) -> str:
    return f" ({draw.dead or 'none'} dead)"


def _steal(view: View, best: Action, steals: Mapping[Action, float]) -> str | None:
    if not steals or not all(stacks_behind(view)[seat] for seat in view.live):
        return None
    action = best if best in steals else min(steals)
    if steals[action] < _SELDOM / 2:
        return None
    return f"{_WAGERS[decision(view, action)]} wins the pot at once {_often(steals[action])}."


def _likeliest(view: View, kinds: Mapping[int, Mapping[str, float]]) -> str:
    """Of the rival who last bet or raised, or else last put chips in."""
    acted = sorted((move for move in view.moves if move[1] in kinds), key=lambda m: m[2] > 1)
    seat = acted[-1][1] if acted else next(iter(kinds))
    likeliest = [f"{kind} ({_percent(share)})" for kind, share in [*kinds[seat].items()][:2]]
    said = f"{_who(view, seat)} most likely has {', or else '.join(likeliest)}."
    return said[0].upper() + said[1:]


def _doubt(view: View, dissent: Dissent) -> str:
    bot = dissent.way.bot
    article = "an" if bot.name[:1] in "aeiou" else "a"
    way = "plays as usual" if isinstance(bot, FittedStyle) else f"is {article} {bot.name}"
    return (
        f"It depends on the read: if {_who(view, dissent.seat)} {way} "
        f"({_percent(dissent.way.probability)} likely), "
        f"it is better to {words(view, dissent.action)}."
    )


def _who(view: View, seat: int) -> str:
    if len(view.live) == 2:
        return "your opponent"
    return f"the player showing {format_cards(view.boards[seat])}"


def _bets(view: View, chips: float) -> str:
    amount = f"{round(chips / view.rules.big_bet, 2):g}"
    return f"{amount} big bet{'s' * (amount != '1')}"


def _percent(share: float) -> str:
    """A sample can't tell never from seldom."""
    return "under 1%" if share < 0.005 else "over 99%" if share > 0.995 else f"{share:.0%}"


def _often(share: float) -> str:
    return f"{_percent(share)} of the time"
