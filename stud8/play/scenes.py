"""What one person is shown of a room, as plain data whose words and amounts are ready to show.

Every card in it comes from `Sitting.sight` or from his own log. Seats are the table's, from 0.
"""

from collections.abc import Iterable, Iterator
from typing import Any, TypeAlias

from stud8.advice.advising import advise
from stud8.advice.rivals import Opponents
from stud8.cards.ranking import High, Low, evaluate
from stud8.cards.text import Card
from stud8.engine.internal import dealt_cards, decision, pots_so_far, shown_seats
from stud8.engine.results import STREET_NAMES, Event
from stud8.engine.view import View
from stud8.limits import HANDS_KEPT
from stud8.play import hints
from stud8.play.hints import money
from stud8.play.onlookers import WatchedHand
from stud8.play.room import Person, Room
from stud8.play.score import lost_in
from stud8.review.grading import grade_of
from stud8.review.results import Played, signed
from stud8.table.cash_game import BUTTON, Player, SeenHand
from stud8.table.narration import describe

Data: TypeAlias = dict[str, Any]
Sight: TypeAlias = SeenHand | WatchedHand


def scene(room: Room, person: Person) -> Data:
    table, rules = room.table, room.table.rules
    sight = room.sitting.sight(person.name) if table.hand else None
    is_timed = room.has_company and room.sitting.to_act not in room.sitting.bots
    seconds = room.seconds_left() if is_timed else None
    return {
        "turn": room.turn,
        "stakes": f"{money(rules.small_bet)}/{money(rules.big_bet)}",
        "ante": money(rules.ante),
        "bring_in": money(rules.bring_in),
        "buy_in": money(room.buy_in),
        "button": BUTTON,
        "players": [_player(room, each) for each in table.players.values()],
        "hand": sight and _hand(sight),
        "you": _you(room, person, sight),
        "seconds": seconds and round(seconds, 1),
        "lacks_players": room.lacks_players(),
        "coach": _coach(room, sight) if room.is_coached(person) else None,
    }


def hands_played(room: Room, person: Person) -> list[Data]:
    """Those that he can look back at, the latest first."""
    log = room.sitting.logs.get(person.name or "")
    grades = room.sitting.score.grades if person is room.host else {}
    rows = []
    for record in reversed(log.records[-HANDS_KEPT:] if log else []):
        if record.hero:
            seat, number = record.names.index(record.hero), int(str(record.id).split("-")[-1])
            cards = _texts(dealt_cards(record.hand)[seat])
            net = signed(money, record.hand.payoffs[seat])
            lost = lost_in(grades.get(number, []))
            rows.append({"number": number, "cards": cards, "net": net, "lost": lost})
    return rows


def looking_back(room: Room, person: Person, number: int) -> Played | None:
    """What `replay` takes, which is too slow for the event loop."""
    log = room.sitting.logs.get(person.name or "")
    if not (log and (record := log.find(number)) and record.hero):
        return None
    seat = record.names.index(record.hero)
    grades = room.sitting.score.grades.get(number, []) if person is room.host else []
    return Played(record, seat, record.hand.payoffs[seat], 0, 0.0, grades)


def hint(view: View, opponents: Opponents) -> Data:
    """Like `replay`, it is too slow for the event loop."""
    advice = advise(view, opponents, seed=0)  # as the grade is
    grade = grade_of(advice, advice.best)
    figures = {name: getattr(grade, name) for name in ("best", "values", "stderr", "method")}
    return figures | {"words": hints.offers(view)[advice.best], "reasons": grade.reasons}


def _player(room: Room, player: Player) -> Data:
    name, person = player.name, room.people.get(player.name)
    states = {
        "leaving": name in room.leaving,
        "offline": person and not person.is_here,
        "sitting out": person and person.is_sitting_out,
    }
    return {
        "seat": player.seat,
        "name": name,
        "stack": money(player.stack),
        "is_bot": not person,
        "state": next((state for state, holds in states.items() if holds), None),
    }


def _you(room: Room, person: Person, sight: Sight | None) -> Data:
    player = room.table.players.get(person.name or "")
    if not player:
        return {"name": person.name, "seat": None}
    log = room.sitting.logs[player.name]
    view = sight.view if isinstance(sight, SeenHand) else None
    is_live = bool(view and not view.is_over and view.seat in view.live)
    you = {
        "name": player.name,
        "seat": player.seat,
        "net": signed(money, log.net),
        "has_hands": any(record.hero for record in log.records[-HANDS_KEPT:]),
        "is_ready": person.is_ready,
        "is_sitting_out": person.is_sitting_out,
        "is_broke": not (player.stack or is_live),
        "may_rebuy": player.stack < room.buy_in and not person.wants_chips,
        "wants_chips": person.wants_chips,
        "may_show": room.may_show(person),
    }
    if sight and view and is_live:
        you["holding"] = str(evaluate(view.cards))
        if view.actor == view.seat:
            you["offers"] = list(_offers(view))
        elif player.stack:
            you["checks_or_folds"] = person.folds_on == (sight.number, view.street)
    return you


