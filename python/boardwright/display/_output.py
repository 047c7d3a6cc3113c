"""What `picture` and `replay` return."""

import base64
import functools
import os
from importlib import resources
from pathlib import Path

from boardwright.display import _render
from boardwright.display._markup import escape
from boardwright.display._scene import Scene
from boardwright.display._themes import Palette
from boardwright.errors import BoardwrightError


class _Drawing:
    def __init__(self, svg: str, description: str, palette: Palette, on_load: str = "") -> None:
        self._svg = svg
        self._description = description
        self._palette = palette
        self._on_load = on_load

    @property
    def svg(self) -> str:
        """A complete SVG document that needs no other file."""
        return self._svg

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes an image or a web page, as `path` ends in `.svg` or `.html`."""
        if not isinstance(path, str | os.PathLike):
            raise TypeError(f"path must be a str or a path, not {type(path).__name__}")
        file = Path(path)
        suffix = file.suffix.lower()
        if suffix not in (".svg", ".html"):
            raise BoardwrightError(f"cannot save as {file.name!r}: end it in .svg or .html")
        file.write_text(self._svg if suffix == ".svg" else self._page(), encoding="utf-8")

    def _page(self) -> str:
        paper, ink = self._palette.paper, self._palette.ink
        colours = f"background:{paper};color:{ink}" if paper else "color-scheme:light dark"
        return (
            f'<!doctype html><html lang="en" style="{colours}"><meta charset="utf-8">'
            '<meta name="viewport" content="width=device-width">'
            f"<title>{escape(self._description)}</title>{self._repr_html_()}</html>\n"
        )

    def _repr_html_(self) -> str:
        # An untrusted notebook strips inline SVG, style and script, but keeps an image.
        data = base64.b64encode(self._svg.encode("ascii", "xmlcharrefreplace")).decode()
        handler = f' onload="{self._on_load}"' if self._on_load else ""
        return (
            '<div style="width:fit-content;max-width:100%">'
            f'<img alt="{escape(self._description)}" style="max-width:100%"{handler} '
            f'src="data:image/svg+xml;base64,{data}"></div>'
        )

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: {self._description}>"


class Picture(_Drawing):
    """A game as it stood when `picture()` was called. It displays itself in Jupyter."""

    def __init__(self, scene: Scene, palette: Palette) -> None:
        super().__init__(_render.still(scene, palette), _render.describe(scene), palette)

    def _repr_svg_(self) -> str:
        return self.svg


class Replay(_Drawing):
    """A game's moves as an animation, made by `replay()`. It displays itself in Jupyter.

    In a trusted notebook, and saved as a web page, it has buttons to step and play, and a slider.
    """

    def __init__(self, scene: Scene, palette: Palette, seconds_per_move: float) -> None:
        svg = _render.animated(scene, palette, seconds_per_move)
        moves = len(scene.captions) - 1
        on_load = f"({_player()})(this,{moves},{seconds_per_move},{_render.GLIDE})"
        super().__init__(svg, _render.describe(scene), palette, on_load)


@functools.cache
def _player() -> str:
    """The script behind the controls, on one line and fit for a double-quoted attribute."""
    source = resources.files(__package__).joinpath("player.js").read_text(encoding="utf-8")
    lines = (line.strip() for line in source.splitlines())
    script = "".join(line for line in lines if not line.startswith("//"))
    return script.replace("&", "&amp;").replace('"', "&quot;")
