"""Asking a bot: for one action, or for its mix with each of many holdings at a public spot."""
