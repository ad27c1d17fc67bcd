"""Where randomness comes from when no seed is given.

As a rule that is the system's entropy. But while a Python bot decides, its run lends the thread a
word of its own stream, so that the run repeats whatever of stud8 the bot calls.
"""

from libc.stdint cimport uint64_t

from stud8.rng cimport rng_next, rng_stream

import os


cdef extern from *:
    """
    #ifdef _MSC_VER
    static __declspec(thread) seed_loan loan;
    #else
    static _Thread_local seed_loan loan;
    #endif
    """
    seed_loan loan


cdef seed_loan lend(uint64_t word) noexcept:
    """Returns the loan that this one interrupts, for `restore`."""
    cdef seed_loan earlier = loan
    loan.is_lent, loan.word = True, word
    return earlier


cdef void restore(seed_loan earlier) noexcept:
    loan.is_lent, loan.word = earlier.is_lent, earlier.word


cdef uint64_t fresh_word() except? 0:
    cdef uint64_t word = loan.word
    cdef rng_stream later = rng_stream(word)
    if not loan.is_lent:
        return int.from_bytes(os.urandom(8))
    loan.word = rng_next(&later)
    return word


def fresh_seed():
    """53 bits, so that it comes through any reader of JSON intact. It hides a lent word."""
    cdef uint64_t word = fresh_word()
    return (word ^ loan.word if loan.is_lent else word) >> 11
