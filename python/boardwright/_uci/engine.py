"""`players.Engine`."""

import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, Self, SupportsIndex

from boardwright._arguments import checked_seconds
from boardwright._children import PerThread
from boardwright._native import ChessBoard, Move, Position, check_integer, kind_of
from boardwright._paths import PathLike
from boardwright._saved import pack, unpack
from boardwright._uci.options import checked_options
from boardwright._uci.session import Session
from boardwright._uci.variations import variations
from boardwright.errors import BoardwrightError, IllegalMoveError
from boardwright.records import PrincipalVariation

_DEEPEST = 1000
_MOST_LINES = 256
_MOST_ARGUMENTS = 1000


class Engine:
    """A chess engine that speaks UCI, such as Stockfish, as a player.

    `command` is the program's name or path, or a list with its arguments. `options` are the
    engine's own, such as `{"Hash": 64}`. It thinks until the first of `depth`, `nodes` and
    `seconds` is reached; give at least one. The program starts when it is first needed, and ends
    with `close()`, with a `with` block, or when this object is no longer used.
    """

    _out_of_process_ = True

    def __init__(
        self,
        command: PathLike | Sequence[PathLike],
        *,
        options: Mapping[str, str | int | bool] | None = None,
        depth: SupportsIndex | None = None,
        nodes: SupportsIndex | None = None,
        seconds: float | None = None,
    ) -> None:
        checked = _checked_command(command), checked_options(options)
        limits: dict[str, float] = {}
        if depth is not None:
            limits["depth"] = check_integer("depth", depth, 1, _DEEPEST)
        if nodes is not None:
            limits["nodes"] = check_integer("nodes", nodes, 1, 2**63 - 1)
        if seconds is not None:
            limits["seconds"] = checked_seconds("seconds", seconds)
        if not limits:
            raise TypeError("Engine needs a depth, a number of nodes, or seconds")
        (self._command, self._options), self._limits = checked, limits
        self._sessions = PerThread[Session]()

    def __call__(self, game: ChessBoard | Position, rng: object) -> Move:
        """The engine's move. It draws nothing from `rng`."""
        board = _board("Engine's game", game)
        if not board.legal_moves():
            raise BoardwrightError("the game is over, so there is no move to choose")
        text = "".join(self._search(board, 1)[-1][1:2])
        try:
            return board.parse_move(text)
        except IllegalMoveError as error:
            message = f"the engine {self._name} chose an illegal move: {error}"
            raise IllegalMoveError(message, move=text, reason=error.reason) from None

    def analyse(
        self, board_or_position: ChessBoard | Position, *, lines: SupportsIndex = 1
    ) -> tuple[PrincipalVariation, ...]:
        """The best `lines` moves, best first, each with its line of `moves` and `evaluation`.

        There are fewer if fewer moves are legal. Evaluations are from White's side.
        """
        board = _board("board_or_position", board_or_position)
        count = min(check_integer("lines", lines, 1, _MOST_LINES), len(board.legal_moves()))
        if not count:
            return ()
        found = variations(self._search(board, count), board.position)
        if not found:
            raise BoardwrightError(f"the engine {self._name} gave no legal line with a score")
        return tuple(found[:count])

    def close(self) -> None:
        """End the program. It starts again if it is needed again."""
        self._sessions.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def __repr__(self) -> str:
        command = self._command[0] if len(self._command) == 1 else list(self._command)
        named = {**self._limits, **({"options": self._options} if self._options else {})}
        return f"Engine({', '.join([repr(command), *(f'{k}={v!r}' for k, v in named.items())])})"

    def __getstate__(self) -> object:
        return pack(command=self._command, options=self._options, limits=self._limits)

    def __setstate__(self, state: object) -> None:
        types = {"command": tuple[str, ...], "options": dict[str, Any], "limits": dict[str, float]}
        with unpack(type(self), state, **types) as saved:
            Engine.__init__(self, saved["command"], options=saved["options"], **saved["limits"])

    @property
    def _name(self) -> str:
        return repr(Path(self._command[0]).name)

    def _start_(self) -> Session:
        return self._sessions.get(lambda: Session(self._command, self._name, self._options))

    def _for_(self, setup: object) -> Self:
        return self

    def _release_(self) -> None:
        self._sessions.release()

    def _search(self, board: ChessBoard, lines: int) -> list[list[str]]:
        seconds = self._limits.get("seconds")
        go = [f"{name} {self._limits[name]}" for name in ("depth", "nodes") if name in self._limits]
        go += [f"movetime {round(1000 * seconds)}"] if seconds else []
        return self._start_().search(board, " ".join(["go", *go]), seconds, lines)


def _checked_command(command: PathLike | Sequence[PathLike]) -> tuple[str, ...]:
    parts = command[: _MOST_ARGUMENTS + 1] if isinstance(command, list | tuple) else [command]
    for part in parts:
        if not isinstance(part, str | os.PathLike):
            raise TypeError(f"command must be a path or a list of strings, not {kind_of(part)}")
    words = tuple(os.fsdecode(part) for part in parts if isinstance(part, str | os.PathLike))
    if not 0 < len(words) <= _MOST_ARGUMENTS or not words[0] or not "".join(words).isprintable():
        raise BoardwrightError(f"command must name a program, not {str(words)[:100]}")
    return words


def _board(name: str, game: ChessBoard | Position) -> ChessBoard:
    if not isinstance(game, ChessBoard | Position):
        raise TypeError(f"{name} must be a ChessBoard or a Position, not {kind_of(game)}")
    if game.rules == "exam":
        raise BoardwrightError("a UCI engine does not know the exam's rules: use players.Search")
    return game if isinstance(game, ChessBoard) else ChessBoard(game)
