"""A `TurnGame`: its grid with the squares that the last move changed, or else its state as text."""

from collections.abc import Sequence

from boardwright._fouls import shortened
from boardwright._turns import TurnGame, rules, views
from boardwright.display._grid import MAX_DETAILED_SIDE, Grid, Square
from boardwright.display._markup import disc, escape, number
from boardwright.display._scene import Scene, View
from boardwright.display._sprites import Place, Sprite
from boardwright.display._squares import Squares
from boardwright.display._themes import HIGHLIGHT

_LONGEST_MOVE = 24
_LONGEST_SYMBOL = 6
_LONGEST_STATE = 60
_STATE_WIDTH = 420
# A monospaced character, in ems.
_STATE_CHARACTER = 0.61


def scene(game: TurnGame, view: View) -> Scene:
    """The game as it stands, after a frame for each of at most `view.max_moves` earlier states."""
    line = game._line_
    first = max(0, len(line.moves) - view.max_moves)
    captions = [] if first else ["Before the first move"]
    for count in range(max(1, first), len(line.moves) + 1):
        move = shortened(line.moves[count - 1], _LONGEST_MOVE)
        captions.append(f"Move {count:,}: player {2 - count % 2} plays {move}")
    status = views.status(game, line)
    captions[-1] = f"{captions[-1]} · {status}" if line.moves else status.capitalize()
    notes = []
    if view.max_moves and first:
        notes.append(f"The last {view.max_moves:,} of {len(line.moves):,} moves")

    # A frame needs the state before it, to show what its move changed.
    start = rules.start(game)
    states = [start, start, *line.recent][-len(captions) - 1 :]
    drawn = Scene(type(game).__name__, 0, 0, "", [], captions, notes)
    grids = [rules.grid(game, state) or [] for state in states]
    # The start counts too, so that a board does not shrink as a game empties it.
    sized = [grid for grid in (rules.grid(game, start), *grids) if grid]
    rows, columns = max(map(len, sized), default=0), max((len(g[0]) for g in sized), default=0)
    if max(rows, columns) > MAX_DETAILED_SIDE:
        notes.append(f"A grid of more than {MAX_DETAILED_SIDE} rows or columns is not drawn")
    elif columns:
        _draw_grids(drawn, Grid(rows, columns, view.palette, flipped=view.flipped), grids, view)
    if not drawn.backdrop:
        _write_states(drawn, states[1:])
    return drawn


def _draw_grids(drawn: Scene, grid: Grid, grids: Sequence[list[list[str]]], view: View) -> None:
    symbols: dict[tuple[Square, str], Sprite] = {}
    marks: dict[Square, Sprite] = {}
    earlier = views.occupied(grids[0])
    standing: list[Sprite] = []
    for frame, occupied in enumerate(map(views.occupied, grids[1:])):
        for sprite in standing:
            sprite.hide(frame)
        standing.clear()
        for square, symbol in sorted(occupied):
            if (square, symbol) not in symbols:
                symbols[square, symbol] = Sprite(grid.fitted(_symbol(symbol)), glides=False)
            standing.append(symbols[square, symbol])
            standing[-1].put(frame, grid.centre(square))
        for square, _ in sorted(occupied ^ earlier):
            standing.append(marks.setdefault(square, grid.marker(HIGHLIGHT)))
            standing[-1].put(frame, grid.centre(square))
        earlier = occupied
    drawn.width, drawn.height = grid.width, grid.height
    drawn.squares = Squares(grid)
    drawn.backdrop = grid.squares(view.palette.quiet_square) + grid.coordinates()
    drawn.sprites = [*marks.values(), *symbols.values()]


def _symbol(symbol: str) -> str:
    # The colour follows from the symbol alone, so that it is the same in every picture.
    label = shortened(symbol, _LONGEST_SYMBOL)
    return disc(label, sum(map(ord, symbol)), min(20, 44 / len(label)))


def _write_states(drawn: Scene, states: Sequence[object]) -> None:
    texts = [shortened(rules.shown(state), _LONGEST_STATE) for state in states]
    for frame, text in enumerate(texts):
        size = number(min(14, _STATE_WIDTH / _STATE_CHARACTER / max(1, len(text))), 1)
        markup = f'<text font-family="monospace" font-size="{size}">{escape(text)}</text>'
        drawn.sprites.append(Sprite(markup, glides=False))
        drawn.sprites[-1].put(frame, Place(0, 16))
        if frame:
            drawn.sprites[-2].hide(frame)
    drawn.width, drawn.height = _STATE_WIDTH, 8
