"""Made-up histories, and a writer of more in the sites' own words."""

import io
from collections import Counter

from support import DATA

from stud8.cards.text import format_cards
from stud8.history import HistoryError, read
from stud8.history.totals import totals
from stud8.history.writing import as_phh

FOLDER, QUIRKS = DATA / "histories", DATA / "history-quirks"
STARS, TILT, PHH = (
    (FOLDER / name).read_text("utf-8") for name in ("pokerstars.txt", "fulltilt.txt", "hand.phh")
)
SITES = {path.stem: path.read_text("utf-8") for path in sorted(FOLDER.glob("*.txt"))}


def sorted_out(text, **options):
    """The records and the errors of some text or bytes."""
    errors = []
    file = io.StringIO(text) if isinstance(text, str) else io.BytesIO(text)
    return list(read(file, on_error=errors.append, **options)), errors


def records(text):
    found, errors = sorted_out(text)
    assert errors == []
    return found


def results(text):
    return [(record.id, record.pot, record.rake, record.won) for record in records(text)]


def failure(text):
    (error,) = sorted_out(text)[1]
    return error


def changed(text, *pairs):
    """Replaces the first of each old text by the new one that follows it."""
    for old, new in zip(pairs[::2], pairs[1::2], strict=True):
        assert old in text
        text = text.replace(old, new, 1)
    return text


def line_with(text, words):
    return text[: text.index(words)].count("\n") + 1


def essence(record):
    hand = record.hand
    table = (hand.rules, hand.starting_stacks, hand.cards, hand.events)
    labels = (record.names, record.hero, record.id, record.currency, record.scale, record.money)
    return (*table, *labels, record.details, record.unordered)


def read_soundly(data):
    """`sorted_out`, with what must hold of any input at all. The fuzzer calls it too."""
    try:
        found, errors = sorted_out(data)
    except HistoryError as error:
        found, errors = [], [error]
    assert all(str(error).isprintable() for error in errors)
    assert all(total.scoops <= total.showdowns <= total.hands for total in totals(found))
    for record in found:
        assert str(record).replace("\n", "").isprintable()
        assert tuple(action for _, action in record.steps()) == record.hand.actions
        (saved,) = records(as_phh(record))
        assert (essence(saved), saved.extras.keys()) == (essence(record), record.extras.keys())
    return found, errors


def site_text(hand, *, stars):
    """A finished hand in dollars, as the first seat saw it at PokerStars or at Full Tilt."""

    def money(cents):
        return f"${cents // 100:,}" + (f".{cents % 100:02}" if cents % 100 else "")

    def pot_name(number):
        if number == 0:
            return "pot" if len(hand.pots) == 1 else "main pot"
        return "side pot" + ("" if len(hand.pots) == 2 else f"{'-' if stars else ' #'}{number}")

    def turned_up(seat):
        cards = list(hand.cards[seat])
        if not stars and len(cards) == 7:
            cards[0], cards[1], cards[6] = sorted([cards[0], cards[1], cards[6]], reverse=True)
        return f"[{format_cards(cards)}]"

    rules, won, street, price = hand.rules, Counter(), 0, 0
    stakes = f"{money(rules.small_bet)}/{money(rules.big_bet)}"
    lines = [
        f"PokerStars Hand #1:  7 Card Stud Hi/Lo Limit ({stakes} USD) - 2020/01/01 0:00:00 ET"
        if stars
        else f"Full Tilt Poker Game #1: Table A - {stakes} Ante {money(rules.ante)} - "
        "Limit Stud H/L - 0:00:00 ET - 2010/01/01"
    ]
    for seat, stack in enumerate(hand.starting_stacks):
        lines.append(f"Seat {seat + 1}: p{seat} ({money(stack)}{' in chips' * stars})")
    for event in hand.events:
        name, amount, total = f"p{event.seat}", money(event.amount), money(event.total)
        if event.kind in ("deal", "community") and event.street != street:
            street, price = event.street, rules.bring_in if event.street == 3 else 0
            title = "RIVER" if stars and street == 7 else f"{street}{'rd' if street == 3 else 'th'}"
            title += "" if title == "RIVER" else " STREET"
            shared = f" [{hand.community}]" if event.kind == "community" else ""
            lines.append(f"*** {title if stars else title.upper()} ***{shared}")
        raises = f"raises {money(max(event.total - price, 0))} to {total}"
        opening = f"bets {total}" if lines[-1].startswith("Dealt") else raises
        deed = {
            "ante": f"posts the ante {amount}" if stars else f"antes {amount}",
            "bring_in": f"brings in for {amount}",
            "fold": "folds",
            "check": "checks",
            "call": f"calls {amount}",
            "bet": f"bets {total}",
            "complete": opening if stars else f"completes it to {total}",
            "raise": raises if stars else f"raises to {total}",
            "muck": "mucks hand" if stars else "mucks",
        }.get(event.kind, event.kind == "show" and f"shows {turned_up(event.seat)} a hand")
        price = max(price, event.total)
        if deed:
            all_in = (" and is all-in" if stars else ", and is all in") * event.all_in
            lines.append(f"{name}{':' * stars} {deed}{all_in}")
        elif event.kind == "deal" and (event.seat == 0 or street < 7):
            *old, new = hand.cards[event.seat][2 if event.seat else 0 : street]
            lines.append(f"Dealt to {name} {f'[{format_cards(old)}] ' if old else ''}[{new}]")
        elif event.kind == "return":
            lines.append(
                f"Uncalled bet {f'({amount})' if stars else f'of {amount}'} returned to {name}"
            )
        elif event.kind == "win":
            won[event.seat] += event.amount
            pot, half = pot_name(event.pot), f"{event.half} " if event.half else ""
            wins = f"collected {amount} from {pot}" if stars else f"wins the {half}{pot} ({amount})"
            lines.append(f"{name} {wins}")
    pots = "".join(
        f" {pot_name(n).capitalize()} {money(pot.amount - pot.rake * stars)}."
        for n, pot in enumerate(hand.pots)
        if len(hand.pots) > 1
    )
    rake = money(sum(pot.rake for pot in hand.pots))
    lines += ["*** SUMMARY ***", f"Total pot {money(hand.pot)}{pots} | Rake {rake}"]
    mucked = {shown.seat for shown in hand.showdown if not shown.shown}
    for seat in range(hand.players):
        fate = f"mucked {turned_up(seat)}" if seat in mucked else f"collected ({money(won[seat])})"
        lines.append(f"Seat {seat + 1}: p{seat} {fate if won[seat] or seat in mucked else 'lost'}")
    return "\n".join(lines)
