"""What a token's moves are counted as: the steps taken, the edges met, the squares reached."""

import functools
from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from .display import Square
from .movement import TokenClass, squares_of

# One in nine allows for a token that loses its turn, which is doubted on its own account.
_LOOSE_STEP_CHANCE = 1 / 9
_AXES = ("row", "column")
RARE = 3
"""The rank of the events that take the most moves to count."""


class Event(NamedTuple):
    """Something that a class of token should do now and then."""

    rank: int
    """Events of a lower rank explain more, and are reported first."""
    token: str
    action: str
    diagonal: bool = False
    """Whether a token that takes only four directions may leave it out."""
    proves: bool = True
    """Whether it is a fault never to do it, and not just a bias."""


def capture(kind: TokenClass) -> Event:
    """The event of landing on another token."""
    return Event(1, kind.name, "captures")


def step_in_words(step: Square) -> str:
    """Such as "up and left", or "2 down and 1 right"."""
    ways = zip(step, (("down", "up"), ("right", "left")), strict=True)
    counted = max(map(abs, step)) > 1
    return " and ".join(f"{abs(by)} " * counted + words[by < 0] for by, words in ways if by)


def least_chances(kind: TokenClass, size: int, origin: Square) -> Mapping[Square, float]:
    """For each square, the least chance that any accepted reading of the rules gives it."""
    targets = kind.targets(size, origin)
    if not kind.loose:
        return targets
    return dict.fromkeys(targets, 1 / size**2 if kind.jumps else _LOOSE_STEP_CHANCE)


@functools.lru_cache(4096)
def capture_chances(kind: TokenClass, size: int, origin: Square) -> dict[Square, float]:
    """The least chance that a token on each square is captured."""
    return {
        target: chance
        for target, chance in least_chances(kind, size, origin).items()
        if target != origin and not any(e.diagonal for e in events(kind, size, origin, target))
    }


@functools.lru_cache(4096)
def event_chances(kind: TokenClass, size: int, origin: Square) -> dict[Event, float]:
    """The least chance of each event on a move from the square."""
    chances: defaultdict[Event, float] = defaultdict(float)
    for target, chance in least_chances(kind, size, origin).items():
        for event in events(kind, size, origin, target):
            chances[event] += chance
    return dict(chances)


def chances_by_square(kind: TokenClass, size: int) -> dict[Event, dict[Square, float]]:
    """For each event that can happen on the board, its chance from each square that allows it."""
    found: defaultdict[Event, dict[Square, float]] = defaultdict(dict)
    for square in squares_of(size):
        for event, chance in event_chances(kind, size, square).items():
            found[event][square] = chance
        if prey := capture_chances(kind, size, square):
            found[capture(kind)][square] = max(prey.values())
    return found


@functools.lru_cache(16_384)
def events(kind: TokenClass, size: int, origin: Square, target: Square) -> tuple[Event, ...]:
    """What one move counts as."""
    if target != origin:
        return tuple((_jump_events if kind.jumps else _step_events)(kind, size, origin, target))
    if kind.can_leave(size, origin):
        return (Event(2, kind.name, "stays where it is by choice"),)
    return ()


def _step_events(kind: TokenClass, size: int, origin: Square, target: Square) -> Iterator[Event]:
    shift = target[0] - origin[0], target[1] - origin[1]
    steps = _steps_by_shift(kind, size)[shift[0] % size, shift[1] % size] if kind.wraps else [shift]
    diagonal = kind.loose and all(shift)
    yield Event(2, kind.name, f"moves {', or '.join(map(step_in_words, steps))}", diagonal)
    if diagonal:  # With four directions these have no chance, so they promise nothing.
        return
    verb = "steps straight into" if kind.loose else "steps into"
    for axis, edges in enumerate((("top", "bottom"), ("left", "right"))):
        start, end = origin[axis], target[axis]
        if end != start and end in (0, size - 1):
            board = f" of a board of {size}" if end else ""
            yield Event(0, kind.name, f"{verb} {_AXES[axis]} {end}{board}")
        unwrapped = [start + step[axis] for step in steps]
        if max(unwrapped) < 0 or min(unwrapped) >= size:
            yield Event(-1, kind.name, f"wraps round the {edges[unwrapped[0] > 0]} edge")


@functools.lru_cache(64)
def _steps_by_shift(kind: TokenClass, size: int) -> dict[Square, list[Square]]:
    """The steps that cannot be told apart on a board that wraps round."""
    alike = defaultdict(list)
    for down, right in sorted(set(kind.steps)):
        alike[down % size, right % size].append((down, right))
    return alike


def _jump_events(kind: TokenClass, size: int, origin: Square, target: Square) -> Iterator[Event]:
    row, column, far, square, in_line = _landings(kind.name, size, target)
    down, right = target[0] - origin[0], target[1] - origin[1]
    if down:
        yield row
    if right:
        yield column
    if abs(down) > 1 or abs(right) > 1:
        yield far
    yield square
    if not (down and right):
        yield in_line


@functools.lru_cache(4096)
def _landings(token: str, size: int, target: Square) -> tuple[Event, ...]:
    """All that a jump to the square can count as."""
    board = f"of a board of {size}"
    return (
        Event(0, token, f"reaches row {target[0]} {board}"),
        Event(0, token, f"reaches column {target[1]} {board}"),
        Event(-1, token, "goes further than one step"),
        Event(RARE, token, f"reaches the square {target} {board}"),
        Event(4, token, "lands in the row or column that it came from", proves=False),
    )
