"""Finds skipped turns along the edge, where the squares look right whoever moves.

Away from the edge the mover is known. Whatever tells the players apart there (a variable, or the
place in the code that moves the knight) is a witness to who moves along it.
"""

import bisect
import itertools
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple

from .readings import Reading
from .referee import Square, steps
from .runs import Run, Series

SITE_DEPTH = 3
_TURN_WORD = re.compile(r"turn|player|who|mover", re.IGNORECASE)


class Move(NamedTuple):
    """A move after the opening one, which often has code of its own."""

    run: Run
    number: int
    """How many moves came before it."""
    origin: Square
    previous: int
    """The time of the move before."""
    time: int

    @property
    def player(self) -> int:
        """Whose turn it is."""
        return self.number % 2 + 1


Witness = Callable[[Move], object]


class Skip(NamedTuple):
    """A move made out of turn, and how that shows."""

    move: Move
    sign: str


def skipped_turn(reading: Reading, runs: Sequence[Run]) -> Skip | None:
    """A move made by the wrong player, in games whose squares are all right."""
    moves = [
        Move(run, number, origin, previous, time)
        for run in runs
        for number, ((previous, origin), (time, _)) in enumerate(
            itertools.pairwise(reading.visits(run)), start=1
        )
    ]
    inner = [move for move in moves if len(steps(move.origin)) > 1]
    edge = [move for move in moves if len(steps(move.origin)) == 1]
    out_of_turn: list[Move] = []
    alternating: list[str] = []
    for name in runs[0].series:
        if players := _learn(partial(_value, name), inner, most=2):
            repeats = _repeats(name, players, edge)
            if repeats and _keeps_the_turn(name):
                return _moved_again(repeats)
            out_of_turn += repeats
        for witness in (partial(_value, name), partial(_parity, name)):
            players = _learn(witness, inner, most=2)
            if players and all(players.get(witness(move)) == move.player for move in edge):
                alternating.append(name)
    # Both players may share the code for a forced move, draws and all, while a variable alternates.
    out_of_turn += _by_the_wrong_code(inner, edge)
    if out_of_turn and not alternating:
        return _moved_again(out_of_turn)
    drawn = [move for move in edge if _drawn_for_player_one(move)]
    if (
        not drawn
        or any(map(_drawn_for_player_one, inner))
        or any(map(_keeps_the_turn, alternating))
    ):
        return None
    return Skip(_clearest(drawn), "the move is drawn at random like player 2's")


def _keeps_the_turn(name: str) -> bool:
    return _TURN_WORD.search(name.rpartition(":")[2]) is not None


def _drawn_for_player_one(move: Move) -> bool:
    return move.player == 1 and move.run.draws_between(move.previous, move.time) > 0


def _moved_again(moves: Sequence[Move]) -> Skip:
    move = _clearest(moves)
    return Skip(move, f"player {3 - move.player} moves again")


def _clearest(moves: Sequence[Move]) -> Move:
    """For choice, an early one in a game whose seed a student can try."""
    return min(moves, key=lambda move: (move.run.script is not None, move.number))


def _repeats(name: str, players: Mapping[object, int], edge: Sequence[Move]) -> list[Move]:
    """The moves before which a variable passed the turn on, and then passed it back."""
    repeats = [
        move
        for move in edge
        if players.get(_value(name, move), move.player) != move.player and _came_back(name, move)
    ]
    # If that happens only on reaching the edge, the code there just flips it before each move.
    later = {(move.run, move.number + 1) for move in edge}
    return repeats if any((move.run, move.number) in later for move in repeats) else []


def _by_the_wrong_code(inner: Sequence[Move], edge: Sequence[Move]) -> Iterator[Move]:
    """Judged by the outermost call that tells the players apart: inner ones may be shared."""
    inner = [move for move in inner if move.run.sites]
    for depth in range(1, SITE_DEPTH + 1):
        if players := _learn(partial(_site, depth), inner, most=len(inner)):
            yield from (m for m in edge if players.get(_site(depth, m), m.player) != m.player)
            return


def _learn(witness: Witness, moves: Sequence[Move], most: int) -> dict[object, int]:
    """The player that each of its values stands for. Empty if it does not tell them apart."""
    players: dict[object, int] = {}
    for move in moves:
        if players.setdefault(witness(move), move.player) != move.player or len(players) > most:
            return {}
    return players


def _latest(series: Series, time: int) -> Any:
    count = bisect.bisect(series, time, key=lambda change: change[0])
    return series[count - 1][1] if count else None


def _value(name: str, move: Move) -> object:
    return _latest(move.run.series.get(name, []), move.time)


def _parity(name: str, move: Move) -> object:
    value = _value(name, move)
    return value % 2 if isinstance(value, int) else None


def _site(depth: int, move: Move) -> object:
    return tuple((_latest(move.run.sites, move.time) or "").split()[:depth])


def _came_back(name: str, move: Move) -> bool:
    """Whether, since the move before, the variable changed and took the same value again."""
    series = move.run.series.get(name, [])
    changed = any(move.previous < time <= move.time for time, _ in series)
    return changed and _latest(series, move.previous) == _latest(series, move.time)
