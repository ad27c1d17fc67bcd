"""Plays a transcript through the engine, and compares the two. No rule of the game is here."""

from stud8.engine import internal
from stud8.engine.display import STREET_NAMES
from stud8.engine.hand import Hand
from stud8.engine.results import Pot
from stud8.history.money import money_of
from stud8.history.record import Record, settled_pots
from stud8.history.transcript import Claim, Fault, Figure, Move, Transcript
from stud8.rules.config import Action

_FIGURES: dict[Figure, str] = {
    "ante": "the ante of {}",
    "returned": "the uncalled bet of {}",
    "won": "the payout to {}",
    "high": "the payout to {} for the high",
    "low": "the payout to {} for the low",
    "stack": "the finishing stack of {}",
    "total": "the total pot",
    "gross_pot": "{}",
    "net_pot": "{} after rake",
}


class Replay:
    """One transcript on its way through the engine. After a fault, `record` has it that far."""

    def __init__(self, transcript: Transcript) -> None:
        self.said = transcript
        self.money = money_of(transcript.currency)
        self.hand = self._dealt(transcript.rake)

    def record(self) -> Record:
        said = self.said
        return Record(
            self.hand,
            names=said.players,
            id=said.id,
            currency=said.currency,
            details=said.details,
            unordered=said.unordered,
        )

    def check(self) -> None:
        for move in self.said.moves:
            self._play(move)
        self._check_cards()
        if self.hand.is_over:
            self._place_rake()
            for seat in self.said.shown:
                self.hand.show(seat)
        pots = settled_pots(self.hand)
        self._check_claims(pots)
        self._check_mucks(pots)

    def _dealt(self, rake: list[int], actions: tuple[Action, ...] = ()) -> Hand:
        said = self.said
        return internal.recorded_hand(
            said.rules,
            said.stacks,
            said.cards,
            community=said.community[0] if said.community else None,
            actions=actions,
            rake=rake,
            openers={move.street: move.seat for move in reversed(said.moves)},
            mucked=said.mucked,
        )

    def _play(self, move: Move) -> None:
        hand = self.hand
        if hand.actor != move.seat or hand.street != move.street:
            raise self._fault(move, self._out_of_turn(move))
        action = self._action(move)
        self._check_legal(move, action)
        if move.all_in and (left := hand.stacks[move.seat] - hand.cost(action)):
            raise self._fault(move, f"is said to be all-in, but has {self.money(left)} left")
        hand.act(action)

    def _check_legal(self, move: Move, action: Action) -> None:
        if reason := internal.refusal(self.hand, action):
            verb = "fold" if move.verb == "fold" else "raise"
            raise self._fault(move, f"may not {verb}: {reason}")

    def _fault(self, move: Move, cause: str) -> Fault:
        return Fault(move.place, f"{self.said.players[move.seat]} {cause}")

    def _out_of_turn(self, move: Move) -> str:
        hand = self.hand
        if hand.actor is None:
            return "acts out of turn: the betting is over"
        turn = f"{self.said.players[hand.actor]} is to act"
        if hand.street != move.street:
            turn += f" on {STREET_NAMES[hand.street]} street"
        return f"acts out of turn: {turn}"

    def _action(self, move: Move) -> Action:
        if move.verb == "fold":
            return Action.FOLD
        if move.verb in ("raise", "raise_big"):
            return self._raise(move)
        hand = self.hand
        if (move.verb == "bring_in") != (internal.decision(hand, Action.CALL) == "bring_in"):
            late = move.verb == "bring_in"
            raise self._fault(
                move, "brings in, but no bring-in is due" if late else "must bring in"
            )
        if move.chips is not None and move.chips != hand.to_call:
            did = f"puts in {self.money(move.chips)}" if move.chips else "checks"
            raise self._fault(move, f"{did}, but owes {self.money(hand.to_call)}")
        return Action.CALL

    def _raise(self, move: Move) -> Action:
        """The kind of raise that goes to the move's total."""
        hand, money = self.hand, self.money
        assert move.chips is not None
        choices = [Action.RAISE_BIG if move.verb == "raise_big" else Action.RAISE]
        self._check_legal(move, choices[0])
        if Action.RAISE_BIG in hand.legal_actions:
            choices.append(Action.RAISE_BIG)
        bets = hand.bets
        totals = {bets[move.seat] + hand.cost(action): action for action in reversed(choices)}
        total = move.chips
        if total not in totals and hand.price < total == self._most_to_call(move.seat):
            total = min((full for full in totals if full > total), default=total)
        if total not in totals:
            allowed = " or ".join(map(money, sorted(totals)))
            raise self._fault(move, f"makes it {money(total)}, but the rules make it {allowed}")
        # After a short bring-in, a raise may be measured from what was really put in.
        if move.by is not None and move.chips - move.by not in (hand.price, max(bets)):
            step = f"{money(move.by)} to {money(move.chips)}"
            raise self._fault(move, f"raises {step}, but the price was {money(hand.price)}")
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
        said, rake = self.said, sum(self.said.rake)
        if not rake:
            return
        if rake > self.hand.pot:
            raise Fault(None, f"the rake, {self.money(rake)}, is more than the pot")
        pots = settled_pots(self.hand)
        if not pots and settled_pots(self._replayed(rake=[])):
            raise Fault("_rake", "the rake is more than the side pot that it is taken from")
        if len(said.paid_by_pot) > 1:
            shares = [pot.amount - said.paid_by_pot.get(n, 0) for n, pot in enumerate(pots)]
            if sum(shares) == rake and min(shares) >= 0:
                self.hand = self._replayed(shares)

    def _replayed(self, rake: list[int]) -> Hand:
        return self._dealt(rake, self.hand.actions)

    def _check_claims(self, pots: tuple[Pot, ...]) -> None:
        figures = self._figures(pots)
        for claim in self.said.claims:
            by_owner = figures.get(claim.figure, ())
            true = by_owner[claim.owner] if claim.owner < len(by_owner) else 0
            if claim.chips == true:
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
        seats, start = range(hand.players), hand.starting_stacks
        antes = [
            a - b
            for a, b in zip(start, internal.stacks_behind(internal.rewound(hand)), strict=True)
        ]
        if not pots:
            return {"ante": antes, "stack": list(internal.stacks_behind(hand))}
        high, low = [0] * len(seats), [0] * len(seats)
        for pot in pots:
            for half, shares in ((high, pot.high), (low, pot.low)):
                for seat, chips in shares.items():
                    half[seat] += chips
        return {
            "ante": antes,
            "returned": list(internal.returned_bets(hand)),
            "won": [high[seat] + low[seat] for seat in seats],
            "high": high,
            "low": low,
            "stack": list(hand.stacks),
            "total": [hand.pot],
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
        """Cards speak, so a history in which known cards are mucked and win is not of this game."""
        hand = self.hand
        contested = [pot for pot in pots if len(pot.seats) > 1]
        for seat, place in self.said.mucked.items():
            if not hand.is_over:
                raise Fault(place, f"{self.said.players[seat]} mucks before the betting is over")
            if seat not in self.said.shown and any(seat in p.high | p.low for p in contested):
                raise Fault(place, f"{self.said.players[seat]} mucks cards that win")
