"""The knight game: its path, coloured by player, over the squares that win."""

import math

import numpy as np

from boardwright._native import Game
from boardwright.constants import KNIGHT
from boardwright.display import _pieces
from boardwright.display._grid import Grid
from boardwright.display._markup import number
from boardwright.display._scene import Scene, View
from boardwright.display._sprites import Place, Sprite
from boardwright.display._squares import Squares
from boardwright.display._themes import HIGHLIGHT, SEATS

# More than a detailed board has room for, so only an overview's path is ever thinned.
_MAX_LEGS = 100
_THINNED_PATH = SEATS[-1]
_DIRECTIONS = {(1, 1): "diagonally", (0, 1): "right", (1, 0): "down"}
_FLAG = '<path d="M-7 13v-26l18 7l-18 7" fill="#3b3836" stroke="#3b3836" stroke-width="2"/>'


def scene(game: Game, view: View) -> Scene:
    """The whole round: a frame a move, or a frame every few moves of a very long path."""
    grid = Grid(game.rows, game.columns, view.palette, flipped=view.flipped)
    steps, last_mover_wins = game._rules_()
    history = game.history
    stride = max(1, math.ceil(len(history) / _MAX_LEGS))
    stops = range(len(history), 0, -stride)[::-1]

    flag = Sprite(grid.fitted(_FLAG))
    if last_mover_wins:
        flag.put(0, grid.centre((game.rows - 1, game.columns - 1)))
    knight = Sprite(grid.fitted(_pieces.piece(KNIGHT)))
    knight.put(0, grid.centre((0, 0)))
    legs = []
    captions = ["Player 1 to move"]
    for frame, count in enumerate(stops, 1):
        record = history[count - 1]
        end = grid.centre((record.row, record.column))
        colour = SEATS[record.player - 1] if stride == 1 else _THINNED_PATH
        # A leg grows from its start just as the knight glides along it.
        legs.append(Sprite(_leg(grid, knight.place, end, colour)))
        legs[-1].put(frame, knight.place)
        knight.put(frame, end)
        direction = _direction(*steps[record.move])
        captions.append(f"Move {count:,}: player {record.player} goes {direction}")
    if game.winner is not None:
        flag.hide(len(stops))
        captions[-1] += " and wins" if last_mover_wins else " and loses"

    backdrop = grid.squares(view.palette.quiet_square) + grid.coordinates()
    key = f"{_key(SEATS[0], 'player 1')}\u2003{_key(SEATS[1], 'player 2')}"
    if grid.detailed and view.hints:
        # To land where the player to move cannot force a win is to win.
        targets = np.argwhere(~game.winning_squares()).tolist()
        backdrop += grid.tinted(((row, column) for row, column in targets), HIGHLIGHT)
        key += f"\u2003{_key(HIGHLIGHT, 'land here to win', '■')}"
    return Scene(
        title=f"Knight game, {game.rows:,} by {game.columns:,}",
        width=grid.width,
        height=grid.height,
        backdrop=backdrop,
        sprites=[flag, *reversed(legs), knight],
        captions=captions,
        notes=[key if stride == 1 else f"The path is drawn {stride:,} moves at a time"],
        definitions=_pieces.definition(KNIGHT),
        squares=Squares(grid),
    )


def _direction(down: int, right: int) -> str:
    parts = [f"{count:,} {way}" for count, way in ((down, "down"), (right, "right")) if count]
    return _DIRECTIONS.get((down, right), ", ".join(parts))


def _leg(grid: Grid, start: Place, end: Place, colour: str) -> str:
    """A line from the origin, with a dot where it lands if there is room."""
    x, y = number(end.x - start.x), number(end.y - start.y)
    thickness = max(2, grid.sprite_size // 11)
    # Its white edge shows where a heat map has the line's own colour.
    line = f'<line x2="{x}" y2="{y}" stroke="#fff" stroke-width="{thickness + 2}"/>'
    line += f'<path d="M0 0L{x} {y}" stroke="{colour}" stroke-width="{thickness}"/>'
    dot = f'<circle cx="{x}" cy="{y}" r="{thickness * 1.5:g}" fill="{colour}" stroke="#fff"/>'
    return line + dot if grid.detailed else line


def _key(colour: str, meaning: str, sign: str = "●") -> str:
    return f'<tspan fill="{colour}">{sign}</tspan> {meaning}'
