"""The errors raised for bad input. A value of the wrong type is a plain `TypeError`."""


class Stud8Error(ValueError):
    """Bad input. The message names the cause, and nothing was changed."""


class IllegalActionError(Stud8Error):
    """An action that the rules don't allow at this point of the hand."""


class BotError(Stud8Error):
    """A bot raised an exception, or answered with something that is no legal action."""

    bot: str | None = None
    """Its name."""
    seed: int | None = None
    number: int | None = None
    """With `seed`, the hand in which it failed, as `play_hand` takes them. None outside a run."""
