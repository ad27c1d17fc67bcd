"""What `stud8 play` draws. All of it comes from one player's `SeenHand`, so nothing can leak."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from rich.cells import cell_len, set_cell_size
from rich.console import Console
from rich.panel import Panel
from rich.status import Status
from rich.table import Table as Grid
from rich.text import Text

from stud8.cards.text import RANKS, SUIT_SYMBOLS, UNKNOWN_TEXT, Card
from stud8.engine.internal import dealt_cards, pots_so_far
from stud8.engine.results import STREET_NAMES, Event
from stud8.engine.view import View
from stud8.play.hints import money
from stud8.table.cash_game import BUTTON, SEATS, SeenHand
from stud8.table.narration import describe, plain

WIDTH = 80
_SEAT_WIDTH = len("[As 2s] 3s 4s 5s 6s [7s]")  # three of these and the frame make 80 columns
_RING = ((0, 1, 2), (7, None, 3), (6, 5, 4))  # clockwise round the pot
NEAREST_PLACE = _RING[-1][1]
_INKS = ("color(28)", "color(26)", "color(160)", "color(16)")  # a four-colour deck, by suit


@dataclass
class Felt:
    screen: Console
    lists_dead_cards: bool = False
    turn: int = 0  # how many places clockwise the table has been turned

    @property
    def width(self) -> int:
        return min(self.screen.width, WIDTH)

    def say(self, line: str | Text = "", style: str = "") -> None:
        self.screen.print(Text.assemble(line, style=style), width=self.width)

    def complain(self, cause: object) -> None:
        self.say(f"Sorry: {plain(str(cause))}.", "yellow")

    def waiting_for(self, name: str) -> Status:
        """Says whose turn it is, on a line that goes away again."""
        return self.screen.status(Text(f"{self.name(name)} to act", "dim"), spinner="line")

    def flow(self, items: Iterable[Text], indent: int = 0, gap: int = 3) -> None:
        """Prints items in lines that break between them."""
        lines: list[Text] = []
        for item in items:
            if lines and lines[-1].cell_len + gap + item.cell_len <= self.width:
                lines[-1] += Text(" " * gap) + item
            else:
                lines.append(Text(" " * indent) + item)
        for line in lines:
            self.say(line)

    def name(self, name: str, width: int = _SEAT_WIDTH) -> str:
        """A name as the terminal will show it, cut to a width."""
        encoding = self.screen.encoding
        name = plain(name).encode(encoding, "backslashreplace").decode(encoding)
        return name if cell_len(name) <= width else set_cell_size(name, max(width - 2, 0)) + ".."

    def cards(self, cards: Iterable[Card | None]) -> Text:
        return Text(" ").join(map(self._card, cards))

    def holding(self, cards: Sequence[Card | None]) -> Text:
        """Cards in dealing order, with the down cards in brackets."""
        text = Text.assemble("[", self.cards(cards[:2]), "] ", self.cards(cards[2:6]))
        return Text.assemble(text, " [", self.cards(cards[6:]), "]") if cards[6:] else text

    def _card(self, card: Card | None) -> Text:
        """Without colour, a letter tells the suits apart better than a symbol does."""
        screen = self.screen
        pictures = screen.color_system and not screen.no_color and not screen.options.ascii_only
        if card is None:
            return Text("░░" if pictures else UNKNOWN_TEXT, "color(67)")
        face = RANKS[card.rank] + SUIT_SYMBOLS[card.suit] if pictures else str(card)
        return Text(face, f"{_INKS[card.suit]} on color(231)")

    def draw_empty(self) -> None:
        self._draw("stud8", {}, [Text("Seven Card Stud Hi/Lo"), Text("eight or better")])

    def draw(self, seen: SeenHand, *, looking_back: bool = False) -> None:
        """The table in a hand. Mucked cards are turned up only for looking back."""
        view, events = seen.view, seen.view.events
        face_down = {
            hand.seat
            for hand in view.showdown
            if not (hand.shown or looking_back or hand.seat == view.seat)
        }
        seats = {}
        for seat, cards in enumerate(dealt_cards(view)):
            heading = self._heading(seen.seats[seat], seen.names[seat], view.stacks[seat])
            if seat not in view.live:
                heading.stylize("dim")
                seats[seen.seats[seat]] = [heading, Text("folded", "dim"), Text()]
                continue
            if seat in face_down:
                cards = (None, None, *cards[2:6], None)[: len(cards)]
            heading.stylize("bold" if seat == view.seat else "")
            seats[seen.seats[seat]] = [heading, self.holding(cards), _status(view, seat, events)]

        middle = [Text(f"Pot {money(view.pot)}", "bold yellow")]
        if view.community:
            middle.append(Text.assemble("Community card ", self.cards([view.community])))
        stakes = f"{money(view.rules.small_bet)}/{money(view.rules.big_bet)}"
        stage = "showdown" if view.showdown else f"{STREET_NAMES[view.street]} street"
        self._draw(f"Hand {seen.number}, {stakes}, {stage}", seats, [Text(), *middle])
        self.flow(self._side_pots(seen))
        if self.lists_dead_cards:
            dead = [self.cards([card]) for card in sorted(view.dead, reverse=True)]
            self.flow([Text("Dead cards:"), *(dead or [Text("none")])], gap=1)

    def _side_pots(self, seen: SeenHand) -> Iterator[Text]:
        """Once an all-in has made any, each pot with the seats that can win it."""
        view = seen.view
        pots = [(p.amount, p.seats) for p in view.pots] if view.is_over else pots_so_far(view)
        pots = [(chips, seats) for chips, seats in pots if len(seats) > 1]
        for number, (chips, seats) in enumerate(pots if len(pots) > 1 else ()):
            name = f"Side pot {number}" if number else "Main pot"
            places = ", ".join(str(seen.seats[seat] + 1) for seat in seats)
            yield Text.assemble((f"{name}: {money(chips)}", "yellow"), f" (seats {places})")

    def _heading(self, seat: int, name: str, stack: int | None) -> Text:
        label = Text(f"{seat + 1} ")
        if seat == BUTTON:
            label += Text.assemble(("(B)", "bold yellow"), " ")
        chips = "" if stack is None else f"  {money(stack)}"
        room = max(_SEAT_WIDTH - label.cell_len - len(chips), 0)
        return label + self.name(name, room) + chips

    def _draw(self, title: str, seats: dict[int, list[Text]], middle: list[Text]) -> None:
        places: dict[int | None, Text] = {None: Text("\n", justify="center").join(middle)}
        for seat in SEATS:
            empty = Text.assemble(self._heading(seat, "empty", None), style="dim")
            places[seat] = Text("\n").join(seats.get(seat, [empty]))
        is_ring = self.width == WIDTH
        rows = [[x if x is None else (x - self.turn) % len(SEATS) for x in row] for row in _RING]
        if not is_ring:
            rows = [[seat] for seat in (*sorted({*seats, BUTTON}), None)]
        grid = Grid.grid(padding=(0, 2, int(is_ring), 0), collapse_padding=False)
        for _ in rows[0]:
            grid.add_column(width=_SEAT_WIDTH, overflow="fold")
        for row in rows:
            grid.add_row(*(places[seat] for seat in row))
        self.screen.print(Panel(grid, title=Text(title), border_style="green"), width=self.width)


def _status(view: View, seat: int, events: Sequence[Event]) -> Text:
    """The line under a live player's cards. A table is drawn at the viewer's turn or the end."""
    own = [event for event in events if event.seat == seat]
    if seat == view.actor:
        return Text.assemble((" YOUR TURN ", "reverse yellow"))
    if won := sum(event.amount for event in own if event.kind == "win"):
        return Text(f"wins {money(won)}", "bold green")
    if view.is_over:
        return Text("mucks" if own[-1].kind == "muck" else "shows", "dim")
    if not view.stacks[seat]:
        return Text("all-in" + (f" for {money(view.bets[seat])}" if view.bets[seat] else ""), "red")
    if own[-1].action is None or own[-1].street != view.street:
        return Text()
    return Text(describe(own[-1], view, [""] * view.players, money).strip(), "cyan")
