"""A bot in Numba that bets its made hands and calls with the rest. Run it with:

stud8 simulate numba_bot.py:bot call
"""

import numpy as np
from numba import carray, cfunc, from_dtype, types

from stud8 import Action
from stud8.bots import NativeBot
from stud8.bots.native import VIEW, high_value, low_value

CALL, RAISE = int(Action.CALL), int(Action.RAISE)
TWO_PAIR = 2


@cfunc(types.intc(types.CPointer(types.int64), types.CPointer(from_dtype(VIEW)), types.uint64))
def act(settings, views, random):
    view = carray(views, 1)[0]
    made = high_value(view.mask) >> 26 >= settings[0] or low_value(view.mask) > 0
    return RAISE if made and view.legal >> RAISE & 1 else CALL


settings = np.array([TWO_PAIR], np.int64)
settings.flags.writeable = False  # which tells stud8 that the bot remembers nothing
bot = NativeBot(act, context=settings, name="made hands")
