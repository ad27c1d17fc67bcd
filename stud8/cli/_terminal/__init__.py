"""The terminal table of `stud8 play`."""
