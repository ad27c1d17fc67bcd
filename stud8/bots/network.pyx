# cython: boundscheck=False, wraparound=False
"""The integer network of csrc/network/, as a native bot."""

from cpython.bytes cimport PyBytes_AS_STRING, PyBytes_FromStringAndSize
from cpython.mem cimport PyMem_Free, PyMem_Malloc
from cpython.pycapsule cimport PyCapsule_New
from libc.stdint cimport int16_t, uint8_t, uint16_t, uint64_t, uintptr_t
from libstud8 cimport STUD8_CAPSULE_NAME, STUD8_VERSION, stud8_bot, stud8_view

from stud8.bots.native_bot cimport NativeBot
from stud8.cards.cpu cimport kernels
from stud8.engine cimport loop
from stud8.engine.loop cimport Lineup
from stud8.engine.view cimport View
from stud8.rules.state cimport DOOR, UNKNOWN, State, count

from stud8.errors import Stud8Error


cdef extern from "network/network.h" nogil:
    void network_run(int level, const network_part *, const stud8_view *, network_pass *)
    int network_act(int level, const network_part *, const stud8_view *, uint64_t random)
    void network_mixes(
        int level, const network_part *, const stud8_view *, const uint64_t *, size_t, Mix *
    )


cdef enum:
    CACHE_LINE = 64

cdef size_t SIZE = PARTS * sizeof(network_part) // sizeof(int16_t)
WEIGHT_COUNT = SIZE


cdef int play(void *context, const stud8_view *view, uint64_t random) noexcept nogil:
    return network_act(kernels().level, <network_part *>context, view, random)


cdef void run(const network_part *parts, const stud8_view *view, network_pass *out) noexcept nogil:
    network_run(kernels().level, parts, view, out)


cdef int check_boards(const State *s) except -1:
    """A recorded hand may lack cards that everyone at the table saw."""
    cdef int seat
    for seat in range(s.setup.players):
        if count(s.cards.boards[seat]) < min(s.cards.dealt[seat], 6) - DOOR:
            raise Stud8Error(f"a strategy reads every up card, but seat {seat} has an unknown one")
    if s.cards.has_community and s.cards.planned_community == UNKNOWN:
        raise Stud8Error("a strategy reads every up card, but the community card is unknown")
    return 0


def pack(const int16_t[::1] weights not None):
    """Weights in the form that compresses best: 0, -1, 1, -2 and so on are numbered from 0, and
    all the low bytes come before all the high ones."""
    cdef size_t i, size = len(weights)
    cdef uint16_t number
    packed = PyBytes_FromStringAndSize(NULL, 2 * size)
    cdef uint8_t *planes = <uint8_t *>PyBytes_AS_STRING(packed)
    for i in range(size):
        number = <uint16_t>(2 * weights[i] if weights[i] >= 0 else -2 * weights[i] - 1)
        planes[i], planes[size + i] = number & 255, number >> 8
    return packed


cdef class Network(NativeBot):
    """A bot that plays by `packed` weights, as from `pack`. It never changes."""

    def __init__(self, bytes packed not None, name):
        cdef const uint8_t *planes = packed
        cdef size_t i, size = SIZE
        cdef int number
        if self.memory:
            raise Stud8Error("a strategy can't be changed")
        if <size_t>len(packed) != 2 * size:
            raise Stud8Error(f"a network has {size:,} weights, not {len(packed) // 2:,}")
        self.memory = PyMem_Malloc(2 * size + CACHE_LINE)
        if not self.memory:
            raise MemoryError
        cdef int16_t *weights = <int16_t *>((<uintptr_t>self.memory | CACHE_LINE - 1) + 1)
        for i in range(size):
            number = planes[i] | planes[size + i] << 8
            weights[i] = <int16_t>(number >> 1 ^ -(number & 1))
        self.parts = <network_part *>weights
        cdef stud8_bot bot = stud8_bot(STUD8_VERSION, self.parts, play, NULL)
        NativeBot.__init__(self, PyCapsule_New(&bot, STUD8_CAPSULE_NAME, NULL), name=name)

    def __dealloc__(self):
        PyMem_Free(self.memory)

    cdef void mixes(
        self, const stud8_view *view, const uint64_t *holdings, size_t size, Mix *mixes
    ) noexcept nogil:
        network_mixes(kernels().level, self.parts, view, holdings, size, mixes)

    def probabilities(self, View view not None):
        """How likely it is to take each legal action, as {Action: probability}."""
        cdef const State *s = &view.state
        cdef Lineup lineup
        cdef Mix mix
        check_weights(self)
        if s.betting.actor != view.seat:
            raise Stud8Error(f"it is not the turn of seat {view.seat}")
        check_boards(s)
        if count(s.cards.held[view.seat]) < s.betting.street:
            raise Stud8Error(f"seat {view.seat} has a down card that is unknown")
        loop.open_lineup(&lineup, s, 0)
        loop.enter_hand(&lineup, s, 0)
        cdef const stud8_view *seen = loop.view_for(&lineup, s, view.seat)
        cdef uint64_t holding = seen.mask & ~seen.up_mask
        self.mixes(seen, &holding, 1, &mix)
        cdef double total = <double>mix[0] + mix[1] + mix[2] + mix[3]
        return {action: mix[<int>action] / total for action in view.legal_actions}


cdef int check_weights(Network network) except -1:
    if not network.parts:
        raise Stud8Error("this strategy has no weights: stud8.strategy.load makes one that has")
    return 0


def weights_of(Network network not None):
    """A copy of its 16-bit weights, as they lie in memory."""
    check_weights(network)
    return (<char *>network.parts)[:2 * SIZE]
