"""Reads what ``getWinner`` answers: a token, a symbol, a sentence, or what it prints."""

import re
from typing import NamedTuple

from .._protocol import Answer, is_in_slot
from .referee import DEMO

_NOBODY = re.compile(r"\b(no|not|none|nobody|yet|still|null)\b", re.IGNORECASE)


class Claim(NamedTuple):
    """What one answer says."""

    words: str
    """The answer, as it is quoted to the student."""
    symbols: frozenset[str] = frozenset()
    """The tokens that it mentions."""
    somebody: bool = False
    """A bare true."""
    nobody: bool = False
    """It plainly says that there is no winner."""

    @classmethod
    def of(cls, answer: Answer) -> "Claim":
        """Read an answer."""
        value = answer.value
        for symbol in DEMO:
            if is_in_slot(value, symbol) or (type(value) is int and value == ord(symbol)):
                return cls(f"the token {symbol}", frozenset(symbol))
        if isinstance(value, dict):
            return cls(f"a {value['class']} that is none of the three")
        printed = answer.output.strip()
        text = f"{value if isinstance(value, str) else ''} {printed}".strip(" \0")
        words = str(value).lower() if isinstance(value, bool) else repr(value)
        if value is None:
            words = f"nothing, and prints {printed[:200]!r}" if printed else "nothing"
        symbols = frozenset(symbol for symbol in DEMO if symbol in text)
        # Any one character that is no token's, such as '-', stands for nobody.
        blank = len(text) <= 1 and (isinstance(value, str) or value in (None, False, -1, []))
        nobody = (blank and not symbols) or bool(_NOBODY.search(text))
        return cls(words, symbols, value is True, nobody)

    @property
    def names_somebody(self) -> bool:
        """Whether it says that the game is won."""
        return self.somebody or (len(self.symbols) == 1 and not self.nobody)

    def names(self, symbol: str) -> bool:
        """Whether it can be read as naming that winner."""
        return symbol in self.symbols or (self.somebody and not self.symbols)

    def unclear(self, winner: str | None) -> bool:
        """Whether a winner is due, and the answer neither names one nor says that there is none."""
        return winner is not None and not (self.symbols or self.somebody or self.nobody)
