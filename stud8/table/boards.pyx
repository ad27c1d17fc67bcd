"""A spot that is given by its boards and its pot, and not by how it came about."""

from stud8.engine.hand cimport Hand
from stud8.rules cimport dealing, streets
from stud8.rules.state cimport DOOR, NOBODY, State, just

from stud8.arguments import integer
from stud8.cards.text import format_cards, parse_cards
from stud8.engine.internal import recorded_hand
from stud8.errors import Stud8Error
from stud8.limits import MAX_PLAYERS, MAX_STACK

BOARD = 4  # up cards
MOST_DEAD = BOARD * (MAX_PLAYERS - 2)
DEEPEST = MAX_STACK // 2  # which leaves room for what a player has paid


def hand_from_boards(rules, boards, *, street, pot, dead=(), stacks=None):
    """The start of sixth or seventh street between seats 0 and 1, who each put in half the pot.

    Folded seats hold the dead cards, and one of them paid an odd chip. It has no earlier moves, so
    it can be played on but not replayed.
    """
    boards, dead = [parse_cards(board) for board in boards], parse_cards(dead)
    if len(boards) != 2:
        raise Stud8Error(f"the solver takes two boards, not {len(boards)}")
    for board in boards:
        if len(board) != BOARD:
            cards = format_cards(board)
            raise Stud8Error(f"a board is four up cards, not the {len(board)} of {cards!r}")
    if len(dead) > MOST_DEAD:
        raise Stud8Error(f"folded players can show {MOST_DEAD} cards at most, not {len(dead)}")
    parse_cards([*boards[0], *boards[1], *dead])
    half, odd = divmod(integer("the pot", pot, 2, DEEPEST), 2)
    boards += [dead[at : at + BOARD] for at in range(0, max(len(dead), odd), BOARD)]
    paid = [half, half, odd] + [0] * MAX_PLAYERS
    behind = [integer("a stack", each, 1, DEEPEST) for each in stacks or [DEEPEST] * 2]
    behind += [1] * MAX_PLAYERS

    starting = [paid[number] + behind[number] for number in range(len(boards))]
    cdef Hand hand = recorded_hand(rules, starting, [[None, None, *board] for board in boards])
    cdef State *s = &hand.state
    cdef int seat, position
    s.betting.street, s.betting.pot = integer("the street", street, 6, 7), pot
    s.betting.live = s.betting.active = just(0) | just(1)
    s.betting.aggressor = NOBODY
    for seat in range(s.setup.players):
        s.betting.stacks[seat], s.betting.bets[seat] = behind[seat], 0
        for position in range(s.betting.street if seat < 2 else DOOR + len(boards[seat])):
            dealing.deal_to(s, seat, position)
        if not boards[seat]:
            s.cards.dealt[seat] = 0  # or it would seem to have a door card that is unknown
    streets.open_street(s)
    return hand
