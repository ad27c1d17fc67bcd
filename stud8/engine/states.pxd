# Copying a state, and the one way to play recorded actions into it.

from libc.string cimport memcpy
from libstud8 cimport stud8_move

from stud8.rules cimport betting, dealing, streets
from stud8.rules.state cimport DEALER, State, has

cdef enum:
    ANY_SEAT = 255  # in a move: whoever is to act
    NEVER = 8  # as a street


cdef inline void copy_state(State *to, const State *source) noexcept nogil:
    """An assignment, less the unused end of the moves."""
    memcpy(to, source, <char *>&source.betting.moves[source.betting.move_count] - <char *>source)


cdef inline void branch(State *to, const State *source) noexcept nogil:
    """Copies only what play changes, into a state that has the same setup and notes."""
    cdef const char *end = <char *>&source.betting.moves[source.betting.move_count]
    memcpy(&to.cards, &source.cards, end - <char *>&source.cards)


cdef inline int replay(State *s, const stud8_move *moves, int count, int halt) noexcept nogil:
    """Plays a hand from its antes, and returns how many of the moves were in turn and legal.

    It stops at the first that isn't. It deals no card of the street `halt`, which may be NEVER.
    """
    cdef int done = 0
    streets.start(s)
    while True:
        while s.betting.actor == DEALER and s.betting.street < halt:
            dealing.deal_street(s)
            streets.open_street(s)
        if done == count or moves[done].seat not in (s.betting.actor, ANY_SEAT):
            return done
        if moves[done].action > 3 or not has(s.betting.legal, moves[done].action):
            return done
        betting.act(&s.betting, &s.setup.rules, moves[done].action)
        done += 1
