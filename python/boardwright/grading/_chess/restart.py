"""Checks that a new game can be set up after another has been played."""

import re
from collections.abc import Mapping, Sequence

from .._classes import Member
from .._findings import Fault, Finding, failed, passed
from .._protocol import Command, call
from .._selection import simplified
from .._turns import shrink
from . import lines
from .discovery import setters
from .faults import Faults
from .referee import ChessReferee

_PROMISES_A_NEW_GAME = r"^(reset|restart)(game|board)?$|newgame"


def judge(referee: ChessReferee, names: Mapping[str, str]) -> Finding | None:
    """By a method, or else by a new board. None if even a first game goes wrong."""
    board = referee.driver.board
    games = (
        lines.uci(line, referee.rules) or ()
        for line in (f"{lines.KING_SIDE} O-O O-O", lines.KING_SIDE)
    )
    playable = (
        g
        for g in games
        if lines.is_allowed(g, referee.rules, referee.attempts.allows) and not referee.replay(g)
    )
    if not (game := next(playable, None)):
        return None
    promised: list[Fault] = []
    for method in setters(board, names["reset"]):
        fault = _after_a_game(referee, game, [call(method, "board")], f"{method} is called")
        if fault is None:
            return passed(f"{method} sets up a new game.")
        promised += [fault] * _promises(method, names["reset"])
    if promised:
        return failed(promised[0])
    # The exam asks only that a game is set up, which a constructor may do.
    fault = _after_a_game(referee, game, referee.driver.setup, f"another {board.name} is made")
    return failed(fault) if fault else passed(f"Each new {board.name} starts a new game.")


def _promises(method: Member, name: str) -> bool:
    plain = simplified(method.name)
    return plain == simplified(name) or (
        method.access != "private" and bool(re.search(_PROMISES_A_NEW_GAME, plain))
    )


def _after_a_game(
    referee: ChessReferee, game: Sequence[str], setup: Sequence[Command], told: str
) -> Fault | None:
    """After a game that disturbs both kings, or one that has ended, all must be forgotten."""
    for line in (lines.KINGS_DISTURBED, lines.WHITE_MATES):
        referee.driver.attempt(lines.uci(line, referee.rules) or ())
        for wrong in referee.replay(game, setup):
            then = shrink.told(referee, wrong)
            return Fault(
                Faults.GAME_NOT_FORGOTTEN,
                line=line,
                setup=told,
                fault=then,
                mishap=then.mishap,
                sketch=then.sketch,
            )
    return None
