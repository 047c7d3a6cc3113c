"""Chess: the pieces, the last move, a king in check and what was captured."""

from collections.abc import Iterator
from typing import Any, cast

import numpy as np

from boardwright._endings import in_words
from boardwright._native import ChessBoard, Move, Position
from boardwright.constants import KING, PAWN, SQUARES, WHITE, Termination
from boardwright.display import _pieces
from boardwright.display._grid import Grid, Square
from boardwright.display._scene import Scene, View
from boardwright.display._sprites import Sprite
from boardwright.display._squares import Squares, is_collection, pair_of
from boardwright.display._themes import DANGER, HIGHLIGHT, Palette
from boardwright.errors import BoardwrightError

_FILES = "abcdefgh"
_GLOW = "".join(
    f'<circle r="{radius}" fill="{DANGER}" opacity=".3"/>' for radius in (22, 20, 18, 16)
)
_ENDINGS = {
    ending: f"Draw by {in_words(ending)}"
    for ending in (
        Termination.INSUFFICIENT_MATERIAL,
        Termination.SEVENTYFIVE_MOVES,
        Termination.FIVEFOLD_REPETITION,
    )
}


def position_scene(position: Position, view: View) -> Scene:
    """One frame, with no last move and no captures."""
    tracker = _PieceTracker(view.palette, view.flipped)
    tracker.show(0, position)
    return tracker.scene(position, [_status(position)], [], has_tray=False)


def board_scene(board: ChessBoard, view: View) -> Scene:
    """The board as it stands, after a frame for each of at most `max_moves` earlier positions."""
    palette, flipped, max_moves, _ = view
    board = _without_attributes(board)
    history = board.history
    first = max(0, len(history) - max_moves)
    # A frame needs the position before it, to name the move that led to it.
    start = max(0, first - 1)
    position = board.at(start).position
    tracker = _PieceTracker(palette, flipped)
    for code in _captures(board, (0, board.at(0).position), (start, position)):
        tracker.capture(0, tracker.new_piece(code), code)
    tracker.show(0, position)
    captions = [] if first else [_status(position)]
    for ply in range(start + 1, len(history) + 1):
        move = history[ply - 1]
        captions.append(_numbered(position, move))
        position = position.after(move) if move.from_square else board.at(ply).position
        tracker.show(ply - first, position)
        tracker.mark(ply - first, move)

    outcome = board.outcome()
    status = (outcome and _ENDINGS.get(outcome.termination)) or _status(position)
    captions[-1] = f"{captions[-1]} · {status}" if history else status
    cut = max_moves and first
    notes = [f"The last {max_moves:,} of {len(history):,} half-moves"] if cut else []
    return tracker.scene(position, captions, notes, has_tray=True)


def square_of(index: int) -> Square:
    """Where the square with this number is drawn."""
    return 7 - index // 8, index % 8


def index_of(square: Square) -> int:
    """The number of the square that is drawn here."""
    return (7 - square[0]) * 8 + square[1]


class _ChessSquares(Squares):
    """A square is a name, a number, or a row and a column's letter. An arrow may be a move."""

    def __init__(self, grid: Grid, position: Position) -> None:
        super().__init__(grid)
        self._position = position

    def name(self, square: Square) -> str:
        return f"{_FILES[square[1]]}{8 - square[0]}"

    def find(self, name: Any) -> Square:
        # The engine is asked what stands there, so that it refuses what is no square.
        if is_collection(name):
            row, column = pair_of("a square", "a name, a number or (row, letter)", name)
            if not isinstance(column, str):
                raise TypeError(f"a chess square is 'e4', 28 or (4, 'e'), not ({row}, {column})")
            self._position.piece_at(row, column)
            name = f"{column}{int(row)}"
        self._position.piece_type_at(name)
        return square_of(SQUARES.index(name.lower()) if isinstance(name, str) else int(name))

    def ends(self, arrow: Any) -> tuple[Square, Square]:
        if isinstance(arrow, str):
            # UCI names both squares, so it need not be legal here: it may be a threat or a plan.
            try:
                arrow = Move.from_uci(arrow)
            except BoardwrightError:
                arrow = self._position.parse_move(arrow)
        if not isinstance(arrow, Move):
            return super().ends(pair_of("an arrow", "a move or a pair of squares", arrow))
        if arrow.from_index is None or arrow.to_index is None:
            raise BoardwrightError("a null move has no squares to draw an arrow between")
        return square_of(arrow.from_index), square_of(arrow.to_index)


