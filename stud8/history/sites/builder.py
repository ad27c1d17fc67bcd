"""Builds the transcript of a site's hand from what its lines say, whatever their words."""

from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

from stud8.cards.text import Card, format_cards
from stud8.errors import Stud8Error
from stud8.history.sites.stakes import Stakes, rules_of
from stud8.history.transcript import Claim, Fault, Figure, Transcript, Turn, Verb
from stud8.rules.config import ShortAllIn

Cards: TypeAlias = tuple[Card | None, ...]


@dataclass(frozen=True, kw_only=True)
class House:
    """How a site plays and what its figures mean."""

    short_all_in: ShortAllIn | None = None  # None if its house rules aren't known
    payout: Figure = "won"
    total: Figure | None = "total"  # None if it prints none
    pots: Figure = "net_pot"
    former_chip: int = 1  # in cents, the smallest that it once split pots in
    has_cents: bool = False  # even where no amount shows them
    deals_from_any_seat: bool = False  # and not always from the lowest
    sorts_down_cards: bool = False
    hides_last_cards: bool = False  # of players who showed before they were dealt
    lists_every_payout: bool = True  # apart from the summary's lines for the seats
    summarises_every_seat: bool = True


class _Payout(NamedTuple):
    row: int
    seat: int
    chips: int
    half: str | None


