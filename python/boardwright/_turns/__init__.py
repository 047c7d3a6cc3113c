"""Games for two that are written in Python."""

from boardwright._turns.game import TurnGame

__all__ = ["TurnGame"]

TurnGame.__module__ = "boardwright"
