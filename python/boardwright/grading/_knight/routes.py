"""Cuts a path into moves.

Where coordinates change one at a time, two changes may be one diagonal move or two straight ones,
and a long move may be walked a square at a time.
A game counts as right if any way of cutting it is right. A wrong one is told only as far as all
the ways agree.
"""

import enum
import itertools
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from .referee import START, Referee, Square, Visit, between
from .runs import Run

Meanings = Mapping[str, str]
"""The move that each of the submission's letters is seen to make."""
_MAX_CUTS = 200
"""A path that can be cut in so many ways tells nothing."""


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

    referee: Referee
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
        return "".join(self.referee.steps(a)[b] for a, b in itertools.pairwise(self.squares))

    @property
    def replies(self) -> list[tuple[Square, str]]:
        """Player 2's moves, each with the square that it leaves."""
        return list(zip(self.squares, self.moves, strict=False))[1::2]


class Track:
    """The path of one game, under one reading. If `split`, a move may show as several changes."""

    def __init__(self, run: Run, path: list[Visit], split: bool) -> None:
        self.run = run
        self.path = path
        self.split = split
        times = itertools.pairwise([run.start, *(time for time, _ in path)])
        self.letters = list(itertools.starmap(run.letter_between, times))
        """The letter that was picked just before each visit."""
        self._next_moves: dict[int, Mapping[str, int]] = {}

    def before(self, index: int) -> Visit:
        """The visit before that one."""
        return self.path[index - 1] if index else (self.run.start, START)

    def may_be_half(self, index: int) -> bool:
        """Whether that change and the next could be parts of one move."""
        if not self.split or index + 1 >= len(self.path):
            return False
        (_, at), (time, square), (later, after) = self.before(index), *self.path[index : index + 2]
        halfway = square in ((at[0], after[1]), (after[0], at[1]))
        return halfway and not self.run.chance_between(time, later)

    def next_moves(self, index: int) -> Mapping[str, int]:
        """The legal moves that could begin with that change, each with its last change."""
        if index not in self._next_moves:
            self._next_moves[index] = self._find_moves(index)
        return self._next_moves[index]

    def _find_moves(self, index: int) -> dict[str, int]:
        at = self.before(index)[1]
        referee, found = self.run.referee, {}
        legal = referee.steps(at)
        for end in range(index, len(self.path) if self.split else index + 1):
            (earlier, last), (time, square) = self.before(end), self.path[end]
            if not (
                between(at, last, square) and (square in legal or referee.may_lead_on(at, square))
            ):
                break
            if end > index and self.run.chance_between(earlier, time):
                break
            if square in legal:
                found[legal[square]] = end
        return found


def winning_route(track: Track, meanings: Meanings) -> Route | None:
    """The path as a whole game in which player 1 never lets the win go, if it can be one."""
    run, referee = track.run, track.run.referee
    dead_ends: set[int] = set()  # In a right game, the square says whose turn it is.

    def extend(visits: tuple[Visit, ...], index: int) -> Route | None:
        at = track.before(index)[1]
        if referee.is_end(at):
            return Route(referee, visits)
        if index == len(track.path) or index in dead_ends:
            return None
        ends = track.next_moves(index)
        if len(visits) % 2 == 0:
            options = [end for end in ends.values() if not referee.is_winning(track.path[end][1])]
        elif (due := meanings.get(track.letters[index] or "", "")) in ends:
            options = [ends[due]]
        else:
            since = visits[-2][0] if visits[1:] else run.start
            likeliest = run.letter_between(since, track.path[index][0])
            options = [ends[move] for move in sorted(ends, key=lambda move: move != likeliest)]
        dead_ends.add(index)
        routes = (extend((*visits, track.path[end]), end + 1) for end in options)
        return next(filter(None, routes), None)

    return extend((), 0)


def routes(track: Track, meanings: Meanings, *, prompt: bool) -> list[Route]:
    """The ways to read furthest, with each of player 2's choices the letter last picked.

    In a `prompt` program, a letter is played as soon as it is picked.
    """
    referee = track.run.referee

    def extend(visits: tuple[Visit, ...], index: int, since: int) -> Iterator[tuple[int, Route]]:
        if index == len(track.path):
            yield index, Route(referee, visits)
            return
        at, (time, square) = track.before(index)[1], track.path[index]
        ends = track.next_moves(index)
        stop = Stop.JUMP if referee.on_board(square) else Stop.OFF_BOARD
        stop = Stop.UNCLEAR if ends or referee.is_end(at) else stop
        second = len(visits) % 2 == 1
        if referee.has_choice(at) and second:
            due = meanings.get(track.run.letter_between(since, time) or "")
            if due is None or referee.after(at, due):  # Else the letter has to be overruled.
                ends = {move: end for move, end in ends.items() if move == due}
        elif referee.has_choice(at) and prompt and (letter := track.letters[index]):
            stop = Stop.PICKED_OUT_OF_TURN if meanings.get(letter) in ends else stop
            ends = {}
        if not ends:
            yield index, Route(referee, visits, stop, track.path[index])
            if (
                visits
                and track.may_be_half(index - 1)
                and track.before(index - 1) in ((track.run.start, START), *visits)
            ):
                yield index, Route(referee, visits[:-1], stop, track.path[index])
        for end in ends.values():
            visit = track.path[end]
            yield from extend((*visits, visit), end + 1, visit[0] if second else since)

    found = list(itertools.islice(extend((), 0, track.run.start), _MAX_CUTS))
    if len(found) == _MAX_CUTS:
        return [Route(referee, (), Stop.UNCLEAR)]
    furthest = max(index for index, _ in found)
    return [route for index, route in found if index == furthest]


def agreed(found: list[Route]) -> tuple[Route, bool]:
    """What the routes have in common, and whether that is all of each."""
    first = found[0]
    columns = zip(*(route.squares[1:] for route in found), strict=False)
    count = len(list(itertools.takewhile(lambda squares: len(set(squares)) == 1, columns)))
    same_stop = all(route.stop is first.stop for route in found)
    whole = same_stop and all(len(route.visits) == count for route in found)
    # Wherever it left from, it left the board.
    stop = first.stop if whole or (same_stop and first.stop is Stop.OFF_BOARD) else Stop.UNCLEAR
    return Route(first.referee, first.visits[:count], stop, first.beyond), whole
