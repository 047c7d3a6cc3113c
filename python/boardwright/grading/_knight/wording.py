"""The rules and a game's moves, in words."""

from collections.abc import Iterable

from .referee import Referee, Square


def direction(step: Square) -> str:
    """Such as "2 down and 1 right"."""
    ways = zip(step, ("down", "right"), strict=True)
    return " and ".join(f"{count} {way}" for count, way in ways if count)


def either(letters: Iterable[str]) -> str:
    """Such as "'d' or 'r'"."""
    return " or ".join(map(repr, letters))


def where_forced(referee: Referee) -> str:
    """Where just one move is left."""
    on_the_edge = set(referee.moves.values()) == {(1, 1), (0, 1), (1, 0)}
    return "on the edge" if on_the_edge else "near the end"


def moves_told(referee: Referee, moves: str, *, whole: bool = True) -> str:
    """A sentence that gives the moves, or nothing if none is known."""
    if not moves:
        return ""
    told = f"The {'moves were' if whole else 'game began'} {' '.join(moves)}"
    # The submission's rows may be our columns, and two lopsided moves say which are meant.
    ways = [
        f"{letter} as {direction(step).removeprefix('1 ') if sum(step) == 1 else direction(step)}"
        for letter, step in referee.moves.items()
        if step[0] != step[1]
    ]
    taking = f", taking {' and '.join(ways[:2])}" if ways else ""
    return (
        f"\n\n{told}, to {referee.replay(moves).position}. "
        f"A square is (row, column) from 0{taking}."
    )
