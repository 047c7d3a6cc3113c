"""A game as things to draw. A replay shows every frame of a scene, and a picture the last."""

from dataclasses import dataclass, field
from typing import NamedTuple

from boardwright.display._sprites import Sprite
from boardwright.display._squares import Squares
from boardwright.display._themes import Palette


class View(NamedTuple):
    """How a game is to be drawn."""

    palette: Palette
    flipped: bool = False
    max_moves: int = 0
    """How many of its last moves get a frame."""
    hints: bool = True
    """Whether its solution may be shown."""


@dataclass
class Scene:
    """Everything in a drawing. Sprites are listed from back to front."""

    title: str
    width: float
    height: float
    backdrop: str
    sprites: list[Sprite]
    captions: list[str]  # plain text, one a frame
    notes: list[str]  # markup, one a line under the caption
    definitions: str = ""
    legend: str = ""  # markup, under the notes
    squares: Squares | None = field(default=None, repr=False)  # None if it has no board
