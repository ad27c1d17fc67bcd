"""The C interface of stud8.h, described for Numba and ctypes. It imports NumPy."""

import ctypes as _ctypes

import numpy as _np

from stud8.cards.evaluator import function_addresses as _function_addresses
from stud8.policy.native_bot import equity_address as _equity_address

__all__ = ["VIEW", "equity", "high_value", "low_value"]

VIEW = _np.dtype(
    [
        *((name, "i8") for name in ("ante", "bring_in", "small_bet", "big_bet")),
        *((name, "i8") for name in ("pot", "price", "to_call")),
        ("stacks", "i8", 8),
        ("bets", "i8", 8),
        ("mask", "u8"),
        ("up_mask", "u8"),
        ("boards", "u8", 8),
        *((name, "i4") for name in ("players", "seat", "street", "legal", "live")),
        *((name, "i4") for name in ("wagers", "cap", "move_count")),
        ("cards", "u1", 7),
        ("community", "u1"),
        ("up_cards", "u1", (8, 4)),
        ("moves", "u1", (384, 3)),
        ("starting_stacks", "i8", 8),
        *((name, "i4") for name in ("open_pair_big_bet", "open_fold", "best_board_shows_first")),
        *((name, "i4") for name in ("half_bet_is_full", "rake_per_million", "rake_from_street")),
        ("rake_cap", "i8"),
        ("showdown", "u8", 8),
        ("equity", _np.uintp),
    ],
    align=True,
)
"""`stud8_view` as a record. Each row of `moves` is street, seat, action."""

_Evaluator = _ctypes.CFUNCTYPE(_ctypes.c_uint32, _ctypes.c_uint64)

high_value = _Evaluator(_function_addresses()[0])
high_value.__doc__ = "`stud8_high_value`, for compiled code to call. It doesn't check its mask."

low_value = _Evaluator(_function_addresses()[1])
low_value.__doc__ = "`stud8_low_value`, for compiled code to call. It doesn't check its mask."

equity = _ctypes.CFUNCTYPE(_ctypes.c_double, _ctypes.c_void_p, _ctypes.c_uint64, _ctypes.c_int)(
    _equity_address()
)
equity.__doc__ = """`equity(view, random, trials)` of stud8.h, for compiled code. It trusts `view`.

In Numba, `view` is a `voidptr`. From a typed pointer, that is `carray(view, 1).ctypes`.
"""
