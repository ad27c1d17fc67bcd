from libc.stdint cimport uint64_t
from libstud8 cimport stud8_bot

from stud8.engine.loop cimport Lineup
from stud8.rules.state cimport State


cdef struct Question:
    # A public spot, and the holdings to try at it: a row for each holding in each order.
    State spot, supposed
    Lineup lineup
    const uint64_t *masks
    Py_ssize_t holdings, rows
    int hole_orders
    bint may_pass


cdef class Policy:
    cdef readonly object bot, listener
    cdef readonly str name
    cdef const stud8_bot *native  # or NULL
    cdef int batch_size  # or 0
    cdef int last_orders, hole_orders  # those that the bot can tell apart

    cdef int fill(self, Question *question, rules, float[:, ::1] mixes) except -1
    cdef batch_mixes(self, observations)


cdef int check_public_cards(const State *s) except -1
