"""A game in a learner's terms: arrays in, numbers out. The rules stay with the game."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Any, Generic, SupportsIndex, TypeAlias, TypeVar

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from boardwright._native import ChaCha, ChessBoard, Game, check_integer
from boardwright.constants import Termination
from boardwright.errors import BoardwrightError, IllegalMoveError

Observation: TypeAlias = dict[str, NDArray[np.int8]]
Player: TypeAlias = Callable[[Any, Any], Any]
_G = TypeVar("_G", Game, ChessBoard)

_DEFAULT_MAX_MOVES = 20_000
_MOST_MOVES = 1_000_000_000


class Episode(ABC, Generic[_G]):
    """A copy of a set-up, played until it ends, is cut off, or is forfeited."""

    def __init__(self, setup: _G, max_moves: SupportsIndex | None) -> None:
        self._setup: _G = setup.copy()
        limit = _DEFAULT_MAX_MOVES if max_moves is None else max_moves
        self._max_moves: int = check_integer("max_moves", limit, 1, _MOST_MOVES)
        self.reset()
        if self.termination:
            raise BoardwrightError("setup must be a game that is not yet over")
        self._actions = len(self._mask())

    def reset(self) -> None:
        self.game: _G = self._setup.copy()
        self._moves_left = self._max_moves
        self._foul: str | None = None
        self.termination = self._ending()

    def observation_space(self) -> spaces.Space[Any]:
        arrays = self.observe(1)
        return spaces.Dict({key: spaces.Box(0, 1, arrays[key].shape, np.int8) for key in arrays})

    def action_space(self) -> spaces.Space[Any]:
        return spaces.Discrete(self._actions)

    def observe(self, seat: int) -> Observation:
        may_move = seat == self.game.turn and not self.termination
        mask = self._mask() if may_move else np.zeros(self._actions, np.int8)
        return {"observation": self._board(seat), "action_mask": mask}

    def act(self, action: SupportsIndex) -> None:
        """Play an action. One that the mask rules out forfeits the game."""
        number = check_integer("an action", action, 0, self._actions - 1)
        try:
            self._play(number)
        except IllegalMoveError as error:
            self._foul, self.termination = str(error), Termination.FORFEIT
        else:
            self._count_move()

    def let_move(self, player: Player | None, rng: ChaCha) -> None:
        """Let a player make one move. None is the game's default player."""
        self._ask(player, rng)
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
        if self.game.winner is None:
            return 0.0
        return 1.0 if self.game.winner == seat else -1.0

    def info(self) -> dict[str, Any]:
        known = {"termination": self.termination, "reason": self._foul}
        return {key: value for key, value in known.items() if value is not None}

    def _count_move(self) -> None:
        self._moves_left -= 1
        self.termination = self._ending() or (None if self._moves_left else Termination.MOVE_LIMIT)

    @abstractmethod
    def _board(self, seat: int) -> NDArray[np.int8]: ...

    @abstractmethod
    def _mask(self) -> NDArray[np.int8]: ...

    @abstractmethod
    def _play(self, action: int) -> None: ...

    @abstractmethod
    def _ask(self, player: Player | None, rng: ChaCha) -> None: ...

    @abstractmethod
    def _ending(self) -> Termination | None: ...


class _ChessEpisode(Episode[ChessBoard]):
    def _board(self, seat: int) -> NDArray[np.int8]:
        planes = self.game.to_planes().view(np.int8)
        # Black's actions count ranks from its own side, so it sees the board that way too.
        return planes if seat == 1 else np.concatenate([planes[6:, ::-1], planes[:6, ::-1]])

    def _mask(self) -> NDArray[np.int8]:
        return self.game.position.action_mask()

    def _play(self, action: int) -> None:
        move = self.game.position.decode_action(action)
        if not self.game.make_move(move):
            raise IllegalMoveError(f"make_move turned down {move}")

    def _ask(self, player: Player | None, rng: ChaCha) -> None:
        self.game.play(players=(player, player), rng=rng, max_moves=1)

    def _ending(self) -> Termination | None:
        outcome = self.game.outcome()
        return outcome.termination if outcome else None


class _KnightEpisode(Episode[Game]):
    def _board(self, seat: int) -> NDArray[np.int8]:
        return self.game.to_numpy()

    def _mask(self) -> NDArray[np.int8]:
        legal = self.game.legal_moves()
        return np.array([move in legal for move in self.game.moves], np.int8)

    def _play(self, action: int) -> None:
        move = self.game.moves[action]
        if not self.game.make_move(move):
            raise IllegalMoveError(f"{move!r} cannot be played from {self.game.position}")

    def _ask(self, player: Player | None, rng: ChaCha) -> None:
        self.game.rng = rng
        self.game.play(players=(player, player), max_moves=1)

    def _ending(self) -> Termination | None:
        return Termination.CORNER if self.game.winner else None


def episode_of(
    setup: Game | ChessBoard, max_moves: SupportsIndex | None
) -> Episode[Game] | Episode[ChessBoard]:
    if isinstance(setup, ChessBoard):
        return _ChessEpisode(setup, max_moves)
    if isinstance(setup, Game):
        return _KnightEpisode(setup, max_moves)
    raise TypeError(f"setup must be a ChessBoard or a Game, not {type(setup).__name__}")


def checked_render_mode(mode: str | None) -> str | None:
    if not isinstance(mode, str | None):
        raise TypeError(f"render_mode must be a str or None, not {type(mode).__name__}")
    if mode not in (None, "ansi"):
        raise BoardwrightError(f"render_mode must be 'ansi' or None, not {mode!r}")
    return mode