class _PieceTracker:
    """Follows each piece from one position to the next.

    It compares positions and reads no moves, so castling, en passant and promotion under any
    rule set need no code here.
    """

    def __init__(self, palette: Palette, flipped: bool) -> None:
        self._grid = Grid(8, 8, palette, flipped=flipped)
        self._palette = palette
        self._flipped = flipped
        self._standing: dict[Square, tuple[int, Sprite]] = {}
        self._sprites: list[tuple[int, Sprite]] = []
        self._captured: list[int] = []
        self._markers = [self._grid.marker(HIGHLIGHT), self._grid.marker(HIGHLIGHT)]
        self._glow = Sprite(_GLOW, glides=False)

    def new_piece(self, code: int) -> Sprite:
        sprite = Sprite(_pieces.piece(code))
        self._sprites.append((code, sprite))
        return sprite

    def show(self, frame: int, position: Position) -> None:
        codes = {
            (row, column): code
            for row, rank in enumerate(position.to_numpy().tolist())
            for column, code in enumerate(rank)
            if code
        }
        left = [square for square, (code, _) in self._standing.items() if codes.get(square) != code]
        lifted = dict(self._standing.pop(square) for square in left)
        for square, code in codes.items():
            if square not in self._standing:
                self._land(frame, square, code, lifted)
        for code, sprite in lifted.items():
            self.capture(frame, sprite, code)

        self._glow.hide(frame)
        if position.is_check():
            king = KING if position.turn is WHITE else -KING
            square = next(square for square, code in codes.items() if code == king)
            self._glow.put(frame, self._grid.centre(square))

    def _land(self, frame: int, square: Square, code: int, lifted: dict[int, Sprite]) -> None:
        place = self._grid.centre(square)
        sprite = lifted.pop(code, None) or self.new_piece(code)
        pawn = PAWN if code > 0 else -PAWN
        if not sprite.track and pawn in lifted:
            # A promotion: the pawn shrinks on its way as the new piece grows.
            promoted = lifted.pop(pawn)
            sprite.put(0, promoted.place.hidden())
            promoted.put(frame, place.hidden())
        sprite.put(frame, place)
        self._standing[square] = code, sprite

    def capture(self, frame: int, sprite: Sprite, code: int) -> None:
        """Puts a piece in the tray, at its captor's end."""
        index = sum(other * code > 0 for other in self._captured)
        self._captured.append(code)
        if index < self._grid.tray_slots // 2:
            sprite.put(frame, self._grid.tray_slot(index, from_bottom=(code > 0) == self._flipped))
        else:
            sprite.hide(frame)

    def mark(self, frame: int, move: Move) -> None:
        for marker, index in zip(self._markers, (move.from_index, move.to_index), strict=True):
            if index is None:
                marker.hide(frame)
            else:
                marker.put(frame, self._grid.centre(square_of(index)))

    def scene(
        self, position: Position, captions: list[str], notes: list[str], *, has_tray: bool
    ) -> Scene:
        grid = self._grid
        backdrop = grid.squares(self._palette.dark_square)
        backdrop += grid.coordinates(lambda row: str(8 - row), lambda column: _FILES[column])
        kinds = sorted({abs(code) for code, _ in self._sprites})
        # Pawns go at the back, so that knights leap over them.
        pieces = [sprite for _, sprite in sorted(self._sprites, key=lambda each: abs(each[0]))]
        return Scene(
            title="Chess",
            width=grid.width_with_tray if has_tray else grid.width,
            height=grid.height,
            backdrop=backdrop + grid.tray() if has_tray else backdrop,
            sprites=[*self._markers, self._glow, *pieces],
            captions=captions,
            notes=notes,
            definitions="".join(map(_pieces.definition, kinds)),
            squares=_ChessSquares(grid, position),
        )


def _without_attributes(board: ChessBoard) -> ChessBoard:
    """The game alone. `at` copies a subclass's attributes, which may be slow or impossible."""
    version, game, _attributes = cast("tuple[int, object, object]", ChessBoard.__getstate__(board))
    plain = ChessBoard()
    plain.__setstate__((version, game, None))
    return plain


def _captures(
    board: ChessBoard, early: tuple[int, Position], late: tuple[int, Position]
) -> Iterator[int]:
    """The pieces taken between two plies, in order. Halving skips long stretches without one."""
    before, after = early[1].to_numpy(), late[1].to_numpy()
    if np.count_nonzero(before) == np.count_nonzero(after):
        return
    if late[0] - early[0] == 1:
        victims = before < 0 if early[1].turn is WHITE else before > 0
        yield int(before[victims & (before != after)][0])
        return
    ply = (early[0] + late[0]) // 2
    middle = ply, board.at(ply).position
    yield from _captures(board, early, middle)
    yield from _captures(board, middle, late)


def _numbered(position: Position, move: Move) -> str:
    """Such as "12. Nf3" or "12... Nf6"."""
    dots = "." if position.turn is WHITE else "..."
    return f"{position.fullmove_number}{dots} {position.san(move) if move.from_square else '--'}"


def _status(position: Position) -> str:
    mover, other = ("White", "Black") if position.turn is WHITE else ("Black", "White")
    if position.is_checkmate():
        return f"Checkmate, {other} wins"
    if position.is_stalemate():
        return "Stalemate"
    return f"{mover} to move, in check" if position.is_check() else f"{mover} to move"
