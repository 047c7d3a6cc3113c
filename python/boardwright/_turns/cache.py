"""Keeps a game's table, for the game and its copies, until its rules may have changed."""

from dataclasses import dataclass, field
from operator import is_

from boardwright._turns import attributes, rules
from boardwright._turns.table import StateGraph, TooLargeError, tabulate
from boardwright.errors import BoardwrightError


@dataclass
class _Entry:
    """Shared by a game and its copies, so that whichever needs the table first makes it for all."""

    table: StateGraph | None = None
    excess: str | None = None


@dataclass
class TableCache:
    """A game's table, for as long as the game has the attributes that it was made with."""

    entry: _Entry = field(default_factory=_Entry)
    values: list[object] = field(default_factory=list)

    def refresh(self, game: rules.Rules) -> None:
        values = attributes.read_by_rules(game)
        if len(values) != len(self.values) or not all(map(is_, values, self.values)):
            self.entry, self.values = _Entry(), values

    def shared(self, game: rules.Rules, twin: rules.Rules) -> "TableCache":
        """The cache for a fresh copy of the game."""
        self.refresh(game)
        return TableCache(self.entry, attributes.read_by_rules(twin))

    def load(self, game: rules.Rules) -> StateGraph | None:
        """The table, or None if the game is too large."""
        self.refresh(game)
        if self.entry.table is None and self.entry.excess is None:
            try:
                self.entry.table = tabulate(game)
            except TooLargeError as error:
                self.entry.excess = str(error)
            # The rules may have set attributes of their own as they ran.
            self.values = attributes.read_by_rules(game)
        return self.entry.table

    def too_large(self, game: rules.Rules) -> BoardwrightError:
        return BoardwrightError(
            f"{type(game).__name__} has {self.entry.excess}, which is too much for exact odds or "
            "perfect play: simulate works with any other players"
        )
