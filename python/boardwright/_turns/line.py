"""The moves that a `TurnGame` has had, and the states that they led to."""

from collections import deque
from dataclasses import dataclass, field
from typing import Any

from boardwright._native import kind_of
from boardwright._playable import MAX_REPLAYED_MOVES
from boardwright._turns import rules
from boardwright.errors import IllegalMoveError

# As many as a replay shows, with the state before them and the one before that.
_STATES_KEPT = MAX_REPLAYED_MOVES + 2
_MOVES_NAMED = 12


@dataclass
class Line:
    """The moves made from the start. The methods are given the rules, so that there is no cycle."""

    moves: list[str] = field(default_factory=list)
    choices: list[int] = field(default_factory=list)
    """Each one's place among the legal moves when those are sorted: their own order may differ
    in another process."""
    recent: deque[Any] = field(default_factory=lambda: deque(maxlen=_STATES_KEPT))
    """The states that the last moves led to."""
    legal: list[str] | None = None
    """The moves from the last of them, once asked for."""

    @property
    def turn(self) -> int:
        return len(self.moves) % 2 + 1

    def copy(self) -> "Line":
        return Line(self.moves.copy(), self.choices.copy(), self.recent.copy(), self.legal)

    def state(self, game: rules.Rules) -> Any:
        # Read late, since a subclass's `__init__` may set `start` after it has called ours.
        return self.recent[-1] if self.moves else rules.start(game)

    def legal_moves(self, game: rules.Rules) -> list[str]:
        if self.legal is None or not self.moves:
            self.legal = rules.moves_from(game, self.state(game), self.turn)
        return self.legal

    def winner(self, game: rules.Rules) -> int | None:
        return (
            None if self.legal_moves(game) else rules.winner_at(game, self.state(game), self.turn)
        )

    def refusal(self, game: rules.Rules, move: str) -> IllegalMoveError | None:
        """Why the move cannot be made, if it cannot."""
        if not isinstance(move, str):
            raise TypeError(f"a move must be a str, not {kind_of(move)}")
        if move in self.legal_moves(game):
            return None
        reason = self.named_moves(game)
        message = f"{rules.shown(move)} cannot be played: {reason}"
        return IllegalMoveError(message, move=move, reason=reason)

    def named_moves(self, game: rules.Rules) -> str:
        """What may be played, in words."""
        legal = self.legal_moves(game)
        named = ", ".join(map(rules.shown, legal[:_MOVES_NAMED]))
        if len(legal) > _MOVES_NAMED:
            named += f" and {len(legal) - _MOVES_NAMED} more"
        return f"the legal moves are {named}" if legal else "the game is over"

    def push(self, game: rules.Rules, move: str) -> None:
        """Make a legal move."""
        choice = sorted(self.legal_moves(game)).index(move)
        self.recent.append(rules.after(game, self.state(game), self.turn, move))
        self.choices.append(choice)
        self.moves.append(move)
        self.legal = None
