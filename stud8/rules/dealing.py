# cython: annotation_typing=False, infer_types=True, cdivision=True
"""Who gets which card, and who acts first."""

import cython

if not cython.compiled:
    from stud8.rules.state import (
        DECK_SIZE,
        DOOR,
        NOBODY,
        UNKNOWN,
        UNPLANNED,
        State,
        board_value,
        card_mask,
        clockwise_from,
        count,
        has,
        lowest,
        ranks_in,
        without_lowest,
    )


def collect_cards(s: State) -> None:
    s.cards.has_community = False
    for seat in range(s.setup.players):
        s.cards.dealt[seat] = s.cards.held[seat] = s.cards.boards[seat] = 0
        for position in range(7):
            s.cards.of[seat][position] = UNKNOWN


def deal_street(s: State) -> None:
    """Three cards and then one to each live player, all-in or not."""
    street, live = s.betting.street, s.betting.live
    if street == 3:
        for seat in range(s.setup.players):
            for position in range(3):
                deal_to(s, seat, position)
    elif street == 7 and needs_community(s):
        deal_community(s)
    else:
        while live:
            deal_to(s, lowest(live), street - 1)
            live = without_lowest(live)


def deal_to(s: State, seat: int, position: int) -> None:
    card = s.cards.deck[seat][position]
    if card == UNPLANNED:
        card = s.cards.deck[seat][position] = take_spare(s)
    give(s, seat, position, card)
    s.cards.dealt[seat] = position + 1


def give(s: State, seat: int, position: int, card: int) -> None:
    """The door card and the three after it are face up, and make a player's board."""
    s.cards.held[seat] |= card_mask(card)
    if DOOR <= position < 6:
        s.cards.boards[seat] |= card_mask(card)
    s.cards.of[seat][position] = card


def deal_community(s: State) -> None:
    """The community card is everyone's seventh card, and part of nobody's board."""
    if s.cards.planned_community == UNPLANNED:
        s.cards.planned_community = take_spare(s)
    s.cards.has_community = True
    for seat in range(s.setup.players):
        if has(s.betting.live, seat):
            give(s, seat, 6, s.cards.planned_community)


def needs_community(s: State) -> bool:
    """Whether the deck is too short for a seventh card each. None is burned, or dealt again."""
    if 7 * s.setup.players <= DECK_SIZE:
        return False
    left = DECK_SIZE
    for seat in range(s.setup.players):
        left -= min(s.cards.dealt[seat], 6) + has(s.betting.live, seat)
    return left < 0


def take_spare(s: State) -> int:
    """An undealt card, for a place that the deck didn't reach: the one needed least."""
    for seat in range(s.setup.players):
        if not has(s.betting.live, seat):
            for position in range(s.cards.dealt[seat], 7):
                if s.cards.deck[seat][position] != UNPLANNED:
                    return take_planned(s, seat, position)
    card = s.cards.planned_community
    if card != UNPLANNED:
        s.cards.planned_community = UNPLANNED
        return card
    for seat in range(s.setup.players - 1, -1, -1):
        if s.cards.deck[seat][6] != UNPLANNED and s.cards.of[seat][6] == UNKNOWN:
            return take_planned(s, seat, 6)
    return UNKNOWN


def take_planned(s: State, seat: int, position: int) -> int:
    card = s.cards.deck[seat][position]
    s.cards.deck[seat][position] = UNPLANNED
    return card


def first_to_act(s: State) -> int:
    """The player whose cards make him first."""
    recorded = s.notes.openers[s.betting.street]
    if recorded != NOBODY and hidden_board_could_open(s, recorded):
        return recorded
    return bring_in_seat(s) if s.betting.street == 3 else best_board_seat(s)


def bring_in_seat(s: State) -> int:
    """The lowest door card. Cards are numbered by rank and then by suit, clubs first."""
    found, least = 0, s.cards.of[0][DOOR]
    for seat in range(1, s.setup.players):
        found = seat if s.cards.of[seat][DOOR] < least else found
        least = min(least, s.cards.of[seat][DOOR])
    return found


def best_board_seat(s: State) -> int:
    """The best live board, or the lowest seat among equals. Four cards make no straight."""
    seats = s.betting.live
    found, best = lowest(seats), 0
    while seats:
        value = board_value(s.cards.boards[lowest(seats)])
        found = lowest(seats) if value > best else found
        best = max(best, value)
        seats = without_lowest(seats)
    return found


def board_is_hidden(s: State, seat: int) -> bool:
    return count(s.cards.boards[seat]) < min(s.betting.street, 6) - DOOR


def hidden_board_could_open(s: State, opener: int) -> bool:
    """A record's word on who opened stands only where unknown up cards could explain it."""
    if not has(s.betting.active, opener):
        return False
    for seat in range(s.setup.players):
        if has(s.betting.live, seat) and board_is_hidden(s, seat):  # noqa: SIM102
            if clockwise_from(seat, s.betting.active) == opener:
                return True
    return False


def may_show_open_pair(s: State) -> bool:
    """Whether a live player's two up cards are a pair, or might be as one is unknown."""
    if s.betting.street != 4:
        return False
    for seat in range(s.setup.players):
        if has(s.betting.live, seat) and count(ranks_in(s.cards.boards[seat])) < 2:
            return True
    return False
