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
    )


def deal_third_street(s: State) -> None:
    """Two cards down and one up."""
    s.street = 3
    s.has_community = False
    for seat in range(s.players):
        s.held[seat] = s.boards[seat] = 0
        for position in range(3, 7):
            s.cards[seat][position] = UNKNOWN
        for position in range(3):
            deal_to(s, seat, position)


def deal_next_street(s: State) -> None:
    """One card to each live player, all-in or not, or one for all if the deck is too short."""
    s.street += 1
    if s.street == 7 and cards_left(s) < count(s.live):
        deal_community(s)
        return
    for seat in range(s.players):
        if has(s.live, seat):
            deal_to(s, seat, s.street - 1)


def deal_to(s: State, seat: int, position: int) -> None:
    if s.deck[seat][position] == UNPLANNED:
        s.deck[seat][position] = take_spare(s)
    give(s, seat, position, s.deck[seat][position])
    s.dealt[seat] = position + 1


def give(s: State, seat: int, position: int, card: int) -> None:
    """The door card and the three after it are face up, and make a player's board."""
    s.cards[seat][position] = card
    if card != UNKNOWN:
        s.held[seat] |= card_mask(card)
        if DOOR <= position < 6:
            s.boards[seat] |= card_mask(card)


def deal_community(s: State) -> None:
    """The community card is everyone's seventh card, and part of nobody's board."""
    if s.planned_community == UNPLANNED:
        s.planned_community = take_spare(s)
    s.has_community = True
    for seat in range(s.players):
        if has(s.live, seat):
            give(s, seat, 6, s.planned_community)


def cards_left(s: State) -> int:
    """No card is burned, and no folded card is dealt again."""
    out = 0
    for seat in range(s.players):
        out += s.dealt[seat]
    return DECK_SIZE - out


def take_spare(s: State) -> int:
    """An undealt card, for a place that the deck didn't reach: the one needed least."""
    for seat in range(s.players):
        if not has(s.live, seat):
            for position in range(s.dealt[seat], 7):
                if s.deck[seat][position] != UNPLANNED:
                    return take_planned(s, seat, position)
    card = s.planned_community
    if card != UNPLANNED:
        s.planned_community = UNPLANNED
        return card
    for seat in range(s.players - 1, -1, -1):
        if s.deck[seat][6] != UNPLANNED and s.cards[seat][6] == UNKNOWN:
            return take_planned(s, seat, 6)
    return UNKNOWN


def take_planned(s: State, seat: int, position: int) -> int:
    card = s.deck[seat][position]
    s.deck[seat][position] = UNPLANNED
    return card


def first_to_act(s: State) -> int:
    """If the player whose cards make him first is all-in, the next one with chips goes instead."""
    recorded = s.record.openers[s.street]
    if recorded != NOBODY and hidden_board_could_open(s, recorded):
        return recorded
    return clockwise_from(bring_in_seat(s) if s.street == 3 else best_board_seat(s), s.active)


def bring_in_seat(s: State) -> int:
    """The lowest door card. Cards are numbered by rank and then by suit, clubs first."""
    found = 0
    for seat in range(1, s.players):
        if s.cards[seat][DOOR] < s.cards[found][DOOR]:
            found = seat
    return found


def best_board_seat(s: State) -> int:
    """The best live board, or the lowest seat among equals. Four cards make no straight."""
    found = lowest(s.live)
    best = board_value(s.boards[found])
    for seat in range(lowest(s.live) + 1, s.players):
        if has(s.live, seat):
            value = board_value(s.boards[seat])
            found = seat if value > best else found
            best = max(best, value)
    return found


def board_is_hidden(s: State, seat: int) -> bool:
    return count(s.boards[seat]) < min(s.street, 6) - DOOR


def hidden_board_could_open(s: State, opener: int) -> bool:
    """A record's word on who opened stands only where unknown up cards could explain it."""
    for seat in range(s.players):
        if has(s.live, seat) and board_is_hidden(s, seat):  # noqa: SIM102
            if clockwise_from(seat, s.active) == opener:
                return True
    return False


def may_show_open_pair(s: State) -> bool:
    """Whether a live player's two up cards are a pair, or might be as one is unknown."""
    for seat in range(s.players):
        if has(s.live, seat) and count(ranks_in(s.boards[seat])) < 2:
            return True
    return False
