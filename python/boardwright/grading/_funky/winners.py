"""Reads what ``getWinner`` answers: a token, a symbol, a sentence, or what it prints."""

import re
import string
from collections.abc import Collection
from typing import NamedTuple

from .._findings import quoted
from .._protocol import Answer, is_in_slot
from .display import mentions

_NOBODY = re.compile(r"\b(no|not|none|nobody|yet|still|null)\b", re.IGNORECASE)
_PROSE = frozenset(string.ascii_lowercase + "AI!?'\"()*+=#<>/;~")
"""Symbols that a sentence may hold without meaning a token."""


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
    perhaps: frozenset[str] = frozenset()
    """The tokens that it may mention, or whose symbols are just part of its sentence."""

    @classmethod
    def of(cls, answer: Answer, tokens: Collection[str]) -> "Claim":
        """Read an answer."""
        value = answer.value
        for symbol in tokens:
            if is_in_slot(value, symbol) or (type(value) is int and [value] == [*map(ord, symbol)]):
                return cls(f"the token {symbol}", frozenset([symbol]))
        if isinstance(value, dict):
            return cls(f"{quoted(value)} that is none of the tokens")
        printed = answer.output.strip()
        text = f"{value if isinstance(value, str) else ''} {printed}".strip(" \0")
        words = quoted(value)
        if value is None and printed:
            words += f", and prints {quoted(printed)}"
        symbols = frozenset(mentions(text, tokens))
        # Any one character that is no token's, such as '-', stands for nobody.
        blank = len(text) <= 1 and (isinstance(value, str) or value in (None, False, -1, []))
        nobody = (blank and not symbols) or bool(_NOBODY.search(text))
        perhaps = frozenset() if text in symbols else symbols & _PROSE
        return cls(words, symbols - perhaps, value is True, nobody, perhaps)

    @property
    def names_somebody(self) -> bool:
        """Whether it says that the game is won."""
        return self.somebody or (len(self.symbols) == 1 and not self.nobody)

    def names(self, symbol: str) -> bool:
        """Whether it can be read as naming that winner."""
        return symbol in self.symbols | self.perhaps or (self.somebody and not self.symbols)

    def unclear(self, winner: str | None) -> bool:
        """Whether it may or may not be the answer that is due."""
        if self.symbols or self.somebody or self.nobody:
            return False
        return winner not in self.perhaps if winner else len(self.perhaps) == 1