def _offers(view: View) -> Iterator[Data]:
    for action, words in hints.offers(view).items():
        yield {"action": int(action), "kind": decision(view, action), "words": words}


def _coach(room: Room, sight: Sight | None) -> Data:
    score = room.sitting.score
    coach: Data = {"lost": score.lost, "mistakes": score.mistakes, "decisions": score.decisions}
    if not isinstance(sight, SeenHand):
        return coach
    if sight.view.actor == sight.view.seat:
        coach["facts"] = list(filter(None, (hints.holding(sight.view), hints.pot_odds(sight.view))))
    elif sight.view.is_over and sight.number in score.grades:
        coach["grades"] = [
            {"move": each.move, "kind": each.kind, "loss": each.loss, "mistake": each.is_mistake}
            for each in score.grades[sight.number]
        ]
    return coach


def _hand(sight: Sight) -> Data:
    spot, events = sight.view, sight.view.events
    live, actor = spot.live, spot.actor
    return {
        "number": sight.number,
        "street": spot.street,
        "is_over": spot.is_over,
        "actor": None if actor is None else sight.seats[actor],
        "price": None if actor is None else _price(sight, actor),
        "pot": money(spot.pot),
        "pots": [
            {"amount": money(chips), "names": [sight.names[seat] for seat in seats]}
            for chips, seats in _pots(sight)
        ],
        "community": _texts([spot.community])[0],
        "dead": _texts(c for n, board in enumerate(spot.boards) if n not in live for c in board),
        "seats": dict(zip(sight.seats, _seats(sight, events), strict=True)),
        "showdown": [
            {"name": sight.names[each.seat], "high": _half(each.high), "low": _half(each.low)}
            | {"wins": _halves_won(sight, each.seat)}
            for each in spot.showdown
            if each.shown
        ],
        "log": list(_log(sight, events)),
    }


def _price(sight: Sight, actor: int) -> str | None:
    spot = sight.view
    owed = min(spot.price - spot.bets[actor], spot.stacks[actor])
    return money(owed) if owed > 0 else None


def _pots(sight: Sight) -> list[tuple[int, tuple[int, ...]]]:
    spot = sight.view
    return [(pot.amount, pot.seats) for pot in spot.pots] if spot.is_over else pots_so_far(spot)


def _seats(sight: Sight, events: tuple[Event, ...]) -> Iterator[Data]:
    """A mucked hand stays face down here. It is for looking back."""
    spot = sight.view
    own = sight.view.seat if isinstance(sight, SeenHand) else None
    face_up, live, bets = {own, *shown_seats(spot)}, spot.live, spot.bets
    mucked = {each.seat for each in spot.showdown if not each.shown}
    last = {e.seat: e for e in events if e.action is not None or e.kind == "muck"}
    for seat, (cards, board) in enumerate(zip(dealt_cards(spot), spot.boards, strict=True)):
        if seat not in face_up:
            cards = (None, None, *board, None)[: len(cards)]
        is_out, said = seat not in live or seat in mucked, last.get(seat)
        won = sum(e.amount for e in events if e.kind == "win" and e.seat == seat)
        if won:
            halves = _halves_won(sight, seat)
            is_split = len(halves) == 1 and any(pot.low for pot in spot.pots)
            words = f"{halves[0] if is_split else 'wins'} {money(won)}"
            tag = {"kind": "win", "label": words}
        elif said and (
            is_out or (not spot.is_over and (said.all_in or said.street == spot.street))
        ):
            word = "all-in" if said.all_in else said.kind.replace("_", "-")
            tag = {"kind": said.kind, "label": word}
        else:
            tag = None
        yield {
            "name": sight.names[seat],
            "cards": _texts(cards) if seat in live or seat == own else [],
            "bet": money(bets[seat]) if bets[seat] and not spot.is_over else None,
            "said": tag,
            "is_out": is_out,
        }


def _halves_won(sight: Sight, seat: int) -> list[str]:
    """Of the pots that were contested."""
    pots = [pot for pot in sight.view.pots if len(pot.seats) > 1]
    return [half for half in ("high", "low") if any(seat in getattr(pot, half) for pot in pots)]


def _half(half: High | Low | None) -> Data | None:
    return None if half is None else {"words": str(half), "cards": _texts(half.cards)}


def _log(sight: Sight, events: tuple[Event, ...]) -> Iterator[tuple[str, str]]:
    """The kind and the words of each line. The antes and the cards dealt go without saying."""
    street = 0
    for event in events:
        if event.kind == "deal" and event.street > street:
            street = event.street
            yield "deal", f"{STREET_NAMES[street].capitalize()} street"
        elif event.kind not in ("ante", "deal"):
            yield event.kind, describe(event, sight.view, sight.names, money)


def _texts(cards: Iterable[Card | None]) -> list[str | None]:
    return [None if card is None else str(card) for card in cards]
