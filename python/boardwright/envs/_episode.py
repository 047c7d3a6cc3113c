"""A game in a learner's terms: arrays in, numbers out. The rules stay with the game."""

import pkgutil
from typing import Any, Generic, SupportsIndex, TypeAlias, TypeVar

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from boardwright._native import ChaCha, check_integer
from boardwright._playable import Player, TwoPlayer, check_offers
from boardwright.constants import Termination
from boardwright.envs._encodings import Encoding
from boardwright.errors import BoardwrightError, IllegalMoveError

Observation: TypeAlias = dict[str, NDArray[np.int8]]
_G = TypeVar("_G", bound=TwoPlayer)

_ENCODING = "_encoding_"
_DEFAULT_MAX_MOVES = 20_000
_MOST_MOVES = 1_000_000_000


class Episode(Generic[_G]):
    """A copy of a set-up, played until it ends, is cut off, or is forfeited."""

    def __init__(self, setup: _G, max_moves: SupportsIndex | None) -> None:
        check_offers(setup, "a ChessBoard or a Game", _ENCODING)
        self._encoding: Encoding = pkgutil.resolve_name(getattr(setup, _ENCODING))()
        self._setup = setup.copy()
        limit = _DEFAULT_MAX_MOVES if max_moves is None else max_moves
        self._max_moves: int = check_integer("max_moves", limit, 1, _MOST_MOVES)
        self.reset()
        if self.termination:
            raise BoardwrightError("setup must be a game that is not yet over")
        self._actions = len(self._encoding.mask(self.game))

    def reset(self) -> None:
        self.game = self._setup.copy()
        self._moves_left = self._max_moves
        self._foul: str | None = None
        self.termination = self._ending()

    def observation_space(self) -> spaces.Space[Any]:
        arrays = self.observe(1)
        return spaces.Dict({key: spaces.Box(0, 1, arrays[key].shape, np.int8) for key in arrays})

    def action_space(self) -> spaces.Space[Any]:
        return spaces.Discrete(self._actions)

    def observe(self, seat: int) -> Observation:
        board = self._encoding.board(self.game, seat)
        return {"observation": board, "action_mask": self.mask(seat)}

    def mask(self, seat: int) -> NDArray[np.int8]:
        may_move = seat == self.game.turn and not self.termination
        return self._encoding.mask(self.game) if may_move else np.zeros(self._actions, np.int8)

    def act(self, action: SupportsIndex) -> None:
        """Play an action. One that the mask rules out forfeits the game."""
        number = check_integer("an action", action, 0, self._actions - 1)
        try:
            self._encoding.play(self.game, number)
        except IllegalMoveError as error:
            self._foul, self.termination = str(error), Termination.FORFEIT
        else:
            self._count_move()

    def let_move(self, player: Player | None, rng: ChaCha) -> None:
        """Let a player make one move. None is the game's default player."""
        self.game._play_(rng, {"players": (player, player), "max_moves": 1})
        self._count_move()

    @property
    def is_truncated(self) -> bool:
        return self.termination is Termination.MOVE_LIMIT

    @property
    def is_terminated(self) -> bool:
        return self.termination is not None and not self.is_truncated

    def reward(self, seat: int) -> float:
        if self._foul is not None:
            # As in PettingZoo's own games, the other side has earned nothing.
            return -1.0 if seat == self.game.turn else 0.0
        ending = self.game._ending_
        if ending is None or not ending[0]:
            return 0.0
        return 1.0 if ending[0] == seat else -1.0

    def info(self) -> dict[str, Any]:
        known = {"termination": self.termination, "reason": self._foul}
        return {key: value for key, value in known.items() if value is not None}

    def _count_move(self) -> None:
        self._moves_left -= 1
        self.termination = self._ending() or (None if self._moves_left else Termination.MOVE_LIMIT)

    def _ending(self) -> Termination | None:
        ending = self.game._ending_
        return ending[1] if ending else None
