"""What the games' methods `picture` and `replay` call."""

import pkgutil
from collections.abc import Iterable
from itertools import islice
from typing import TYPE_CHECKING, Any, SupportsIndex

from boardwright._arguments import checked_flag, checked_seconds
from boardwright._native import check_integer, kind_of
from boardwright._playable import MAX_REPLAYED_MOVES, Drawable
from boardwright.display._grid import MAX_DETAILED_SIDE
from boardwright.display._marks import add_arrows, add_highlights
from boardwright.display._output import Picture, Replay
from boardwright.display._scene import Scene, View
from boardwright.display._squares import is_collection
from boardwright.display._themes import PALETTES, Palette, Theme
from boardwright.errors import BoardwrightError

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

_FASTEST, _SLOWEST = 0.01, 60
_SMALLEST, _LARGEST = 16, 4096
_MOST_MARKS = 4096


def picture(
    game: Drawable,
    *,
    flipped: bool = False,
    theme: Theme = "auto",
    arrows: Iterable[Any] = (),
    highlight: Iterable[Any] = (),
    heat: "ArrayLike | None" = None,
    size: SupportsIndex | None = None,
) -> Picture:
    """Draws a game or a chess position as it stands.

    `flipped` turns the board round, which in chess puts Black at the bottom. `theme` is "light",
    "dark", or "auto", which has no background and reads on both. The rest mark it and scale it.
    """
    palette, width = _palette(theme), _width(size)
    # An array of bools is no list of names, and is laid out as a heat map is.
    is_mask = getattr(getattr(highlight, "dtype", None), "kind", None) == "b"
    arrows, named = _listed("arrows", arrows), [] if is_mask else _listed("highlight", highlight)
    # The solution is a tint, and a heat map leaves no room for one.
    scene = scene_of(game, View(palette, checked_flag("flipped", flipped), hints=heat is None))
    if arrows or named or is_mask or heat is not None:
        squares = scene.squares
        if squares is None:
            raise BoardwrightError(
                f"{scene.title} is drawn as text, so it has no squares for arrows, highlight or "
                f"heat: that needs a grid(state) of at most {MAX_DETAILED_SIDE} rows and columns"
            )
        framed = (
            _listed("highlight", squares.where(highlight)) if is_mask else map(squares.find, named)
        )
        add_highlights(scene, squares.grid, framed)
        add_arrows(scene, squares.grid, map(squares.ends, arrows))
        if heat is not None:
            from boardwright.display._heat import add_heat

            add_heat(scene, squares.grid, heat)
    return Picture._of(scene, palette, width)


def replay(
    game: Drawable,
    *,
    flipped: bool = False,
    theme: Theme = "auto",
    seconds_per_move: float = 0.6,
    size: SupportsIndex | None = None,
) -> Replay:
    """Animates the moves made so far.

    A long game is cut to its last 1,000 moves, but the knight's whole path is shown, thinned.
    `flipped`, `theme` and `size` are as for `picture`. `seconds_per_move` is from 0.01 to 60.
    """
    palette, width = _palette(theme), _width(size)
    pace = checked_seconds("seconds_per_move", seconds_per_move, _FASTEST, _SLOWEST)
    scene = scene_of(game, View(palette, checked_flag("flipped", flipped), MAX_REPLAYED_MOVES))
    return Replay._of(scene, palette, round(pace, 4), width)


def _listed(name: str, marks: Iterable[Any]) -> list[Any]:
    if not is_collection(marks):
        raise TypeError(f"{name} must be a list, even of one, not {kind_of(marks)}")
    listed = list(islice(marks, _MOST_MARKS + 1))
    if len(listed) > _MOST_MARKS:
        raise BoardwrightError(f"{name} may have at most {_MOST_MARKS:,} items")
    return listed


def _width(size: SupportsIndex | None) -> int | None:
    return None if size is None else check_integer("size", size, _SMALLEST, _LARGEST)


def _palette(theme: Theme) -> Palette:
    if not isinstance(theme, str):
        raise TypeError(f"theme must be a str, not {kind_of(theme)}")
    if theme not in PALETTES:
        raise BoardwrightError(f"theme must be 'auto', 'light' or 'dark', not {theme!r}")
    return PALETTES[theme]


def scene_of(game: Drawable, view: View) -> Scene:
    """The game, by its own drawing."""
    scene: Scene = pkgutil.resolve_name(game._drawing_)(game, view)
    return scene
