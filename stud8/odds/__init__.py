"""Equity and ranges."""
