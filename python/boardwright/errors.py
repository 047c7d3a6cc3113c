"""The exceptions for a wrong value. A wrong type raises `TypeError`."""

__all__ = ["BoardwrightError", "FenError", "IllegalMoveError", "PgnError", "RulesError"]


class BoardwrightError(ValueError):
    """A value that is not allowed. The message says what was given and what is allowed."""


class IllegalMoveError(BoardwrightError):
    """A move that cannot be made. The message has the move, the reason and who tried it."""

    def __init__(self, *args: object, move: str | None = None, reason: str | None = None) -> None:
        super().__init__(*args)
        self.move = move
        """The move as text, or None where no move was named."""
        self.reason = super().__str__() if reason is None else reason
        """Why it cannot be made, such as "the pawn on f7 is pinned by the queen on h5"."""


class RulesError(BoardwrightError):
    """A `TurnGame`'s own method raised, or gave what it may not. The message has its arguments."""


class FenError(BoardwrightError):
    """A FEN that is malformed, or from which chess cannot be played."""


class PgnError(BoardwrightError):
    """Something in a PGN that cannot be read, and where it is.

    `file` is None for a text without a name. `game` and `line` count from 1, and `ply` is how many
    half-moves of the main line come before `token`. A fault of a whole file, such as a broken
    archive, has None for `game`, `line`, `token` and `ply`. One in an EPD file has a `line`, and
    None for the other three. A fault `in_side_line` leaves the main line whole.
    """

    _FORMAT_VERSION = 1

    def __init__(
        self,
        reason: str,
        file: str | None = None,
        game: int | None = None,
        line: int | None = None,
        token: str | None = None,
        ply: int | None = None,
        in_side_line: bool = False,
    ) -> None:
        numbers = [f"{name} {n}" for name, n in [("game", game), ("line", line)] if n]
        place = ", ".join(filter(None, [file, *numbers]))
        super().__init__(f"{place}: {reason}" if place else reason)
        self.reason, self.file, self.game, self.line = reason, file, game, line
        self.token, self.ply, self.in_side_line = token, ply, in_side_line

    def __reduce__(self) -> tuple[object, ...]:
        return self._restore, (self._FORMAT_VERSION, self.args, vars(self))

    @classmethod
    def _restore(cls, version: int, args: tuple[str], fields: dict[str, object]) -> "PgnError":
        """Pickles name this method, so it stays for good."""
        # Imported late, since the native module takes its exceptions from this one.
        from boardwright._native import check_format

        check_format("PgnError", version, cls._FORMAT_VERSION)
        match args, fields:
            case (str(),), {"reason": str(), "game": int() | None, "in_side_line": bool()}:
                error = cls.__new__(cls, *args)
            case _:
                raise BoardwrightError("the saved state of this PgnError is damaged")
        vars(error).update(fields)
        return error
