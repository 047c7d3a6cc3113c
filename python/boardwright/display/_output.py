"""What `picture` and `replay` return."""

import base64
import functools
from importlib import resources
from typing import ClassVar, Self

from boardwright._paths import PathLike, checked_path
from boardwright._saved import pack, unpack
from boardwright.display import _render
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
        """Writes an image or a web page, as `path` ends in `.svg` or `.html`."""
        file = checked_path("path", path)
        suffix = file.suffix.lower()
        if suffix not in (".svg", ".html"):
            raise BoardwrightError(f"cannot save as {file.name!r}: end it in .svg or .html")
        file.write_text(self._svg if suffix == ".svg" else self._page(), encoding="utf-8")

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
    def _of(cls, scene: Scene, palette: Palette) -> Self:
        return cls._holding(_render.still(scene, palette), scene, palette)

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
    def _of(cls, scene: Scene, palette: Palette, seconds_per_move: float) -> Self:
        replay = cls._holding(_render.animated(scene, palette, seconds_per_move), scene, palette)
        replay._moves, replay._pace = len(scene.captions) - 1, seconds_per_move
        return replay

    def _handler(self) -> str:
        return f' onload="({_player()})(this,{self._moves},{self._pace},{_render.GLIDE})"'


@functools.cache
def _player() -> str:
    """The script behind the controls, on one line and fit for a double-quoted attribute."""
    source = resources.files(__package__).joinpath("player.js").read_text(encoding="utf-8")
    lines = (line.strip() for line in source.splitlines())
    script = "".join(line for line in lines if not line.startswith("//"))
    return script.replace("&", "&amp;").replace('"', "&quot;")
