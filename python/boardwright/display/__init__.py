"""What a game's `picture()` and `replay()` return: SVG that displays itself in Jupyter."""

from boardwright._public import publish as _publish
from boardwright.display._output import Picture, Replay

__all__ = ["Picture", "Replay"]

_publish(globals())
