"""Simulated hands as PokerStars would write them for the player in the first seat."""

from stud8 import Rake, Rules, simulate

RULES = Rules(open_fold=True, short_all_in="next_level", rake=Rake(5, 100, 4))
NAMES = ["Ann Lee", "b.o.b", "carol_77", "Dmitri", "e1ght or better", "FoldEmFred"]
HEADINGS = {3: "3rd STREET", 4: "4th STREET", 5: "5th STREET", 6: "6th STREET", 7: "RIVER"}


def history(hands, seed=1):
    texts = []
    simulate(
        ["tight", "shark"] * 3, hands, rules=RULES, seed=seed, stacks=20_000,
        on_hand=lambda hand: texts.append("\n".join(lines(hand))),
    )  # fmt: skip
    return "\n\n\n".join(texts) + "\n"


def dollars(cents):
    return f"${cents / 100:.2f}".removesuffix(".00")


def bracketed(cards):
    return f"[{' '.join(map(str, cards))}]"


def lines(hand):
    clock = f"{hand.number // 3600 % 24}:{hand.number // 60 % 60:02}:{hand.number % 60:02}"
    yield (
        f"PokerStars Hand #{hand.seed}{hand.number:09}:  7 Card Stud Hi/Lo Limit ($2/$4 USD) "
        f"- 2020/03/14 {clock} ET"
    )
    yield "Table 'Made Up' 8-max"
    for seat, name in enumerate(NAMES):  # deep enough never to matter, and never the same twice
        yield f"Seat {seat + 1}: {name} ({dollars(20_000 + 5 * hand.number + seat)} in chips)"
    yield from play(hand)
    yield "*** SUMMARY ***"
    rake = sum(pot.rake for pot in hand.pots)
    yield f"Total pot {dollars(hand.pot)} | Rake {dollars(rake)}"
    for seat, name in enumerate(NAMES):
        won = sum(pot.high.get(seat, 0) + pot.low.get(seat, 0) for pot in hand.pots)
        if seat not in hand.live:
            fate = "folded on the 3rd Street"
        elif len(hand.live) == 1:
            fate = f"collected ({dollars(won)})"
        else:
            fate = f"showed {bracketed(hand.cards[seat])} and "
            fate += f"won ({dollars(won)})" if won else "lost"
        yield f"Seat {seat + 1}: {name} {fate}"


def play(hand):
    street = price = 0
    for event in hand.events:
        name, chips = NAMES[event.seat or 0], dollars(event.amount)
        if event.kind == "deal" and event.street > street:
            street, price = event.street, 0
            yield f"*** {HEADINGS[street]} ***"
        match event.kind:
            case "deal" if street < 7 or not event.seat:
                seen = hand.cards[event.seat][2 * bool(event.seat) : street]
                groups = [seen] if street == 3 else [seen[:-1], seen[-1:]]
                yield f"Dealt to {name} {' '.join(map(bracketed, groups))}"
            case "ante":
                yield f"{name}: posts the ante {chips}"
            case "bring_in":
                yield f"{name}: brings in for {chips}"
            case "fold" | "check":
                yield f"{name}: {event.kind}s"
            case "call" | "bet":
                yield f"{name}: {event.kind}s {chips}"
            case "complete" | "raise":
                by = f"{dollars(event.total - price)} " if price else ""
                yield f"{name}: raises {by}to {dollars(event.total)}"
            case "show" | "muck":
                yield f"{name}: shows {bracketed(hand.cards[event.seat])}"
            case "return":
                yield f"Uncalled bet ({chips}) returned to {name}"
            case "win":
                yield f"{name} collected {chips} from pot"
        price = max(price, event.total)
