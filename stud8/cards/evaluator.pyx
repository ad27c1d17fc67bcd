# cython: binding=False, embedsignature=True, embedsignature.format=clinic
"""Hand values as integers. csrc/include/stud8_cards.h has their layout."""

from cpython.buffer cimport PyBUF_STRIDES, PyBuffer_Release, PyObject_GetBuffer
from cpython.number cimport PyIndex_Check, PyNumber_Index
from libc.stddef cimport ptrdiff_t
from libc.stdint cimport uint8_t, uint32_t, uint64_t, uintptr_t
from libstud8 cimport STUD8_ALL_CARDS, stud8_count, stud8_high_value, stud8_low_value

from stud8.cards.cpu cimport kernel_table, kernels

from stud8.arguments import brief
from stud8.errors import Stud8Error


cdef extern from "evaluation/batch.h" nogil:
    ctypedef struct batch:
        const char *data
        size_t rows
        int width, item_size
        ptrdiff_t row_stride, item_stride

    ptrdiff_t batch_evaluate(const kernel_table *, const batch *, uint32_t *highs, uint8_t *lows)


cdef uint64_t checked_mask(mask) except 0:
    cdef uint64_t bits
    if type(mask) is not int:
        if isinstance(mask, bool) or not PyIndex_Check(mask):
            raise TypeError(f"a mask is an integer from card_mask(), not {type(mask).__name__}")
        mask = PyNumber_Index(mask)
    try:
        bits = mask
    except OverflowError:
        raise Stud8Error(f"impossible mask: {brief(mask)} is not a set of 64 bits") from None
    if bits & ~STUD8_ALL_CARDS:
        raise Stud8Error(f"impossible mask {mask:#x}: a card is bit 16 * suit + rank, rank 0 to 12")
    if not 1 <= stud8_count(bits) <= 7:
        raise Stud8Error(f"impossible mask {mask:#x}: {stud8_count(bits)} cards, not 1 to 7")
    return bits


def high_value(mask, /):
    """The value of the best high in a mask of 1 to 7 cards. Bigger wins."""
    return stud8_high_value(checked_mask(mask))


def low_value(mask, /):
    """The value of the best low in a mask of 1 to 7 cards. Bigger wins, and 0 is no low."""
    return stud8_low_value(checked_mask(mask))


def function_addresses():
    return <uintptr_t>&stud8_high_value, <uintptr_t>&stud8_low_value


def evaluate_rows(hands, uint32_t[::1] highs=None, uint8_t[::1] lows=None):
    """Evaluates masks or rows of cards, or only checks them. Returns the first bad row, or -1."""
    cdef Py_buffer view
    cdef batch rows
    cdef ptrdiff_t bad_row
    cdef uint32_t *high_out = NULL
    cdef uint8_t *low_out = NULL
    PyObject_GetBuffer(hands, &view, PyBUF_STRIDES)
    try:
        if view.ndim == 1 and view.itemsize == 8:
            rows.width = rows.item_stride = 0
        elif view.ndim == 2 and 5 <= view.shape[1] <= 7 and view.itemsize in (1, 2, 4, 8):
            rows.width, rows.item_stride = view.shape[1], view.strides[1]
        else:
            raise Stud8Error("the array holds neither masks nor rows of cards")
        rows.data, rows.rows = <const char *>view.buf, view.shape[0]
        rows.item_size, rows.row_stride = view.itemsize, view.strides[0]
        if highs is not None and lows is not None and rows.rows:
            if not len(highs) == len(lows) == view.shape[0]:
                raise Stud8Error("the results need one item for each hand")
            high_out, low_out = &highs[0], &lows[0]
        with nogil:
            bad_row = batch_evaluate(kernels(), &rows, high_out, low_out)
        return bad_row
    finally:
        PyBuffer_Release(&view)
