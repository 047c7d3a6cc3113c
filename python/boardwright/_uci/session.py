"""A running engine, with what it has been told so far."""

from collections.abc import Mapping, Sequence

from boardwright._native import ChessBoard, Position
from boardwright._uci import options
from boardwright._uci.connection import Connection
from boardwright.errors import BoardwrightError

_OPENING = Position().fen()
_NULL_MOVE = "0000"


class Session(Connection):
    def __init__(
        self, command: Sequence[str], name: str, given: Mapping[str, options.Value]
    ) -> None:
        super().__init__(command, name)
        self._declared = options.declared(self.ask(["uci"], "uciok"))
        self._game: list[str] = []
        self._settings: dict[str, options.Value] = {"UCI_Chess960": False, "MultiPV": 1}
        try:
            commands = [self._option(name).command(value) for name, value in given.items()]
        except BoardwrightError:
            self.close()
            raise
        self.ask([*commands, "isready"], "readyok")

    def search(
        self, board: ChessBoard, go: str, seconds: float | None, lines: int
    ) -> list[list[str]]:
        """The engine's answer to `go`, which ends with its "bestmove"."""
        wanted = {"UCI_Chess960": board.rules == "chess960", "MultiPV": lines}
        changed = {name: value for name, value in wanted.items() if self._settings[name] != value}
        commands = [self._option(name).command(value) for name, value in changed.items()]
        self._settings |= changed
        game = _described(board)
        # What it remembers of other games would make this one depend on their order.
        if not self._game or game[: len(self._game)] != self._game or game == self._game:
            commands.append("ucinewgame")
        self._game = game
        if commands:
            self.ask([*commands, "isready"], "readyok")
        start, *moves = game
        position = " ".join(["position", start, *(["moves", *moves] if moves else [])])
        return self.ask([position, go], "bestmove", seconds)

    def _option(self, name: str) -> options.Option:
        return options.find(name, self._declared, self._name)


def _described(board: ChessBoard) -> list[str]:
    """The start and every move, so that the engine sees repetitions. UCI has no null move."""
    moves = [move.uci() for move in board.history]
    first = len(moves) - moves[::-1].index(_NULL_MOVE) if _NULL_MOVE in moves else 0
    fen = board.at(first).fen()
    return ["startpos" if fen == _OPENING else f"fen {fen}", *moves[first:]]
