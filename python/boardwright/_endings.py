"""How the end of a game is put to a reader."""

from boardwright.constants import Termination


def in_words(ending: Termination) -> str:
    """Such as "fivefold repetition"."""
    return ending.name.lower().replace("_", " ").replace("seventyfive", "seventy-five")
