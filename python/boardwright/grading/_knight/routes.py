"""Cuts a path into moves.

Where coordinates change one at a time, two changes may be one diagonal move or two straight ones.
A game counts as right if any way of cutting it is right. A wrong one is told only as far as all
the ways agree.
"""

import enum
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from .referee import CORNER, START, Square, Visit, has_choice, on_board, steps, winning_step
from .runs import Run

Meanings = Mapping[str, str]
"""The move that each of the submission's letters is seen to make."""


class Stop(enum.Enum):
    """Why a path cannot be read any further as a game in which the players take turns."""

    END = enum.auto()
    OFF_BOARD = enum.auto()
    JUMP = enum.auto()
    PICKED_OUT_OF_TURN = enum.auto()
    """It is player 1's turn, and the next move is one that chance has just picked."""
    UNCLEAR = enum.auto()


class Route(NamedTuple):
    """A path as legal moves, and what comes after them."""

    visits: tuple[Visit, ...]
    """The square after each move."""
    stop: Stop = Stop.END
    beyond: Visit | None = None
    """The sighting that stopped it."""

    @property
    def squares(self) -> list[Square]:
        """Every square from the first."""
        return [START, *(square for _, square in self.visits)]

    @property
    def moves(self) -> str:
        """Its moves."""
        squares = self.squares
        return "".join(steps(a)[b] for a, b in zip(squares, squares[1:], strict=False))  # noqa: RUF007


class Track(NamedTuple):
    """The path of one game, under one reading."""

    run: Run
    path: list[Visit]
    split: bool
    """Whether a diagonal move may show as two changes."""

    def before(self, index: int) -> Visit:
        """The visit before that one."""
        return self.path[index - 1] if index else (self.run.start, START)

    def letter(self, index: int) -> str | None:
        """The letter that was picked just before that visit."""
        return self.run.letter_between(self.before(index)[0], self.path[index][0])

    def may_be_half(self, index: int) -> bool:
        """Whether that change and the next could be parts of one move."""
        if not self.split or index + 1 >= len(self.path):
            return False
        (_, at), (time, square), (later, after) = self.before(index), *self.path[index : index + 2]
        halfway = square in ((at[0], after[1]), (after[0], at[1]))
        return halfway and not self.run.chance_between(time, later)

    def next_moves(self, index: int) -> dict[str, int]:
        """The legal moves that could begin with that change, each with its last change."""
        legal = steps(self.before(index)[1])
        ends = range(index, index + 1 + self.may_be_half(index))
        return {legal[self.path[end][1]]: end for end in ends if self.path[end][1] in legal}


def winning_route(track: Track, meanings: Meanings) -> Route | None:
    """The path as a whole game in which player 1 never lets the win go, if it can be one."""

    def extend(visits: tuple[Visit, ...], index: int) -> Route | None:
        at = track.before(index)[1]
        if at == CORNER or index == len(track.path):
            return Route(visits) if at == CORNER and len(visits) % 2 else None
        ends = track.next_moves(index)
        if len(visits) % 2 == 0:
            ends = {
                move: end for move, end in ends.items() if track.path[end][1] == winning_step(at)
            }
        elif (due := meanings.get(track.letter(index) or "")) in ends:
            ends = {due: ends[due]}
        routes = (extend((*visits, track.path[end]), end + 1) for end in ends.values())
        return next(filter(None, routes), None)

    return extend((), 0)


def routes(track: Track, meanings: Meanings, *, prompt: bool) -> list[Route]:
    """The ways to read furthest, with each of player 2's choices the letter last picked.

    In a `prompt` program, a letter is played as soon as it is picked.
    """

    def extend(visits: tuple[Visit, ...], index: int, since: int) -> Iterator[tuple[int, Route]]:
        if index == len(track.path):
            yield index, Route(visits)
            return
        at, (time, square) = track.before(index)[1], track.path[index]
        ends = track.next_moves(index)
        stop = Stop.UNCLEAR if ends else Stop.JUMP if on_board(square) else Stop.OFF_BOARD
        second = len(visits) % 2 == 1
        if has_choice(at) and second:
            due = meanings.get(track.run.letter_between(since, time) or "")
            ends = {move: end for move, end in ends.items() if move == due}
        elif has_choice(at) and prompt and (letter := track.letter(index)):
            stop = Stop.PICKED_OUT_OF_TURN if meanings.get(letter) in ends else stop
            ends = {}
        if not ends:
            yield index, Route(visits, stop, track.path[index])
            if (
                visits
                and track.may_be_half(index - 1)
                and track.before(index - 1) in ((track.run.start, START), *visits)
            ):
                yield index, Route(visits[:-1], stop, track.path[index])
        for end in ends.values():
            visit = track.path[end]
            yield from extend((*visits, visit), end + 1, visit[0] if second else since)

    found = list(extend((), 0, track.run.start))
    furthest = max(index for index, _ in found)
    return [route for index, route in found if index == furthest]


def agreed(found: list[Route]) -> tuple[Route, bool]:
    """What the routes have in common, and whether that is all of each."""
    first, count = found[0], 0
    while all(
        route.squares[count + 1 : count + 2] == first.squares[count + 1 : count + 2] != []
        for route in found
    ):
        count += 1
    same_stop = all(route.stop is first.stop for route in found)
    whole = same_stop and all(len(route.visits) == count for route in found)
    # Wherever it left from, it left the board.
    stop = first.stop if whole or (same_stop and first.stop is Stop.OFF_BOARD) else Stop.UNCLEAR
    return Route(first.visits[:count], stop, first.beyond), whole
