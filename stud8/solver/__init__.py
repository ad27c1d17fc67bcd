"""Exact play for two players on the last two streets."""