class Builder:
    """Takes the news of one line at a time, and then gives the transcript."""

    def __init__(self, house: House, said: Transcript, numbers: list[int]) -> None:
        self.house, self.said, self.numbers = house, said, numbers
        self.row = 0  # the place of the line being taken
        self.street = 0
        self._seats = {name: seat for seat, name in enumerate(said.players)}
        self._bets = [0] * len(numbers)  # on this street
        self._folded: set[int] = set()
        self._dealt: set[int] = set()  # on this street
        self._dealt_down: set[int] = set()
        self._antes: dict[str, tuple[int, int]] = {}  # the row and the chips
        self._returned: dict[int, tuple[int, int]] = {}
        self._payouts: list[_Payout] = []
        self._summarised: list[int] = []  # by the table's numbers
        self._has_total = False

    def seat(self, name: str) -> int:
        if name not in self._seats:
            raise Stud8Error(f"{name} is not dealt in")
        return self._seats[name]

    # Antes and cards

    def ante(self, name: str, chips: int, all_in: bool = False) -> None:
        if name in self._antes or self.street:
            raise Stud8Error(f"{name} antes out of turn")
        self._antes[name] = self.row, chips

    def return_ante(self, name: str, chips: int) -> None:
        if self._antes.pop(name, (0, 0))[1] != chips:
            raise Stud8Error(f"{name} gets back an ante that he didn't pay")

    def begin_street(self, street: int) -> None:
        if street != max(self.street + 1, 3) or street > 7:
            raise Stud8Error("the streets are out of order")
        self.street, self._bets, self._dealt = street, [0] * len(self._bets), set()
        count = min(street, 7 - len(self.said.community))
        for seat, own in enumerate(self.said.cards):
            if seat not in self._folded:
                own += [None] * (count - len(own))

    def reach_street(self, street: int) -> None:
        """For a heading that may come late, when the cards have begun the street already."""
        if street > self.street:
            self.begin_street(street)

    def deal(self, name: str, cards: Cards) -> None:
        """The line has all of a player's cards, or all but the first two, or the new one alone."""
        own = self.said.cards[seat := self.seat(name)]
        if seat in self._folded:
            raise Stud8Error(f"{name} has folded, but is dealt a card")
        new = [card for card in cards if card is None or card not in self.said.community]
        if len(new) not in (len(own), len(own) - 2, 1, 0) or not own:
            raise Stud8Error(f"{name} can't hold {format_cards(cards)} on this street")
        new[:0] = [None] * (len(own) - len(new))
        if own[:-1] == new[:-1] and own[-1] is None and new[-1] not in own:  # nearly always
            own[-1] = new[-1]
        elif any(a and b and a != b for a, b in zip(own[2:6], new[2:6], strict=True)):
            raise Stud8Error(f"the up cards of {name} were {format_cards(filter(None, own[2:6]))}")
        else:
            self.said.reveal(seat, new)
        self._dealt.add(seat)
        if self.street == 3 and new[0] is not None:
            self._dealt_down.add(seat)

    def deal_next(self, name: str, cards: Cards) -> None:
        """Where headings can't be relied on, a second deal to a player begins the next street."""
        if not self.street or self.seat(name) in self._dealt:
            self.begin_street(max(self.street + 1, 3))
        self.deal(name, cards)

    def show(self, name: str, cards: Cards = ()) -> None:
        self.turn_up(name, cards)
        self.said.shown.add(self.seat(name))

    def muck(self, name: str, cards: Cards = ()) -> None:
        self.turn_up(name, cards)
        self.said.mucked.setdefault(self.seat(name), self.row)

    def turn_up(self, name: str, cards: Cards) -> None:
        own = self.said.cards[seat := self.seat(name)]
        if self.house.sorts_down_cards and cards and len(own) == 7 and own.count(None) == 3:
            self.said.unordered.add(seat)
        self.said.reveal(seat, cards)

    # Betting

    def bring_in(self, name: str, chips: int, all_in: bool = False) -> None:
        self._take_turn(name, "bring_in", chips, all_in)

    def fold(self, name: str, cards: Cards = ()) -> None:
        if cards:
            self.show(name, cards)
        self._folded.add(seat := self.seat(name))
        self.said.turns.append(Turn(self.row, self.street, seat, "fold"))

    def call(self, name: str, chips: int = 0, all_in: bool = False) -> None:
        self._take_turn(name, "call", chips, all_in)

    def call_to(self, name: str, chips: int, all_in: bool = False) -> None:
        """The chips are all that he has put in on this street."""
        if chips <= self._bets[self.seat(name)]:
            raise Stud8Error(f"{name} calls to no more than he has put in")
        self.call(name, chips - self._bets[self.seat(name)], all_in)

    def raise_to(
        self,
        name: str,
        chips: int,
        all_in: bool = False,
        by: int | None = None,
        added: int | None = None,
    ) -> None:
        """`by` is measured from the price, and `added` from what he had put in."""
        if added is not None and self._bets[self.seat(name)] + added != chips:
            raise Stud8Error(f"the chips that {name} adds don't make the total of his raise")
        self._take_turn(name, "raise", chips, all_in, by)

    def bet_double(self, name: str, chips: int) -> None:
        """A big bet on fourth street, which says so."""
        self._take_turn(name, "raise_big" if self.street == 4 else "raise", chips, False)

    def put_in(self, name: str, chips: int, all_in: bool = False) -> None:
        """Only the amount tells whether these chips bring in, call or raise."""
        total = self._bets[self.seat(name)] + chips
        if not self.said.turns:
            self.bring_in(name, chips, all_in)
        elif total > max(self._bets):
            self.raise_to(name, total, all_in)
        else:
            self.call(name, chips, all_in)

    def _take_turn(
        self, name: str, verb: Verb, chips: int, all_in: bool, by: int | None = None
    ) -> None:
        seat = self.seat(name)
        self._bets[seat] = chips if "raise" in verb else self._bets[seat] + chips
        self.said.turns.append(Turn(self.row, self.street, seat, verb, chips, all_in, by))

    # The result

    def return_bet(self, name: str, chips: int) -> None:
        if name not in self._seats and name in self._antes:
            self.return_ante(name, chips)
            return
        earlier = self._returned.get(self.seat(name), (0, 0))[1]
        self._returned[self.seat(name)] = self.row, earlier + chips

    def collect(self, name: str, chips: int, pot: str = "pot") -> None:
        """`pot` is the site's name for it, such as "the low side pot #2"."""
        pot, paid = pot.lower(), self.said.paid_by_pot
        number = int(pot[-1]) if pot[-1].isdecimal() else int("side" in pot)
        paid[number] = paid.get(number, 0) + chips
        half = "high" if "high" in pot else "low" if "low" in pot else None
        self._payouts.append(_Payout(self.row, self.seat(name), chips, half))

    def total(self, chips: int, pots: list[int], rake: int | None, rounded_to: int = 1) -> None:
        """Only the first counts: another belongs to a hand that has lost its start."""
        if not self._has_total and self.house.total:
            self._has_total = True
            self.said.claims.append(Claim(self.row, self.house.total, 0, chips, rounded_to))
            for number, pot in enumerate(pots):
                self.claim(self.house.pots, number, pot)
            self.said.rake = None if rake is None else [rake]

    def summarise(self, number: int) -> bool:
        """Notes the summary's line for a seat at the table, and says whether it is this hand's.

        A seat's lines come together. A later one belongs to a hand that has lost its start.
        """
        is_its_own = number not in self._summarised or self._summarised[-1] == number
        self._summarised.append(number if is_its_own else -1)
        return is_its_own

    def credit(self, name: str, chips: int) -> None:
        """A payout in the summary, which may take a line for each half."""
        figure, seat, claims = self.house.payout, self.seat(name), self.said.claims
        if claims and (claims[-1].figure, claims[-1].owner) == (figure, seat):
            chips += claims.pop().chips
        self.claim(figure, seat, chips)

    def claim(self, figure: Figure, owner: int, chips: int) -> None:
        self.said.claims.append(Claim(self.row, figure, owner, chips))

    def finish(self, stakes: Stakes) -> Transcript:
        said, house = self.said, self.house
        antes = [self._antes.get(name, (0, 0)) for name in said.players]
        said.claims[:0] = [
            *(Claim(row, "ante", seat, chips) for seat, (row, chips) in enumerate(antes)),
            *(Claim(row, "returned", seat, chips) for seat, (row, chips) in self._returned.items()),
            *self._payout_claims(),
        ]
        said.rules = rules_of(said, stakes, [chips for _, chips in antes], house.short_all_in)
        said.house_known = house.short_all_in is not None
        said.former_chip = house.former_chip if said.currency else 1
        if said.house_known and said.rake is None:
            said.rake = []
        if said.hero is None and len(self._dealt_down) == 1:
            (said.hero,) = self._dealt_down
        if house.hides_last_cards:
            self._concede_to_hidden_cards()
        return said

    def check_whole(self) -> None:
        house = self.house
        has_end = self._has_total if house.total else self._payouts
        if not has_end or (
            house.summarises_every_seat and max(self.numbers) not in self._summarised
        ):
            raise Stud8Error("the hand is cut off in its summary")
        for name, own in zip(self.said.players, self.said.cards, strict=True):
            if None in own[2:6]:
                raise Fault(0, f"an up card of {name} is missing")
        for name, (row, _) in self._antes.items():
            if name not in self._seats:
                raise Fault(row, f"{name} antes, but is not dealt in")

    def _payout_claims(self) -> list[Claim]:
        """A missing line claims that nothing was paid."""
        seats = set(self._seats.values())
        if not self.house.lists_every_payout:
            seats -= {c.owner for c in self.said.claims if c.figure == self.house.payout}
        claims = []
        for seat in dict.fromkeys([*(payout.seat for payout in self._payouts), *sorted(seats)]):
            own = [payout for payout in self._payouts if payout.seat == seat]
            row = own[0].row if own else 0
            claims.append(Claim(row, self.house.payout, seat, sum(payout.chips for payout in own)))
            if own and self.house.short_all_in and all(payout.half for payout in own):
                high = sum(payout.chips for payout in own if payout.half == "high")
                claims.append(Claim(row, "high", seat, high))
        return claims

    def _concede_to_hidden_cards(self) -> None:
        """If a winner's last card is never printed, only the payout tells who lost to it."""
        said, winners = self.said, {payout.seat for payout in self._payouts}
        if any(None in said.cards[seat] for seat in winners):
            for seat in set(self._seats.values()) - self._folded - winners:
                said.shown.discard(seat)
                said.mucked.setdefault(seat, self._payouts[0].row)
