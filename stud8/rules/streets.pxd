cimport cython

from stud8.rules cimport betting, dealing
from stud8.rules.state cimport DEALER, State

cdef void begin(State *s) noexcept nogil
cdef void act(State *s, int action) noexcept nogil
cdef void start(State *s) noexcept nogil
cdef void deal_on(State *s) noexcept nogil


@cython.locals(first=int, pair_shows=bint)
cdef void open_street(State *s) noexcept nogil
