"""A replay's frames as still drawings.

They are read off the animation that `_render` wrote, which is all that a pickled replay holds.
"""

import bisect
import re
from collections.abc import Iterator
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from boardwright.display._markup import SVG
from boardwright.display._render import FINAL_PAUSE, GLIDE

_KEYFRAMES = re.compile(r"@keyframes ([\w-]+)\{((?:[^{}]+\{[^{}]+\})+)\}")
_RULE = re.compile(r"([^{}]+)\{transform:([^{}]+)\}")
_NAME = re.compile(r"animation-name:([\w-]+)")


def frames(svg: str, moves: int, first: int = 0) -> Iterator[Element]:
    """The drawing at rest in each frame from `first` on. It is one tree, changed as it goes."""
    root = ElementTree.fromstring(svg)
    [stage] = root.findall(f"{SVG}g")
    [style] = stage.findall(f"{SVG}style")
    [reel] = stage.findall(f"{SVG}svg")
    tracks = {name: _track(rules) for name, rules in _KEYFRAMES.findall(style.text or "")}
    stage.remove(style)
    captions = list(reel[0])
    parts = [(part, _NAME.match(part.get("style", ""))) for part in stage]
    for frame in range(first, moves + 1):
        moment = 100 * (frame + (1 + GLIDE) / 2) / (moves + 1 + FINAL_PAUSE)
        for part, name in parts:
            if name:
                times, transforms = tracks[name[1]]
                part.set("transform", transforms[bisect.bisect(times, moment) - 1])
        stage[:] = [part for part, _ in parts if "scale(0)" not in part.get("transform", "")]
        captions[frame].set("y", captions[0].get("y", ""))
        reel[:] = [captions[frame]]
        yield root


def _track(rules: str) -> tuple[list[float], list[str]]:
    """When a sprite is put somewhere, in per cent and in order, and where."""
    stops = sorted(
        (float(time.rstrip("%")), transform.replace("px", ""))
        for times, transform in _RULE.findall(rules)
        for time in times.split(",")
    )
    return [time for time, _ in stops], [transform for _, transform in stops]
