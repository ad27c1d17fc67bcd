"""Deals whole hands that a view could have come from."""

cimport cython

from stud8.engine.states cimport copy_state
from stud8.engine.view cimport sample_from

from stud8.engine.internal import dealt_cards

cdef enum:
    STIRS_ABOVE = 10_000  # draws, which take about as long as stirring


def hidden_seats(View view not None):
    """Those that have acted and whose hole cards it doesn't show: the ones to infer a range for."""
    dealt = dealt_cards(view)
    return {seat for _, seat, *_ in view.moves if dealt[seat][0] is dealt[seat][1] is None}


@cython.final
cdef class Deals:
    """Down cards come from {seat: range}, and the rest at random. Threads may share it.

    A user's ranges are refused if they can hardly be dealt. Those that were `inferred` rule nothing
    out, so they always can be, even where a crowded seventh street leaves no card over.
    """

    def __cinit__(self, View view not None, ranges, inferred):
        self.view, self.ranges = view, DownCards(view, ranges) if ranges else None
        if inferred:
            self.ranges = DownCards(view, {**ranges, **inferred}, STIRS_ABOVE)

    cdef int deal(self, State *hand, rng_stream *stream) except -1 nogil:
        cdef State supposed
        if self.ranges is None:
            return sample_from(&self.view.state, hand, stream)
        copy_state(&supposed, &self.view.state)
        self.ranges.draw_into(&supposed, stream)
        return sample_from(&supposed, hand, stream)
