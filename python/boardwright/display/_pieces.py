"""The chess set.

Each piece is drawn once, in a box 100 wide and high with x = 0 on its axis and y = 0 at the top.
It takes its body colour from `fill` and that of its shade and engraving from `color`.
"""

from typing import NamedTuple

_OUTLINE = "#1d1b1a"
_WHITE = 'fill="#fffdf7" color="#1d1b1a"'
_BLACK = 'fill="#363332" color="#e4dfd5"'


class _Shape(NamedTuple):
    body: str
    shade: str
    engraving: str


def _ball(x: float, y: float, radius: float) -> str:
    return f"M{x} {y + radius}a{radius} {radius} 0 1 1 .1 0z"


_PLINTH = "M-27 89v-4q0-7 7-7h40q7 0 7 7v4z"
_PLINTH_SHADE = "M14 78q5 2 5 11h8q1-11-7-11z"

_SHAPES = {
    "pawn": _Shape(
        body="M-23 89v-4q0-5 5-7C-11 73-7 64-7 53H7C7 64 11 73 18 78q5 2 5 7v4z"
        "M-7 45a13 13 0 1 1 14 0zM-12 45h24a4 4 0 0 1 0 8h-24a4 4 0 0 1 0-8z",
        shade="M3 21q8 13-2 24h6c10-7 7-21-4-24zM1 53q0 17 9 26q4 3 4 10h9q0-9-5-11Q7 70 7 53z",
        engraving="",
    ),
    "knight": _Shape(
        body="M-20 78C-21 65-8 60-4 49Q-9 53-17 53C-21 55-21 61-26 63C-31 65-39 59-38 53"
        "C-35 47-29 40-26 32Q-23 25-16 21Q-18 15-16 9Q-9 11-5 17Q-5 12-2 9Q3 12 5 18"
        "C28 21 37 48 23 78z" + _PLINTH,
        shade="M5 18C28 21 37 48 23 78H12C22 54 18 33 2 26zM-4 49q8 9-9 29h-7q0-11 10-20z"
        + _PLINTH_SHADE,
        engraving="M-19 36q1-3 4-3q0 3-4 3zM-32 54l1-1M-4 49q5-4 4-11M5 27C19 35 21 53 14 72",
    ),
    "bishop": _Shape(
        body=_ball(0, 13, 4.5)
        + "M0 18C-9 25-19 36-19 47q0 9 8 14h22q8-5 8-14q0-7-6-15L3 46l-5-3l10-17q-4-5-8-8z"
        "M-9 68q-2 7-9 10h36q-7-3-9-10zM-14 61h28a3.5 3.5 0 0 1 0 7h-28a3.5 3.5 0 0 1 0-7z"
        + _PLINTH,
        shade="M13 32l-3 4q5 15-7 25v7l6 10h9l-9-10l8-3l-6-4q15-11 2-29z" + _PLINTH_SHADE,
        engraving="",
    ),
    "rook": _Shape(
        body="M-24 16h11v8h7v-8h12v8h7v-8h11v17l-8 7l2 30l5 8h-46l5-8l2-30l-8-7z" + _PLINTH,
        shade="M18 16v17l-9 7l2 30l3 8h9l-5-8l-2-30l8-7v-17z" + _PLINTH_SHADE,
        engraving="M-11 40h22M-12 69h24",
    ),
    "queen": _Shape(
        body="M-20 78q2-6 0-11L-34 32l17 18l-1-28l13 24l5-29l5 29l13-24l-1 28l17-18"
        "L20 67q-2 5 0 11z"
        + _ball(-35, 28, 4.5)
        + _ball(-19, 18, 4.5)
        + _ball(0, 14, 4.5)
        + _ball(19, 18, 4.5)
        + _ball(35, 28, 4.5)
        + _PLINTH,
        shade="M34 32L12 66v12h8q-2-6 0-11z" + _PLINTH_SHADE,
        engraving="M-16 67q16-5 32 0",
    ),
    "king": _Shape(
        body="M-3 7h6v6h7v6h-7v9h-6v-9h-7v-6h7z"
        "M-20 78q2-6 0-11C-25 60-34 55-34 45c0-13 17-16 26-7c-1-7 3-11 8-11s9 4 8 11"
        "c9-9 26-6 26 7c0 10-9 15-14 22q-2 5 0 11z" + _PLINTH,
        shade="M21 34c13 10-3 22-9 32v12h8q-2-6 0-11c5-7 14-12 14-22q-1-10-13-11z" + _PLINTH_SHADE,
        engraving="M-16 67q16-5 32 0M-7 41Q-1 48 0 59Q1 48 7 41",
    ),
}
NAMES = tuple(_SHAPES)


def definition(kind: int) -> str:
    """The drawing that `piece` refers to, for a `PieceType` value."""
    name = NAMES[kind - 1]
    shape = _SHAPES[name]
    engraving = f'<path d="{shape.engraving}" fill="none" stroke="currentColor"/>'
    return (
        f'<g id="bw-{name}" transform="scale(.44)translate(0 -49)" stroke-width="2.6" '
        f'stroke-linejoin="round" stroke-linecap="round">'
        f'<path id="bw-{name}-body" d="{shape.body}"/>'
        f'<path d="{shape.shade}" fill="currentColor" opacity=".15"/>'
        f'<use href="#bw-{name}-body" fill="none" stroke="{_OUTLINE}" stroke-width="3"/>'
        f"{engraving if shape.engraving else ''}</g>"
    )


def piece(code: int) -> str:
    """A piece for a full-size square centred on the origin; `code` is as in `to_numpy()`."""
    return f'<use href="#bw-{NAMES[abs(code) - 1]}" {_WHITE if code > 0 else _BLACK}/>'


def icon(code: int) -> str:
    """A piece as an SVG of its own, to go beside its name."""
    return (
        f'<svg viewBox="-22 -22 44 44" aria-hidden="true"><defs>{definition(abs(code))}</defs>'
        f"{piece(code)}</svg>"
    )
