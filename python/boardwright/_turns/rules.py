"""Calls a game's own methods, and says where when one of them fails."""

import reprlib
from collections.abc import Iterable
from itertools import islice
from numbers import Integral
from typing import Any, Protocol

from boardwright.errors import RulesError

MOST_MOVES_A_STATE = 50_000
EMPTY = "."

_BRIEF = reprlib.Repr()
_BRIEF.maxtuple = _BRIEF.maxlist = _BRIEF.maxfrozenset = 50
_BRIEF.maxstring = _BRIEF.maxother = 100
_LONGEST_SHOWN = 300
_AT_FAULT = "_game"
_SETS = (set, frozenset)


class Rules(Protocol):
    """What a subclass of `TurnGame` writes."""

    start: Any

    def moves_from(self, state: Any, player: int) -> Iterable[str]: ...
    def after(self, state: Any, player: int, move: str) -> Any: ...
    def winner_at(self, state: Any, player: int) -> int | None: ...
    def grid(self, state: Any) -> Iterable[Iterable[str | int]] | None: ...


class _WrongAnswerError(Exception):
    """Its message goes on from the call, such as "returned None"."""


def start(rules: Rules) -> Any:
    name = type(rules).__name__
    if not hasattr(rules, "start"):
        raise RulesError(f"{name} has no start: give it the state in which a game begins")
    state = rules.start
    try:
        hash(state)
    except TypeError as error:
        raise RulesError(f"{name}.start is {_unhashable(state, error)}") from None
    return state


def moves_from(rules: Rules, state: Any, player: int) -> list[str]:
    try:
        answer = rules.moves_from(state, player)
        if type(answer) is list:
            moves = answer[: MOST_MOVES_A_STATE + 1]
        elif isinstance(answer, Iterable):
            moves = list(islice(answer, MOST_MOVES_A_STATE + 1))
        else:
            raise _WrongAnswerError(f"returned {shown(answer)}, not a list of moves")
        if len(moves) > MOST_MOVES_A_STATE:
            raise _WrongAnswerError(f"gave more than {MOST_MOVES_A_STATE} moves")
        for move in moves:
            if not isinstance(move, str):
                raise _WrongAnswerError(f"gave the move {shown(move)}, but a move must be a str")
    except Exception as error:
        raise failure(error, rules, "moves_from", state, player) from _cause(error)
    # A set's order differs from run to run, and a seed must give the same game.
    return sorted(moves) if isinstance(answer, _SETS) else moves


def after(rules: Rules, state: Any, player: int, move: str) -> Any:
    try:
        answer = rules.after(state, player, move)
        if answer is None:
            raise _WrongAnswerError("returned None, not the new state")
        try:
            hash(answer)
        except TypeError as error:
            raise _WrongAnswerError(f"returned {_unhashable(answer, error)}") from None
    except Exception as error:
        raise failure(error, rules, "after", state, player, move) from _cause(error)
    return answer


def winner_at(rules: Rules, state: Any, player: int) -> int | None:
    try:
        answer = rules.winner_at(state, player)
        if answer is None:
            return None
        if isinstance(answer, bool) or not isinstance(answer, Integral) or answer not in (1, 2):
            raise _WrongAnswerError(f"returned {shown(answer)}, not 1, 2 or None")
    except Exception as error:
        raise failure(error, rules, "winner_at", state, player) from _cause(error)
    return int(answer)


def grid(rules: Rules, state: Any) -> list[list[str]] | None:
    """The rows as text, with short ones filled up."""
    try:
        answer = rules.grid(state)
        if answer is None:
            return None
        lines = answer.splitlines() if isinstance(answer, str) else answer
        rows = [[_symbol(cell) for cell in row] for row in lines]
    except Exception as error:
        raise failure(error, rules, "grid", state) from _cause(error)
    width = max(map(len, rows), default=0)
    return [row + [EMPTY] * (width - len(row)) for row in rows]


def shown(value: object) -> str:
    """A `repr` that is short, and does not fail."""
    try:
        text = _BRIEF.repr(value)
    except ValueError:
        return f"<{type(value).__name__}>"
    return text if len(text) <= _LONGEST_SHOWN else text[:_LONGEST_SHOWN] + "…"


def _symbol(cell: object) -> str:
    if isinstance(cell, Integral):
        return str(int(cell))
    if not isinstance(cell, str):
        raise _WrongAnswerError(f"gave the symbol {shown(cell)}, not a str or an int")
    return cell.strip() or EMPTY


def _unhashable(state: object, error: TypeError) -> str:
    return f"{shown(state)}, but a state must be hashable, as a tuple or a str is ({error})"


def failure(error: Exception, rules: Rules, method: str, *arguments: object) -> Exception:
    if isinstance(error, MemoryError):
        return MemoryError(*error.args)
    call = f"{type(rules).__name__}.{method}({', '.join(map(shown, arguments))})"
    what = error if isinstance(error, _WrongAnswerError) else f"raised {shown(error)}"
    named = RulesError(f"{call} {what}")
    vars(named)[_AT_FAULT] = type(rules).__name__
    return named


def is_fault_of(game: object, error: BaseException) -> bool:
    """Whether it is a `failure` of this game's rules, and not of another that a player uses."""
    return vars(error).get(_AT_FAULT) == type(game).__name__


def _cause(error: Exception) -> Exception | None:
    return None if isinstance(error, _WrongAnswerError) else error
