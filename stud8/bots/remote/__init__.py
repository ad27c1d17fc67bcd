"""Bots as programs, and the protocol that they speak."""
