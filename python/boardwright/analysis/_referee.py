"""Whose fault it is when a game for two breaks off."""

from collections.abc import Iterable
from typing import Any

from boardwright._fouls import name_of
from boardwright._playable import Player


class Referee:
    """Notes who was last asked to move, and the moves that were chosen before.

    The game itself cannot say: the fault may be to have moved on it, or to have reset it.
    """

    def __init__(self) -> None:
        self.seat: int | None = None
        self.moves_made = 0
        self.moves: list[Any] = []

    def watch(self, players: Iterable[Player]) -> list[Player]:
        return [self._watched(seat, player) for seat, player in enumerate(players, 1)]

    def _watched(self, seat: int, player: Player) -> Player:
        def watched(game: Any, rng: Any) -> Any:
            self.seat, self.moves_made = seat, game._moves_made_
            self.moves.append(player(game, rng))
            return self.moves[-1]

        watched.__name__ = name_of(player)
        return watched
