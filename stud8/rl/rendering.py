"""Shows a table in the ways that Gymnasium and PettingZoo both name."""

from gymnasium import logger

from stud8.arguments import brief
from stud8.engine.hand import Hand
from stud8.errors import Stud8Error

RENDER_MODES = ["ansi", "human"]


def checked_render_mode(mode: str | None) -> str | None:
    if mode not in (None, *RENDER_MODES):
        raise Stud8Error(f"render_mode must be 'ansi', 'human' or None, not {brief(mode)}")
    return mode


def render(hand: Hand, mode: str | None) -> str | None:
    """The table as text, with every seat's cards: returned for "ansi", printed for "human"."""
    if mode == "ansi":
        return str(hand)
    if mode == "human":
        print(hand, end="\n\n")
    else:
        logger.warn("render() shows nothing: this environment was made with no render_mode")
    return None
