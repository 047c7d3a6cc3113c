"""A number for each square, as its colour, with a legend."""

import math
from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from boardwright._native import kind_of
from boardwright.display._grid import Grid
from boardwright.display._markup import number
from boardwright.display._scene import Scene
from boardwright.errors import BoardwrightError

# Lightness falls steadily from the pale end, so the order needs no colour vision. None gets so dark
# that a black piece is lost. Signs are blue against brown, the pair that is least often confused.
_RISING = ("#faf8dc", "#c5e4b4", "#76c2b0", "#3a93b0", "#2b5c9c")
_ABOVE_ZERO = ("#f7f6f2", "#b9d6f0", "#7cb0e0", "#4a86c5", "#2b5c9c")
_BELOW_ZERO = ("#f7f6f2", "#f7d79a", "#e9a558", "#c7702a", "#91451a")
_SHADES = 32
_MOST_PATCHES_A_SIDE = 128
_BAR_WIDTH, _BAR_HEIGHT = 220, 10
_NO_VALUE = "#c4c4c4"

Values = NDArray[np.float64]


class _Scale(NamedTuple):
    """Takes values to shades: from 0 to `_SHADES`, or as far below 0 if they have both signs."""

    low: float
    high: float

    @property
    def diverges(self) -> bool:
        return self.low < 0 < self.high

    def shade(self, value: float) -> int:
        if self.low == self.high:
            return _SHADES // 2 if value else 0
        if self.diverges:
            return round(value / max(-self.low, self.high) * _SHADES)
        return round((value - self.low) / (self.high - self.low) * _SHADES)

    def colour(self, shade: int) -> str:
        stops = _BELOW_ZERO if shade < 0 else _ABOVE_ZERO if self.diverges else _RISING
        position = abs(shade) / _SHADES * (len(stops) - 1)
        index = min(int(position), len(stops) - 2)
        channels = zip(*(bytes.fromhex(stop[1:]) for stop in stops[index : index + 2]), strict=True)
        return "#" + bytes(round(a + (b - a) * (position - index)) for a, b in channels).hex()


def add_heat(scene: Scene, grid: Grid, heat: ArrayLike) -> None:
    """Colours the board, in place of its own tints, which would falsify the colours."""
    values = _patches(_checked(heat, (grid.rows, grid.columns)))
    known = values[~np.isnan(values)]
    scale = _Scale(float(known.min()), float(known.max())) if known.size else None
    scene.sprites = [sprite for sprite in scene.sprites if not sprite.is_tint]
    scene.backdrop += _map(grid, values, scale)
    scene.legend = _legend(scale, has_gaps=known.size < values.size)
    if values.shape != (grid.rows, grid.columns):
        scene.notes.append("Each patch shows the mean of its squares")


def _checked(heat: ArrayLike, shape: tuple[int, int]) -> NDArray[Any]:
    try:
        # numpy would write out a range of any length.
        array = np.asanyarray(None if isinstance(heat, range) else heat)
    except ValueError:
        raise BoardwrightError(
            f"heat must have the board's shape, {shape}, but its rows differ in length"
        ) from None
    if array.dtype.kind not in "biuf":
        given = f"one of {array.dtype}" if array.ndim else kind_of(heat)
        raise TypeError(f"heat must be an array of real numbers, not {given}")
    if array.shape != shape:
        raise BoardwrightError(f"heat must have the board's shape, {shape}, not {array.shape}")
    return array


def _patches(array: NDArray[Any]) -> Values:
    """The values, or on a very large board the means of blocks of them. NaN stands for none."""
    rows, columns = map(_edges, array.shape)
    widths = np.diff(columns)
    means = []
    # A band at a time, since the largest board would take gigabytes as floats.
    for top, bottom in pairwise(rows):
        band = np.asarray(np.ma.filled(array[top:bottom].astype(np.float64), np.nan))
        if np.isinf(band).any():
            raise BoardwrightError("heat must be finite: use NaN for a square with no value")
        counts = np.add.reduceat((~np.isnan(band)).sum(axis=0), columns[:-1])
        # Divided first, so that the sum cannot overflow.
        shares = np.nansum(band / np.repeat(np.maximum(counts, 1), widths), axis=0)
        # Rounding must not carry a mean outside its values, or equal ones would come to differ.
        lowest = np.fmin.reduceat(np.fmin.reduce(band), columns[:-1])
        highest = np.fmax.reduceat(np.fmax.reduce(band), columns[:-1])
        means.append(np.clip(np.add.reduceat(shares, columns[:-1]), lowest, highest))
    return np.array(means)


