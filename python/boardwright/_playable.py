"""What the package asks of a game. It never asks which class the game is."""

from typing import Protocol, Self, runtime_checkable


@runtime_checkable
class Playable(Protocol):
    """Any game."""

    def copy(self) -> Self:
        """An independent copy."""

    def replay(self) -> object:
        """Its moves as an animation."""
