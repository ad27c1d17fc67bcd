from stud8.engine.base cimport HandBase
from stud8.rng cimport rng_stream
from stud8.rules.state cimport State


cdef class View(HandBase):
    cdef readonly int seat
    """Whose view it is."""
    cdef rng_stream choices  # for a native bot that is called with it, or 0 for fresh entropy


cdef int unseen_at_showdown(const State *s) noexcept nogil
cdef int sample_from(const State *seen, State *sample, rng_stream *stream) except -1 nogil
cdef View view_of(const State *s, int seat, rules)