def _edges(squares: int) -> list[int]:
    """The rows or columns at which patches begin, and where the last one ends."""
    patches = min(squares, _MOST_PATCHES_A_SIDE)
    return [index * squares // patches for index in range(patches + 1)]


def _map(grid: Grid, values: Values, scale: _Scale | None) -> str:
    ys = [grid.corner((row, 0)).y for row in _edges(grid.rows)]
    xs = [grid.corner((0, column)).x for column in _edges(grid.columns)]
    outlines: dict[str, list[str]] = defaultdict(list)
    slashes = []
    for (top, bottom), row in zip(pairwise(ys), values.tolist(), strict=True):
        for (left, right), value in zip(pairwise(xs), row, strict=True):
            if scale is None or math.isnan(value):
                colour = _NO_VALUE
                slashes.append(f"M{left:g} {bottom:g}L{right:g} {top:g}")
            else:
                colour = scale.colour(scale.shade(value))
            outlines[colour].append(f"M{left:g} {top:g}H{right:g}V{bottom:g}H{left:g}z")
    patches = "".join(f'<path d="{"".join(d)}" fill="{fill}"/>' for fill, d in outlines.items())
    markup = f'<g shape-rendering="crispEdges">{patches}</g>'
    if slashes:
        markup += _slashed("".join(slashes))
    if grid.detailed:
        lines = [f"M0 {y:g}H{grid.width}" for y in ys] + [f"M{x:g} 0V{grid.height}" for x in xs]
        markup += f'<path d="{"".join(lines)}" stroke="#667" opacity=".3"/>'
    return markup


def _slashed(lines: str) -> str:
    return f'<path d="{lines}" stroke="#777"/>'


def _legend(scale: _Scale | None, *, has_gaps: bool) -> str:
    markup = _bar(scale) if scale else ""
    if has_gaps:
        x = _BAR_WIDTH + 16 if scale else 0
        markup += (
            f'<rect x="{x}" width="{_BAR_HEIGHT}" height="{_BAR_HEIGHT}" fill="{_NO_VALUE}"/>'
            f"{_slashed(f'M{x} {_BAR_HEIGHT}l{_BAR_HEIGHT} {-_BAR_HEIGHT}')}"
            f'<text x="{x + _BAR_HEIGHT + 5}" y="9">no value</text>'
        )
    return markup


def _bar(scale: _Scale) -> str:
    """Every shade in use, over the values at its ends and in its middle."""
    low, high = scale
    if scale.diverges:
        reach = max(-low, high)
        shades, ticks = range(-_SHADES, _SHADES + 1), [-reach, 0, reach]
    else:
        shades, ticks = range(scale.shade(low), scale.shade(high) + 1), [low, high]
        ticks.insert(1, low + (high - low) / 2)
    width = _BAR_WIDTH / len(shades)
    strips = "".join(
        f'<path d="M{number(index * width)} 0H{_BAR_WIDTH}v{_BAR_HEIGHT}H{number(index * width)}z" '
        f'fill="{scale.colour(shade)}"/>'
        for index, shade in enumerate(shades)
    )
    labels = list(zip((0, 0.5, 1), ("start", "middle", "end"), _labels(ticks), strict=True))
    if low == high:
        labels = [(0.5, "middle", f"{labels[0][2]} throughout")]
    elif max(len(label) for _, _, label in labels) > 9:
        del labels[1]
    words = "".join(
        f'<text x="{share * _BAR_WIDTH:g}" y="{_BAR_HEIGHT + 13}" text-anchor="{anchor}">'
        f"{label}</text>"
        for share, anchor, label in labels
    )
    border = f'<rect width="{_BAR_WIDTH}" height="{_BAR_HEIGHT}" fill="none" stroke="#8888"/>'
    return strips + border + words


def _labels(values: Sequence[float]) -> list[str]:
    """With as few digits as tell them apart."""
    for digits in range(3, 18):
        labels = [_label(value, digits) for value in values]
        if len(set(labels)) == len(set(values)):
            break
    return labels


def _label(value: float, digits: int) -> str:
    is_whole = value == round(value) or abs(value) >= 10 ** (digits - 1)
    return f"{round(value):,}" if is_whole and abs(value) < 1e12 else f"{value:,.{digits}g}"
