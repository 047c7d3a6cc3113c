"""A run as one chart: how long the games were, stacked by how they came out."""

import unicodedata
from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from boardwright._extras import require
from boardwright._native import kind_of
from boardwright.analysis._columns import Columns
from boardwright.analysis._statistics import CHUNK, percentage, quantile, tally
from boardwright.constants import Termination

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_MOST_BARS = 60
_SEAT_COLOURS = ("#0072B2", "#E69F00", "#009E73", "#CC79A7", "#56B4E9", "#D55E00", "#F0E442")
_UNNAMED = (("others win", "#8C6D31"), ("draw", "#B0B0B0"), ("cut off", "#505050"))


def plot(
    columns: Columns,
    seats: Sequence[str],
    unit: str,
    given: "Axes | None",
    chances: NDArray[np.float64] | None,
) -> "Axes":
    """Draw on the axes given, or on a new figure's. `chances` are the exact ones of each length."""
    pyplot = require("matplotlib.pyplot", "plot()")
    if given is not None and not isinstance(given, pyplot.Axes):
        raise TypeError(f"ax must be matplotlib Axes, not {kind_of(given)}")
    axes: Axes = given or pyplot.subplots(figsize=(8, 3.5), layout="constrained")[1]

    wins = tally(columns.winner)
    named = sorted(sorted(range(1, len(seats) + 1), key=lambda s: -wins[s])[: len(_SEAT_COLOURS)])
    groups = [
        (f"{_drawable(seats[seat - 1])} wins", _SEAT_COLOURS[i]) for i, seat in enumerate(named)
    ]
    lengths = tally(columns.length)
    # A long tail would squeeze the rest into a few bars, so the last bar gathers it.
    shortest, last = min(lengths), quantile(lengths, 0.999)
    width = -(-(last - shortest + 1) // _MOST_BARS)
    if width > 1:
        # Who wins often hangs on the length's parity, so bars of an odd width would zigzag.
        width += width % 2
    starts = np.arange(shortest, last + 1, width)

    group_of = np.full(len(seats) + 1, len(named))
    group_of[0], group_of[named] = len(named) + 1, range(len(named))
    counts = _count(columns, group_of, len(named) + len(_UNNAMED), starts, width)

    bottom = np.zeros(len(starts))
    for (label, colour), games in zip([*groups, *_UNNAMED], counts, strict=True):
        if games.any() or (label, colour) in groups:
            text = f"{percentage(games.sum() / len(columns), 1)}  {label}"
            centres, heights = starts + (width - 1) / 2, games / len(columns)
            axes.bar(centres, heights, 0.9 * width, bottom=bottom, color=colour, label=text)
            bottom = bottom + heights
    has_tail = max(lengths) >= starts[-1] + width
    if chances is not None:
        is_open = has_tail or Termination.MOVE_LIMIT in tally(columns.termination)
        shares = _exact_shares(chances, starts, width, is_open)
        centres = starts[: len(shares)] + (width - 1) / 2
        colour = pyplot.rcParams["text.color"]
        axes.plot(centres, shares, ".-", color=colour, linewidth=1, label="exact")
        bottom = np.append(bottom, shares)
    axes.set_ylim(0, 1.05 * bottom.max())
    # One or two bars would otherwise fill the whole chart, over fractions of a move.
    axes.update_datalim([(shortest - 1, 0), (last + 1, 0)])
    axes.autoscale_view()
    # Only a figure of our own is sure to have room beside the axes.
    legend = axes.legend(frameon=False, loc="best" if given else (1.02, 0.3))
    for entry in legend.get_texts():
        entry.set_parse_math(False)
    tail = f" (the last bar has all up to {max(lengths):,})" if has_tail else ""
    axes.set_xlabel(f"length in {unit}{tail}")
    axes.set_ylabel("share of games")
    axes.set_title(f"{len(columns):,} game{'' if len(columns) == 1 else 's'}")
    ticker = require("matplotlib.ticker", "plot()")
    axes.xaxis.set_major_locator(ticker.MaxNLocator("auto", integer=True, steps=[1, 2, 5, 10]))
    axes.yaxis.set_major_formatter(lambda share, _: f"{100 * share:g}%")
    axes.spines[["top", "right"]].set_visible(False)
    return axes


def _exact_shares(
    chances: NDArray[np.float64], starts: NDArray[np.int_], width: int, is_open: bool
) -> NDArray[np.float64]:
    """The chance of each bar, as far as it is known. An open last bar has all longer games too."""
    shorter = np.concatenate([[0], np.cumsum(chances)])
    edges = np.append(starts, starts[-1] + width)
    below = shorter[edges[edges < len(shorter)]]
    return np.diff(
        np.append(below[: len(starts)], 1) if is_open and len(below) >= len(starts) else below
    )


def _drawable(name: str) -> str:
    """The name, spelt out if matplotlib's fonts lack it, as they do most emoji."""
    manager = require("matplotlib.font_manager", "plot()")
    families = manager.FontProperties().get_family()
    paths = (manager.findfont(manager.FontProperties(family=[family])) for family in families)
    fonts = [manager.get_font(path) for path in paths]
    if all(any(font.get_char_index(ord(char)) for font in fonts) for char in name):
        return name
    shown = (char for char in name if char not in "\u200d\ufe0f")
    return ", ".join(unicodedata.name(char, f"U+{ord(char):X}").lower() for char in shown)


def _count(
    columns: Columns,
    group_of: NDArray[np.int_],
    groups: int,
    starts: NDArray[np.int_],
    width: int,
) -> NDArray[np.int_]:
    """Games by group and bar. The last group is for those that were cut off."""
    bars = len(starts)
    counts = np.zeros(groups * bars, np.int_)
    for start in range(0, len(columns), CHUNK):
        rows = slice(start, start + CHUNK)
        group = group_of[columns.winner[rows]]
        group[columns.termination[rows] == Termination.MOVE_LIMIT] = groups - 1
        bar = np.minimum((columns.length[rows] - starts[0]) // width, bars - 1)
        counts += np.bincount(group * bars + bar, minlength=len(counts))
    return counts.reshape(groups, bars)
