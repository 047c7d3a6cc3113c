"""A `TurnGame`'s moves as clicks."""

from collections.abc import Sequence

from boardwright._turns import TurnGame, rules, views
from boardwright._widget.controls import Controls, Option
from boardwright.display._grid import Square

# A `TurnGame`'s rules are run for each move, to see which squares it changes.
_MOST_MOVES_TRIED = 1000


class Turns(Controls):
    """A move is text, so its squares are told from what it does to the grid."""

    game: TurnGame

    def options(self) -> list[Option]:
        game, moves = self.game, list(dict.fromkeys(self.game.legal_moves()))
        state, player = game._line_.state(game), game._line_.turn
        before = _symbols(game, state)
        if before is None or len(moves) > _MOST_MOVES_TRIED:
            return [Option(move, (), move) for move in moves]
        grids = (_symbols(game, rules.after(game, state, player, move)) for move in moves)
        paths = [_clicks(before, after or {}) for after in grids]
        # A first click on a piece picks it up, so it cannot be a whole move as well.
        lifted = {path[:1] for path in paths if len(path) == 2}
        return [
            Option(move, () if path in lifted else path, move)
            for move, path in zip(moves, paths, strict=True)
        ]

    def refusal(self, clicks: Sequence[Square]) -> str:
        legal = self.game._line_.named_moves(self.game)
        return f"no move is made by clicking {' and then '.join(map(str, clicks))}: {legal}"


def _symbols(game: TurnGame, state: object) -> dict[Square, str] | None:
    rows = rules.grid(game, state)
    return None if rows is None else dict(views.occupied(rows))


def _clicks(before: dict[Square, str], after: dict[Square, str]) -> tuple[Square, ...]:
    """The squares of the one piece that a move shifts, places, changes or removes, if any."""
    emptied = [square for square in before if square not in after]
    changed = [square for square in after if after[square] != before.get(square)]
    filled = [square for square in changed if square not in before]
    # What a move turns over or takes on its way is not where the player put the piece.
    landed = filled or changed
    if len(landed) != 1:
        return tuple(emptied) if len(emptied) == 1 and not landed else ()
    sources = [square for square in emptied if before[square] == after[landed[0]]] or emptied
    return (*sources, *landed) if len(sources) <= 1 else ()
