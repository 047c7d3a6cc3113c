"""A drawing that may move, and where it is."""

from dataclasses import dataclass, field
from typing import NamedTuple


class Place(NamedTuple):
    """Where a sprite's origin is, in pixels from the board's top left, and how large it is."""

    x: float
    y: float
    scale: float = 1

    def hidden(self) -> "Place":
        """The same spot, with nothing to see."""
        return self._replace(scale=0)


@dataclass
class Sprite:
    """A drawing that may move. One that does not glide jumps as a frame begins."""

    markup: str
    glides: bool = True
    is_tint: bool = False  # colours a square; these come first in a scene
    track: list[tuple[int, Place]] = field(default_factory=list)

    @property
    def place(self) -> Place:
        """Where it was last put."""
        return self.track[-1][1]

    def put(self, frame: int, place: Place) -> None:
        """Has it at `place` from `frame` on. Frames come in order; it is hidden until its first."""
        if not self.track:
            self.track.append((0, place.hidden()))
        if self.track[-1][0] == frame:
            self.track.pop()
        if not self.track or place != self.place:
            self.track.append((frame, place))

    def hide(self, frame: int) -> None:
        """Takes it out of sight from `frame` on."""
        if self.track:
            self.put(frame, self.place.hidden())
