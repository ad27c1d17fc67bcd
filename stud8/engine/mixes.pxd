# A mix is the probability of each action. probabilities.py reads one from Python.

from libc.stdint cimport uint64_t

from stud8.rng cimport rng_fraction


cdef inline int draw(const double *mix, uint64_t random) noexcept nogil:
    """The action on which a random word falls. The mix need add up to 1 only roughly."""
    cdef double left = rng_fraction(random) * (mix[0] + mix[1] + mix[2] + mix[3])
    cdef int action, drawn = 0
    for action in range(4):
        if mix[action] and left >= 0:
            drawn = action
            left -= mix[action]
    return drawn
