"""Writes a scene as SVG: still, or animated by CSS keyframes.

An animation is a row of equal slots, one a frame. Sprites glide in the first part of a slot and
rest for the remainder, and the last frame stays for a few slots more before it all starts again.
"""

import hashlib
import html
import math
import re
from typing import NamedTuple

from boardwright.display._markup import TEXT_SIZE, escape, number, text_width
from boardwright.display._scene import Scene
from boardwright.display._sprites import Place, Sprite
from boardwright.display._themes import Palette

GLIDE = 0.5
FINAL_PAUSE = 4
_LEFT = 34
_MARGIN = 12
_COORDINATES = 22
_LINE = 20
_LEGEND = 32
# Room for any caption of the built-in games. A longer one shrinks, so that the size never changes.
_NARROWEST = 320
_NOTE_SIZE = 12
_TAG = re.compile("<[^>]*>")


def still(scene: Scene, palette: Palette, size: int | None = None) -> str:
    """The scene's last frame, scaled to a width of `size` if that is given."""
    sprites = "".join(
        f'<g transform="{_attribute(sprite.place)}">{sprite.markup}</g>'
        for sprite in scene.sprites
        if sprite.track and sprite.place.scale
    )
    caption = _line(scene, escape(scene.captions[-1]), scene.height + _COORDINATES + 15)
    return _document(scene, palette, sprites + caption, size)


def animated(
    scene: Scene, palette: Palette, seconds_per_move: float, size: int | None = None
) -> str:
    """Every frame in a loop. A viewer that ignores CSS shows the last one."""
    slots = len(scene.captions) + FINAL_PAUSE
    # Styles reach across a page that holds several SVGs inline, so each has names of its own.
    prefix = "bw" + hashlib.sha256(repr((scene, seconds_per_move)).encode()).hexdigest()[:8]
    duration = number(slots * seconds_per_move, 4)
    # Without `will-change`, Chromium moves a bitmap of each sprite, which blurs.
    rules = [f".{prefix}{{animation:{duration}s infinite;will-change:contents}}"]
    shapes = []
    for index, sprite in enumerate(sprite for sprite in scene.sprites if sprite.track):
        motion = ""
        if len(sprite.track) > 1:
            name = f"{prefix}-{index}"
            rules.append(f"@keyframes {name}{{{_keyframes(sprite, slots)}}}")
            timing = "" if sprite.glides else ";animation-timing-function:step-end"
            motion = f' class="{prefix}" style="animation-name:{name}{timing}"'
        shapes.append(f'<g transform="{_attribute(sprite.place)}"{motion}>{sprite.markup}</g>')
    rule, captions = _caption_reel(scene, prefix, slots)
    style = f"<style>{''.join(rules)}{rule}</style>"
    return _document(scene, palette, style + "".join(shapes) + captions, size)


def _caption_reel(scene: Scene, prefix: str, slots: int) -> tuple[str, str]:
    """All captions in a column that steps past a window one line high, and its keyframes."""
    moves = len(scene.captions) - 1
    pitch = 2 * _LINE
    rule = (
        f"@keyframes {prefix}{{0%{{transform:translate(0)}}"
        f"{_percent(moves, slots)},100%{{transform:translate(0,{-moves * pitch}px)}}}}"
    )
    lines = "".join(
        _line(scene, escape(caption), frame * pitch + 15)
        for frame, caption in enumerate(scene.captions)
    )
    return rule, (
        f'<svg y="{scene.height + _COORDINATES}" height="{_LINE}">'
        f'<g transform="translate(0 {-moves * pitch})" class="{prefix}" '
        f'style="animation-name:{prefix};animation-timing-function:steps({max(moves, 1)})">'
        f"{lines}</g></svg>"
    )


def _keyframes(sprite: Sprite, slots: int) -> str:
    """One rule for each place that the sprite visits, listing when it arrives and leaves."""
    stops: dict[Place, list[float]] = {}
    ends = [frame for frame, _ in sprite.track[1:]] + [slots]
    for (start, place), end in zip(sprite.track, ends, strict=True):
        times = stops.setdefault(place, [])
        times.append(start + GLIDE if sprite.glides and start else start)
        if sprite.glides or end == slots:
            times.append(end)
    return "".join(
        f"{','.join(_percent(time, slots) for time in times)}{{transform:{_property(place)}}}"
        for place, times in stops.items()
    )


def _percent(time: float, slots: int) -> str:
    """A time, right to a twentieth of a slot."""
    return f"{number(100 * time / slots, len(str(slots)) - 1)}%"


def _attribute(place: Place) -> str:
    return f"translate({number(place.x)} {number(place.y)}){_scale(place)}"


def _property(place: Place) -> str:
    return f"translate({number(place.x)}px,{number(place.y)}px){_scale(place)}"


def _scale(place: Place) -> str:
    return "" if place.scale == 1 else f"scale({number(place.scale)})"


class Layout(NamedTuple):
    """A drawing's size, and where in it the board's top left is."""

    width: int
    height: int
    left: int = _LEFT
    top: int = _MARGIN


def layout(scene: Scene) -> Layout:
    """How large the scene is drawn."""
    foot = _below_notes(scene) + (_LEGEND if scene.legend else 0)
    return Layout(_LEFT + _room(scene) + _MARGIN, _MARGIN + foot + _MARGIN // 2)


def _room(scene: Scene) -> int:
    return max(math.ceil(scene.width), _NARROWEST)


def _below_notes(scene: Scene) -> int:
    return math.ceil(scene.height) + _COORDINATES + _LINE * (1 + len(scene.notes))


def _line(scene: Scene, markup: str, y: float, size: float = TEXT_SIZE) -> str:
    """A line of text, made smaller if it would not fit."""
    needed = text_width(html.unescape(_TAG.sub("", markup)), size)
    size *= min(1, _room(scene) / max(needed, 1))
    sized = "" if size == TEXT_SIZE else f' font-size="{number(size, 1)}"'
    return f'<text y="{y}"{sized}>{markup}</text>'


def _document(scene: Scene, palette: Palette, content: str, size: int | None = None) -> str:
    width, height, left, top = layout(scene)
    size = size or width
    paper = f'<rect width="{width}" height="{height}" rx="6" fill="{palette.paper}"/>'
    foot = _below_notes(scene)
    notes = "".join(
        _line(scene, note, foot + line * _LINE + 13, _NOTE_SIZE)
        for line, note in enumerate(scene.notes, -len(scene.notes))
    )
    if scene.legend:
        notes += f'<g transform="translate(0 {foot + 5})" font-size="11">{scene.legend}</g>'
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{size}" '
        f'height="{max(1, round(height * size / width))}" '
        f'viewBox="0 0 {width} {height}" role="img" font-family="system-ui,sans-serif" '
        f'font-size="{TEXT_SIZE}" fill="{palette.ink}"><title>{escape(describe(scene))}</title>'
        f"{f'<defs>{scene.definitions}</defs>' if scene.definitions else ''}"
        f"{paper if palette.paper else ''}"
        f'<g transform="translate({left} {top})">{scene.backdrop}{content}{notes}</g></svg>'
    )


def describe(scene: Scene) -> str:
    """The scene in words, for those who cannot see it."""
    return f"{scene.title}: {scene.captions[-1]}"
