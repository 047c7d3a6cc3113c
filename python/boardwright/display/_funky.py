"""The funky game: its tokens, the last move and who was captured.

Tokens are users' classes, which may define equality or be unhashable, so they are keyed by `id`.
"""

from boardwright._native import FunkyBoard
from boardwright.display._grid import Grid
from boardwright.display._markup import disc, number
from boardwright.display._scene import Scene, View
from boardwright.display._sprites import Place, Sprite
from boardwright.display._squares import Squares
from boardwright.display._themes import DANGER, HIGHLIGHT

_MAX_TOKENS = 256


def scene(board: FunkyBoard, view: View) -> Scene:
    """The board as it stands, after a frame for each of at most `max_moves` earlier states."""
    palette, flipped, max_moves, _ = view
    grid = Grid(board.size, board.size, palette, flipped=flipped)
    history = board.history
    first = max(0, len(history) - max_moves)
    # A frame needs the state before it, to mark where its move began.
    start = max(0, first - 1)
    captures = [id(record.captured) for record in history if record.captured is not None]
    capture_order = {token: index for index, token in enumerate(captures)}
    drawn = _longest_lived(board, capture_order)

    squares = {}
    sprites = {}
    latest = {id(record.token): record for record in history[:start]}
    for seat, (token, row, column, moves_before) in enumerate(board._placements()):
        record = latest.get(id(token))
        squares[id(token)] = (row, column) if record is None else (record.row, record.column)
        if id(token) in drawn:
            sprites[id(token)] = sprite = Sprite(grid.fitted(disc(token.token, seat)))
            sprite.put(max(0, moves_before - first), grid.centre(squares[id(token)]))

    def capture(frame: int, token: int) -> None:
        if token in sprites and capture_order[token] < grid.tray_slots:
            sprites[token].put(frame, grid.tray_slot(capture_order[token]))
        elif token in sprites:
            sprites[token].hide(frame)

    captured_on_show = sum(record.captured is not None for record in history[start:])
    for earlier in captures[: len(captures) - captured_on_show]:
        capture(0, earlier)

    origin, landing, strike = map(grid.marker, (HIGHLIGHT, HIGHLIGHT, DANGER))
    captions = [] if first else ["Before the first move"]
    for count, record in enumerate(history[start:], start + 1):
        frame, mover = count - first, id(record.token)
        origin.put(frame, grid.centre(squares[mover]))
        squares[mover] = record.row, record.column
        end = grid.centre(squares[mover])
        if mover in sprites:
            sprites[mover].put(frame, end)
        if record.captured is None:
            action = f"to ({record.row}, {record.column})"
            landing.put(frame, end)
            strike.hide(frame)
        else:
            action = f"takes {record.captured.token}"
            strike.put(frame, end)
            landing.hide(frame)
            capture(frame, id(record.captured))
        captions.append(f"Move {count:,}: {record.token.token} {action}")
    if board.winner is not None:
        captions[-1] += f" · {board.winner.token} wins"

    notes = []
    if max_moves and first:
        notes.append(f"The last {max_moves:,} of {len(history):,} moves")
    if len(sprites) < len(squares):
        notes.append(f"At most {_MAX_TOKENS} of {len(squares):,} tokens are drawn")
    backdrop = grid.squares(palette.quiet_square) + grid.coordinates()
    if history and not max_moves:
        backdrop += _trail(origin.place, end)
    return Scene(
        title=f"Funky game, {board.size:,} by {board.size:,}",
        width=grid.width_with_tray,
        height=grid.height,
        backdrop=backdrop + grid.tray(),
        sprites=[origin, landing, strike, *sprites.values()],
        captions=captions,
        notes=notes,
        squares=Squares(grid),
    )


def _longest_lived(board: FunkyBoard, capture_order: dict[int, int]) -> set[int]:
    """The tokens to draw: those still in play, then the latest to be captured."""
    in_play = [id(token) for token in board.tokens if id(token) not in capture_order]
    return set([*in_play, *reversed(capture_order)][:_MAX_TOKENS])


def _trail(start: Place, end: Place) -> str:
    """A dotted line, to tell in a picture what a replay shows by motion."""
    return (
        f'<path d="M{number(start.x)} {number(start.y)}L{number(end.x)} {number(end.y)}" '
        'stroke="#4d5866" stroke-width="3" stroke-linecap="round" stroke-dasharray="0 7"/>'
    )
