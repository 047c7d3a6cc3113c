"""Finds skipped turns along the edge, where the squares look right whoever moves.

The edge is wherever just one move is left. Away from it the mover is known. Whatever tells the
players apart there (a variable, or the place in the code that moves the knight) is a clue to who
moves along it.
"""

import itertools
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from .._findings import Fault, Finding, Sketch, failed
from .._program import Program
from .confirmation import Knight
from .faults import Faults
from .referee import Square
from .routes import Route
from .runs import Run, latest, places
from .variables import spoken
from .wording import moves_told, where_forced

SITE_DEPTH = 3
# With fewer different moves of a player to learn from, anything may seem to tell the two apart.
_ENOUGH_MOVES = 8
_TURN_WORD = re.compile(r"turn|player|who|mover", re.IGNORECASE)


class Move(NamedTuple):
    """A move after the opening one, which often has code of its own."""

    run: Run
    number: int
    """How many moves came before it."""
    origin: Square
    letter: str
    previous: int
    """The time of the move before."""
    time: int

    @property
    def player(self) -> int:
        """Whose turn it is."""
        return self.number % 2 + 1


Clue = Callable[[Move], object]


class Skip(NamedTuple):
    """A move made out of turn, and how that shows."""

    move: Move
    sign: str


def judge(knight: Knight, sample: Sequence[Run], program: Program) -> Finding | None:
    """A failure for a move made by the wrong player, in games whose squares are all right."""
    routes = {run: route for run in sample if (route := knight.winning_route(run))}
    if not (skip := _skipped_turn(routes)):
        return None
    move, route = skip.move, routes[skip.move.run]
    referee, before = route.referee, route.moves[: move.number]
    fault = Fault(
        Faults.TURN_SKIPPED,
        places=places(program, move.run.site_at(move.time)),
        sketch=Sketch(
            referee.replay(before),
            route.squares[move.number : move.number + 2],
            "The move made out of turn",
        ),
        when=move.run.when,
        square=move.origin,
        player=move.player,
        sign=skip.sign,
        forced=where_forced(referee).capitalize(),
        moves=moves_told(referee, before, whole=False),
    )
    return failed(fault)


def _skipped_turn(routes: Mapping[Run, Route]) -> Skip | None:
    moves = [
        Move(run, number, origin, run.referee.steps(origin)[target], previous, time)
        for run, route in routes.items()
        for number, ((previous, origin), (time, target)) in enumerate(
            itertools.pairwise(route.visits), start=1
        )
    ]
    inner = [move for move in moves if move.run.referee.has_choice(move.origin)]
    edge = [move for move in moves if not move.run.referee.has_choice(move.origin)]
    known = [{(m.origin, m.letter) for m in inner if m.player == player} for player in (1, 2)]
    if min(map(len, known)) < _ENOUGH_MOVES:
        return None
    out_of_turn: list[Skip] = []
    alternating: list[str] = []
    for name, series in next(iter(routes)).series.items():
        if len(series) < 2:  # Such as each cell of a large table.
            continue
        if players := _learn(partial(_value, name), inner, most=2):
            sign = f"it moves while the variable {spoken(name)} says that it is the other's"
            repeats = [Skip(move, sign) for move in _repeats(name, players, edge)]
            if repeats and _keeps_the_turn(name):
                return _clearest(repeats)
            out_of_turn += repeats
        for clue in (partial(_value, name), partial(_parity, name)):
            players = _learn(clue, inner, most=2)
            if players and all(players.get(clue(move)) == move.player for move in edge):
                alternating.append(name)
    # Both players may share the code for a forced move, draws and all, while a variable alternates.
    out_of_turn[:0] = (
        Skip(move, f"it is moved by the code that makes player {3 - move.player}'s moves")
        for move in _by_the_wrong_code(inner, edge)
    )
    if out_of_turn and not alternating:
        return _clearest(out_of_turn)
    drawn = [move for move in edge if _drawn_for_player_one(move)]
    if (
        not drawn
        or any(map(_drawn_for_player_one, inner))
        or any(map(_keeps_the_turn, alternating))
    ):
        return None
    return _clearest(
        [Skip(move, "its next move is drawn at random, like player 2's") for move in drawn]
    )


def _keeps_the_turn(name: str) -> bool:
    return _TURN_WORD.search(name.rpartition(":")[2]) is not None


def _drawn_for_player_one(move: Move) -> bool:
    return move.player == 1 and move.run.chance_between(move.previous, move.time)


def _clearest(skips: Sequence[Skip]) -> Skip:
    """For choice, an early one in a game whose seed a student can try."""
    return min(skips, key=lambda skip: (skip.move.run.is_scripted, skip.move.number))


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
    inner = [move for move in inner if move.run.site_at(move.time)]
    # The code for a move that only one player was seen to make need not be that player's own.
    made = [{move.letter for move in inner if move.player == player} for player in (1, 2)]
    edge = [move for move in edge if move.letter in made[0] & made[1]]
    for depth in range(1, SITE_DEPTH + 1):
        if players := _learn(partial(_site, depth), inner, most=len(inner)):
            yield from (m for m in edge if players.get(_site(depth, m), m.player) != m.player)
            return


def _learn(clue: Clue, moves: Sequence[Move], most: int) -> dict[object, int]:
    """The player that each of its values stands for. Empty if it does not tell them apart."""
    players: dict[object, int] = {}
    for move in moves:
        if players.setdefault(clue(move), move.player) != move.player or len(players) > most:
            return {}
    return players


def _value(name: str, move: Move) -> object:
    return latest(move.run.series.get(name, []), move.time)


def _parity(name: str, move: Move) -> object:
    value = _value(name, move)
    return value % 2 if isinstance(value, int) else None


def _site(depth: int, move: Move) -> object:
    return tuple(move.run.site_at(move.time).split()[:depth])


def _came_back(name: str, move: Move) -> bool:
    """Whether, since the move before, the variable changed and took the same value again."""
    series = move.run.series.get(name, [])
    changed = any(move.previous < time <= move.time for time, _ in series)
    return changed and latest(series, move.previous) == latest(series, move.time)
