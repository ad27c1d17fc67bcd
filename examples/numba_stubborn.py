"""A bot in Numba that plays as `tight` does, but doesn't fold a favourite. Run it with:

stud8 simulate numba_stubborn.py:bot raise
"""

import ctypes

import numpy as np
from numba import carray, cfunc, types

from stud8 import Action
from stud8.bots import NativeBot, load
from stud8.bots.native import VIEW, equity

FOLD, CALL = int(Action.FOLD), int(Action.CALL)
Act = ctypes.CFUNCTYPE(ctypes.c_int, ctypes.c_size_t, ctypes.c_void_p, ctypes.c_uint64)


class Definition(ctypes.Structure):  # the start of a stud8_bot
    _fields_ = (("version", ctypes.c_int32), ("context", ctypes.c_size_t), ("act", Act))


open_capsule = ctypes.PYFUNCTYPE(ctypes.POINTER(Definition), ctypes.py_object, ctypes.c_char_p)(
    ("PyCapsule_GetPointer", ctypes.pythonapi)
)
capsule = load("tight").capsule  # keep it for as long as its function may be called
tight = open_capsule(capsule, b"stud8_bot").contents
ask_tight, tight_context = tight.act, tight.context

Numbers = types.CPointer(types.int64)


@cfunc(types.intc(Numbers, types.voidptr, types.uint64))
def act(winnings, view, random):
    action = ask_tight(tight_context, view, random)
    return CALL if action == FOLD and equity(view, random, 256) > 0.5 else action


@cfunc(types.void(Numbers, types.voidptr, Numbers))
def hand_end(winnings, view, payoffs):
    winnings[0] += payoffs[carray(view, 1, VIEW)[0].seat]  # exact only with threads=1


winnings = np.zeros(1, np.int64)
bot = NativeBot(act, hand_end=hand_end, context=winnings, name="stubborn")
