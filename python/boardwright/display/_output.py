"""What `picture` and `replay` return."""

import base64
import functools
import re
from collections.abc import Callable
from importlib import resources
from typing import ClassVar, Self
from xml.etree import ElementTree

from boardwright._paths import PathLike, checked_path
from boardwright._replacing import replacing
from boardwright._saved import pack, unpack
from boardwright.display import _raster, _render
from boardwright.display._frames import frames
from boardwright.display._markup import escape
from boardwright.display._scene import Scene
from boardwright.display._themes import Palette
from boardwright.errors import BoardwrightError


class _Drawing:
    _SAVED: ClassVar[dict[str, type]] = {"svg": str, "description": str, "colours": str}

    _svg: str
    _description: str
    # The style of a page that holds it.
    _colours: str

    def __init__(self) -> None:
        kind = type(self).__name__
        raise TypeError(f"a {kind} is made by a game's {kind.lower()}()")

    @classmethod
    def _holding(cls, svg: str, scene: Scene, palette: Palette) -> Self:
        drawing = cls.__new__(cls)
        drawing._svg, drawing._description = svg, _render.describe(scene)
        paper, ink = palette.paper, palette.ink
        drawing._colours = f"background:{paper};color:{ink}" if paper else "color-scheme:light dark"
        return drawing

    @property
    def svg(self) -> str:
        """A complete SVG document that needs no other file."""
        return self._svg

    def save(self, path: PathLike) -> None:
        """Writes an `.svg`, an `.html` page, a `.png`, or for a replay a `.gif`, as `path` ends.

        The last two need the extra `images`. A replay's PNG is its last frame.
        """
        file = checked_path("path", path)
        formats = self._formats()
        if file.suffix.lower() not in formats:
            *others, last = formats
            hint = "" if ".gif" in formats else " (a replay can be a .gif)"
            raise BoardwrightError(
                f"cannot save as {file.name!r}: end it in {', '.join(others)} or {last}{hint}"
            )
        data = formats[file.suffix.lower()]()
        try:
            with replacing(file) as draft:
                draft.write(data)
        except PermissionError:
            # A file may be writable in a folder that is not.
            file.write_bytes(data)

    def _formats(self) -> dict[str, Callable[[], bytes]]:
        return {
            ".svg": self._svg.encode,
            ".html": lambda: self._page().encode(),
            ".png": lambda: _raster.png(self._still()),
        }

    def _still(self) -> ElementTree.Element:
        return ElementTree.fromstring(self._svg)

    def _page(self) -> str:
        return (
            f'<!doctype html><html lang="en" style="{self._colours}"><meta charset="utf-8">'
            '<meta name="viewport" content="width=device-width">'
            f"<title>{escape(self._description)}</title>{self._repr_html_()}</html>\n"
        )

    def _repr_html_(self) -> str:
        # An untrusted notebook strips inline SVG, style and script, but keeps an image.
        data = base64.b64encode(self._svg.encode("ascii", "xmlcharrefreplace")).decode()
        return (
            '<div style="width:fit-content;max-width:100%">'
            f'<img alt="{escape(self._description)}" style="max-width:100%"{self._handler()} '
            f'src="data:image/svg+xml;base64,{data}"></div>'
        )

    def _handler(self) -> str:
        return ""

    def __getstate__(self) -> object:
        return pack(**{name.removeprefix("_"): value for name, value in vars(self).items()})

    def __setstate__(self, state: object) -> None:
        with unpack(type(self), state, **self._SAVED) as fields:
            vars(self).update({f"_{name}": value for name, value in fields.items()})

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: {self._description}>"


class Picture(_Drawing):
    """A game as it stood when `picture()` was called. It displays itself in Jupyter."""

    @classmethod
    def _of(cls, scene: Scene, palette: Palette, size: int | None = None) -> Self:
        return cls._holding(_render.still(scene, palette, size), scene, palette)

    def _repr_svg_(self) -> str:
        return self.svg


class Replay(_Drawing):
    """A game's moves as an animation, made by `replay()`. It displays itself in Jupyter.

    In a trusted notebook, and saved as a web page, it has buttons to step and play, and a slider.
    """

    _SAVED: ClassVar[dict[str, type]] = {**_Drawing._SAVED, "moves": int, "pace": float}

    _moves: int
    _pace: float

    @classmethod
    def _of(cls, scene: Scene, palette: Palette, seconds_per_move: float, size: int | None) -> Self:
        svg = _render.animated(scene, palette, seconds_per_move, size)
        replay = cls._holding(svg, scene, palette)
        replay._moves, replay._pace = len(scene.captions) - 1, seconds_per_move
        return replay

    def _formats(self) -> dict[str, Callable[[], bytes]]:
        return {**super()._formats(), ".gif": self._gif}

    def _still(self) -> ElementTree.Element:
        return next(frames(self._svg, self._moves, first=self._moves))

    def _gif(self) -> bytes:
        from boardwright.display._gif import gif

        paper = re.match("background:(#\\w+)", self._colours)
        return gif(self._svg, self._moves, self._pace, paper[1] if paper else "white")

    def _handler(self) -> str:
        return f' onload="({_player()})(this,{self._moves},{self._pace},{_render.GLIDE})"'


@functools.cache
def _player() -> str:
    """The script behind the controls, on one line and fit for a double-quoted attribute."""
    source = resources.files(__package__).joinpath("player.js").read_text(encoding="utf-8")
    lines = (line.strip() for line in source.splitlines())
    script = "".join(line for line in lines if not line.startswith("//"))
    return script.replace("&", "&amp;").replace('"', "&quot;")
