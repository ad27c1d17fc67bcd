"""Plays a transcript through the engine, and compares the two. No rule of the game is here."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, islice, product
from math import gcd
from operator import add, sub
from typing import get_args

from stud8.engine import internal
from stud8.engine.hand import Hand
from stud8.engine.results import STREET_NAMES, Pot
from stud8.history import division
from stud8.history.money import money_of
from stud8.history.record import Record, settled_pots
from stud8.history.transcript import Claim, Fault, Figure, Transcript, Turn
from stud8.limits import MAX_CAP
from stud8.rules.config import Action, Rules, ShortAllIn

_MOST_RAKES_TRIED = 200
_LEAST_POT_PER_RAKE = 5  # no room takes over a fifth, so more than that is chips gone missing

_PAID = ("won", "won_and_returned", "stack")  # the figures that tell a payout
_FIGURES: dict[Figure, str] = {
    "ante": "the ante of {}",
    "returned": "the uncalled bet of {}",
    "won": "the payout to {}",
    "won_and_returned": "the payout to {}",
    "high": "the payout to {} for the high",
    "stack": "the finishing stack of {}",
    "total": "the total pot",
    "net_total": "the total pot after rake",
    "net_total_and_returned": "the total pot after rake",
    "gross_pot": "{}",
    "net_pot": "{} after rake",
}


class Replay:
    """One transcript on its way through the engine. After a fault, `record` has it that far."""

    def __init__(self, transcript: Transcript) -> None:
        self.said = transcript
        self.money = money_of(transcript.currency)
        self.hand = self._dealt()

    def record(self) -> Record:
        said = self.said
        return Record(
            self.hand,
            names=said.players,
            id=said.id,
            currency=said.currency,
            details=said.details,
            unordered=said.unordered,
            hero=None if said.hero is None else said.players[said.hero],
            extras=said.extras,
        )

    def check(self) -> None:
        self._play_all()
        self._check_cards()
        if self.hand.is_over:
            self._place_rake()
            if not self.said.house_known:
                self._forfeit_mucks()
                self._follow_payouts()
            elif self.said.former_chip > 1:
                self._split_in_former_chips()
            for seat in self.said.shown:
                self.hand.show(seat)
        pots = settled_pots(self.hand)
        self._check_claims(pots)
        self._check_mucks(pots)

    def _dealt(self, actions: tuple[Action, ...] = ()) -> Hand:
        said = self.said
        return internal.recorded_hand(
            said.rules,
            said.stacks,
            said.cards,
            community=said.community[0] if said.community else None,
            actions=actions,
            rake=said.rake or (),
            openers={turn.street: turn.seat for turn in reversed(said.turns)},
            mucked=said.mucked,
            forfeited=said.forfeited,
            odd_chips=said.odd_chips,
        )

    def _settle_again(self) -> tuple[Pot, ...]:
        self.hand = self._dealt(self.hand.actions)
        return settled_pots(self.hand)

    def _play_all(self) -> None:
        """If no rules that the room might have allow the play, the best attempt is the fault."""
        attempts: list[tuple[Hand, Fault]] = []
        for rules in chain([self.said.rules], self._other_rules()):
            if attempts:
                self.said.rules = rules
                self.hand = self._dealt()
            try:
                for turn in self.said.turns:
                    self._play(turn)
                return
            except Fault as fault:
                attempts.append((self.hand, fault))
        self.hand, furthest = max(attempts, key=lambda attempt: len(attempt[0].actions))
        raise furthest

    def _other_rules(self) -> Iterator[Rules]:
        if self.said.house_known:
            return
        usual, raises = self.said.rules, [t.street for t in self.said.turns if "raise" in t.verb]
        most = max(usual.cap, *map(raises.count, range(3, 8)))
        caps = range(usual.cap, min(most, MAX_CAP) + 1)
        for pair, short, cap in product((False, True), get_args(ShortAllIn), caps):
            yield replace(usual, open_pair_big_bet=pair, short_all_in=short, cap=cap)

    def _play(self, turn: Turn) -> None:
        hand = self.hand
        if hand.actor != turn.seat or hand.street != turn.street:
            raise self._fault(turn, self._out_of_turn(turn))
        action = self._action(turn)
        self._check_legal(turn, action)
        if turn.all_in and (left := hand.stacks[turn.seat] - hand.cost(action)):
            raise self._fault(turn, f"is said to be all-in, but has {self.money(left)} left")
        hand.act(action)

    def _check_legal(self, turn: Turn, action: Action) -> None:
        if reason := internal.refusal(self.hand, action):
            verb = "fold" if turn.verb == "fold" else "raise"
            raise self._fault(turn, f"may not {verb}: {reason}")

    def _fault(self, turn: Turn, cause: str) -> Fault:
        return Fault(turn.place, f"{self.said.players[turn.seat]} {cause}")

    def _out_of_turn(self, turn: Turn) -> str:
        hand = self.hand
        if hand.actor is None:
            return "acts out of turn: the betting is over"
        due = f"{self.said.players[hand.actor]} is to act"
        if hand.street != turn.street:
            due += f" on {STREET_NAMES[hand.street]} street"
        return f"acts out of turn: {due}"

    def _action(self, turn: Turn) -> Action:
        if turn.verb == "fold":
            return Action.FOLD
        if turn.verb in ("raise", "raise_big"):
            return self._raise(turn)
        hand = self.hand
        if (turn.verb == "bring_in") != (internal.decision(hand, Action.CALL) == "bring_in"):
            late = turn.verb == "bring_in"
            raise self._fault(
                turn, "brings in, but no bring-in is due" if late else "must bring in"
            )
        if turn.chips is not None and turn.chips != hand.to_call:
            did = f"puts in {self.money(turn.chips)}" if turn.chips else "checks"
            raise self._fault(turn, f"{did}, but owes {self.money(hand.to_call)}")
        return Action.CALL

    def _raise(self, turn: Turn) -> Action:
        """The kind of raise that goes to the turn's total."""
        hand, money = self.hand, self.money
        assert turn.chips is not None
        choices = [Action.RAISE_BIG if turn.verb == "raise_big" else Action.RAISE]
        self._check_legal(turn, choices[0])
        if Action.RAISE_BIG in hand.legal_actions:
            choices.append(Action.RAISE_BIG)
        bets = hand.bets
        totals = {bets[turn.seat] + hand.cost(action): action for action in reversed(choices)}
        total = turn.chips
        if total not in totals and hand.price < total == self._most_to_call(turn.seat):
            total = min((full for full in totals if full > total), default=total)
        if total not in totals:
            allowed = " or ".join(map(money, sorted(totals)))
            raise self._fault(turn, f"makes it {money(total)}, but the rules make it {allowed}")
        # After a short bring-in, a raise may be measured from what was really put in.
        if turn.by is not None and turn.chips - turn.by not in (hand.price, max(bets)):
            step = f"{money(turn.by)} to {money(turn.chips)}"
            raise self._fault(turn, f"raises {step}, but the price was {money(hand.price)}")
        return totals[total]

    def _most_to_call(self, raiser: int) -> int:
        """A live transcript may trim a raise to what the deepest opponent can call."""
        bets, stacks = self.hand.bets, self.hand.stacks
        return max(bets[seat] + stacks[seat] for seat in self.hand.live if seat != raiser)

    def _check_cards(self) -> None:
        said, dealt = self.said, self.hand.cards
        if said.community and not any(
            len(dealt[seat]) < self.hand.street for seat in self.hand.live
        ):
            raise Fault(None, "there is a community card, but none is due")
        for name, given, due in zip(said.players, said.cards, dealt, strict=True):
            if len(given) > len(due):
                raise Fault(None, f"{name} is dealt {len(given)} cards, but is due {len(due)}")

    def _place_rake(self) -> None:
        """The sites give the rake as one sum. What each pot paid out tells its share of it."""
        said, rake = self.said, sum(self.said.rake or ())
        if not rake:
            return
        if rake > self.hand.pot:
            raise Fault(None, f"the rake, {self.money(rake)}, is more than the pot")
        if not (pots := settled_pots(self.hand)):
            said.rake = []
            if self._settle_again():
                raise Fault("_rake", "the rake is more than the side pot that it is taken from")
        if len(said.paid_by_pot) > 1:
            shares = [pot.amount - said.paid_by_pot.get(n, 0) for n, pot in enumerate(pots)]
            if sum(shares) == rake and min(shares) >= 0:
                said.rake = shares
                self._settle_again()

    def _forfeit_mucks(self) -> None:
        """A pot that all its players give up goes to the last of them."""
        said, pots = self.said, settled_pots(self.hand)
        mucked = [seat for seat in said.mucked if seat not in said.shown]
        last = {max(p.seats, key=mucked.index) for p in pots if set(p.seats) <= set(mucked)}
        while winners := _showdown_winners(pots) & set(mucked) - last - said.forfeited:
            said.forfeited |= winners
            pots = self._settle_again()

    def _payouts(self, pots: tuple[Pot, ...]) -> tuple[list[int], list[int]]:
        """What each seat collected: by the file, where it says, and by the engine."""
        figures = self._figures(pots)
        paid = figures["won"][:]
        for _, figure, seat, chips, _ in reversed(self.said.claims):
            if figure in _PAID:
                paid[seat] = chips - figures[figure][seat] + figures["won"][seat]
        return paid, figures["won"]

    def _split_in_former_chips(self) -> None:
        """The engine splits such a pot if it is raked down to the number of chips in it."""
        said, chip = self.said, self.said.former_chip
        if not (pots := settled_pots(self.hand)):
            return
        paid, won = self._payouts(pots)
        if paid == won or any((pot.amount - pot.rake) % chip for pot in pots):
            return
        rake, said.rake = said.rake, [p.amount - (p.amount - p.rake) // chip for p in pots]
        if paid == [chip * chips for chips in self._figures(self._settle_again())["won"]]:
            said.odd_chips = [by_file - due for by_file, due in zip(paid, won, strict=True)]
        said.rake = rake
        self._settle_again()

    def _follow_payouts(self) -> None:
        """Takes the room's rake and odd chips from its payouts, if they can explain those."""
        said, hand, pots = self.said, self.hand, settled_pots(self.hand)
        if not (pots and said.claims):
            return
        paid, won = self._payouts(pots)
        rake, stated = hand.pot - sum(paid), said.rake
        if paid == won or rake < 0 or (stated is not None and rake != sum(stated)):
            return
        if stated is None and rake * _LEAST_POT_PER_RAKE > hand.pot:
            place = next((claim.place for claim in said.claims if claim.figure in _PAID), None)
            missing = f"{self.money(rake)} of the pot of {self.money(hand.pot)} is paid to nobody"
            raise Fault(place, f"{missing}, and over a fifth is too much for an unstated rake")
        rules = said.rules
        unit = gcd(rules.ante, rules.bring_in, rules.small_bet, rules.big_bet)
        others = division.possible_rakes(pots, paid, gcd(unit, *paid, *(p.amount for p in pots)))
        fits = []  # with how many chips each has to move
        for said.rake in chain([stated or [rake]], islice(others, _MOST_RAKES_TRIED)):
            said.odd_chips = []
            if (pots := self._settle_again()) and (odd := division.odd_chips(pots, paid, unit)):
                if not any(odd):
                    return
                said.odd_chips = odd
                if self._figures(self._settle_again())["won"] == paid:
                    fits.append((sum(map(abs, odd)), self.hand))
        self.hand = min(fits, key=lambda fit: fit[0])[1] if fits else hand

    def _check_claims(self, pots: tuple[Pot, ...]) -> None:
        figures = self._figures(pots)
        for claim in self.said.claims:
            by_owner = figures.get(claim.figure, ())
            true = by_owner[claim.owner] if claim.owner < len(by_owner) else 0
            if abs(claim.chips - true) < claim.rounded_to:
                continue
            if claim.figure != "ante" and not pots:
                raise Fault(claim.place, f"the file gives a result, but {self._why_no_result()}")
            raise Fault(
                claim.place,
                f"{self._name_of(claim)} is {self.money(claim.chips)} in the file, "
                f"but {self.money(true)} by the rules",
            )

    def _figures(self, pots: tuple[Pot, ...]) -> dict[Figure, list[int]]:
        """The engine's own figures, by seat or by pot. A hand with no result has only some."""
        hand = self.hand
        antes = [*map(sub, hand.starting_stacks, internal.stacks_behind(internal.rewound(hand)))]
        if not pots:
            return {"ante": antes, "stack": list(internal.stacks_behind(hand))}
        high, won = [0] * hand.players, [0] * hand.players
        for pot in pots:
            for seat, chips in pot.high.items():
                high[seat] += chips
                won[seat] += chips
            for seat, chips in pot.low.items():
                won[seat] += chips
        returned = list(internal.returned_bets(hand))
        return {
            "ante": antes,
            "returned": returned,
            "won": won,
            "won_and_returned": [*map(add, won, returned)],
            "high": high,
            "stack": list(hand.stacks),
            "total": [hand.pot],
            "net_total": [sum(won)],
            "net_total_and_returned": [sum(won) + sum(returned)],
            "gross_pot": [pot.amount for pot in pots],
            "net_pot": [pot.amount - pot.rake for pot in pots],
        }

    def _why_no_result(self) -> str:
        if self.hand.actor is None:
            return "the cards that would decide it are unknown"
        street = STREET_NAMES[self.hand.street]
        return f"{self.said.players[self.hand.actor]} has yet to act on {street} street"

    def _name_of(self, claim: Claim) -> str:
        if claim.figure in ("gross_pot", "net_pot"):
            owner = f"side pot {claim.owner}" if claim.owner else "the main pot"
        else:
            owner = self.said.players[claim.owner]
        return _FIGURES[claim.figure].format(owner)

    def _check_mucks(self, pots: tuple[Pot, ...]) -> None:
        """Where cards speak, a history in which known cards are mucked and win is false."""
        said = self.said
        for seat, place in said.mucked.items():
            if not self.hand.is_over:
                raise Fault(place, f"{said.players[seat]} mucks before the betting is over")
            if said.house_known and seat not in said.shown and seat in _showdown_winners(pots):
                raise Fault(place, f"{said.players[seat]} mucks cards that win")


def _showdown_winners(pots: tuple[Pot, ...]) -> set[int]:
    return {seat for pot in pots if len(pot.seats) > 1 for seat in pot.high | pot.low}
