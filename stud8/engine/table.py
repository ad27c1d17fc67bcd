"""Pickles of a `Table` from the first release name this module."""

from functools import partial

import stud8

restore_table = partial(stud8._restore, "Table")
