"""Finds out by experiment how to play moves on a submission's board.

A way of calling is confirmed when it plays a known game and refuses the illegal moves in it.
"""

import itertools
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from boardwright._native import ChessBoard

from .._classes import Class, Member
from .._errors import UnverifiableError
from .._findings import Fault
from .._mishaps import Cause
from .._options import Options
from .._program import Program
from .._protocol import Command, call
from .._turns.driver import Adapter
from .driver import PROMOTIONS, ChessDriver, not_driven
from .faults import Faults
from .notation import as_text, notations
from .special_moves import (
    only_queens,
    vocabularies,
    with_castling,
    with_promotions,
)

# Asymmetric, so that a mirrored numbering fails. A move after "!" is illegal: a method that only
# tests moves would allow the first. The second game is for boards whose pawns are faulty.
_TRIALS = (
    ["e2e4", "!e2e4", "d7d5", "d1g4", "!c8c3", "c8g4", "f1c4", "d8d6", "b1c3"],
    ["g1f3", "!g1f3", "b8c6", "f3e5", "!c6c3", "c6d4", "e5d7", "d8d7", "h1g1"],
)
_NOT_A_MOVE = r"undo|^(is|can|check|has|get)|possible|legal|valid|attack|path|clear"
_SETS_UP = r"reset|newgame|restart|^(setup|init|start)"


class EveryMoveAcceptedError(Exception):
    """However it is called, the move method says yes."""

    def __init__(self, method: Member) -> None:
        self.fault = Fault(Faults.EVERY_MOVE_ACCEPTED, method=method)


def adapted(program: Program) -> ChessDriver:
    """The driver for an instructor's adapter, which leaves nothing to guess."""
    adapter, letters = Adapter.of(program), {letter: letter for letter in PROMOTIONS}
    notation = as_text(adapter.method)
    driver = ChessDriver(
        program, adapter.board, adapter.setup, notation, pieces=letters, adapted=True
    )
    driver = with_castling(driver)
    # An adapter may drop the piece, for a course in which pawns always become queens.
    return driver if only_queens(driver) else replace(driver, promotions=PROMOTIONS)


def discover(
    program: Program, board: Class, constructor: Member, options: Options
) -> list[ChessDriver]:
    """The confirmed drivers. There are several only when nothing tells White from Black."""
    name = options.names["make_move"]
    named = board.named(name)
    if not named and name != "make_move":
        raise not_driven(program, board.name, f"{board.name} has no method {name}")
    others = [m for m in board.methods if m.parameters and m.access != "private"]
    others.sort(key=lambda m: (bool(re.search(_NOT_A_MOVE, m.name.lower())), m.access != "public"))
    methods = list(dict.fromkeys(named + (others if name == "make_move" else [])))
    ways = [way for method in methods for way in notations(program, board, method)]

    scores: list[tuple[int, ChessDriver]] = []
    for setup in _setups(board, constructor):
        drivers = (_completed(ChessDriver(program, board, setup, way)) for way in ways)
        for driver in itertools.takewhile(lambda _: not program.timeouts, drivers):
            driver, right = _trial(driver)
            scores.append((right, driver))
            if right == len(_TRIALS[0]) and driver.keeps_turns:
                return [_finished(driver, options)]
        if confirmed := [driver for right, driver in scores if right == len(_TRIALS[0])]:
            return [_finished(driver, options) for driver in confirmed]
    return [_finished(_faulty_driver(program, board, scores), options)]


def setters(board: Class, name: str = "reset") -> list[Member]:
    """The methods that may set up a game, those named so first."""
    found = [*board.named(name), *board.matching(_SETS_UP)]
    found += (m for m in board.methods if m.returns == "void" and m.access != "private")
    return [method for method in dict.fromkeys(found) if not method.required]


def _setups(board: Class, constructor: Member) -> Iterator[list[Command]]:
    """Some constructors leave the board empty until another method is called."""
    new = call(constructor, keep="board")
    yield [new]
    yield from ([new, call(method, "board")] for method in setters(board))


def _completed(driver: ChessDriver) -> ChessDriver:
    """With a word for the queen, if every move must name a promotion's piece."""
    if not driver.notation.needs_more:
        return driver
    return replace(driver, pieces=next(vocabularies(driver.program, driver.notation.method), {}))


def _trial(driver: ChessDriver) -> tuple[ChessDriver, int]:
    """How many moves of a short game it gets right. 0 unless it is seen to keep a position."""
    best = 0
    for game in _TRIALS:
        answers = driver.attempt([move.removeprefix("!") for move in game])
        first = answers[0]
        silent = driver.notation.method.returns in ("void", "") and first.value is None
        tried = replace(driver, silent=silent)
        right = [
            bool(tried.accepted(a)) != m.startswith("!") for a, m in zip(answers, game, strict=True)
        ]
        if all(right[:2]) and sum(right) > best:
            best, driver = sum(right), tried
        if best == len(game):
            return replace(
                driver, keeps_turns=not driver.plays(["e7e5", "d7d5", "e2e4", "d2d4"])
            ), best
    return driver, best


def _faulty_driver(
    program: Program, board: Class, scores: Sequence[tuple[int, ChessDriver]]
) -> ChessDriver:
    """With no way confirmed: one whose mistakes can only be the submission's own."""
    opening = [move.uci() for move in ChessBoard().legal_moves()]
    plausible = [
        (right + sum(driver.plays([move]) for move in opening), driver)
        for right, driver in scores
        if 2 * right > len(_TRIALS[0]) and _leaves_nothing_to_guess(driver)
    ]
    score, best = max(plausible, key=lambda pair: pair[0], default=(0, None))
    # Half of the opening moves, and half of the game.
    if best and 2 * score > len(opening) + len(_TRIALS[0]) and not _waits_for_a_call(best):
        return best
    for method in dict.fromkeys(driver.notation.method for _, driver in scores):
        drivers = [driver for _, driver in scores if driver.notation.method == method]
        tests = [m for m in board.methods if m.access == "public" and m != method and m.required]
        if not tests and all(a.value is True for d in drivers for a in d.attempt(["e2e4"] * 2)):
            raise EveryMoveAcceptedError(method)
    mishap = scores[0][1].attempt(["e2e4"])[0].error if scores else None
    answers = (driver.attempt(["e2e4"])[0] for _, driver in scores if not program.timeouts)
    if unsure := next((a.error for a in answers if a.error and a.error.kind is Cause.UNSURE), None):
        raise UnverifiableError(Fault(Faults.PIECES_NOT_FOUND, mishap=unsure))
    seen = f". When {scores[0][1].notation.method} was tried, it {mishap}" if mishap else ""
    cause = f"no method of {board.name} was seen to play a short game and say which moves it made"
    raise not_driven(program, board.name, cause + seen)


def _leaves_nothing_to_guess(driver: ChessDriver) -> bool:
    """Whether it answers true or false, and any further argument is plainly a promotion's."""
    method = driver.notation.method
    further = method.parameters[-1].name.lower() if driver.notation.needs_more else "promotion"
    answers = driver.attempt(["e2e4"]) + driver.attempt(["g1f3"])
    return any(a.value is True for a in answers) and bool(re.search("promo|piece|type", further))


def _waits_for_a_call(driver: ChessDriver) -> bool:
    """Whether Black's reply is played only after some other method, such as ``nextTurn``."""
    if driver.plays(["g1f3", "b8c6"]):
        return False
    groups = [driver.new_game, driver.commands("g1f3")]
    return any(
        driver.accepted(
            driver.program.run_each([*groups, [call(m, "board")], driver.commands("b8c6")])[-1]
        )
        for m in setters(driver.board)
    )


def _finished(driver: ChessDriver, options: Options) -> ChessDriver:
    driver = with_castling(driver)
    return (
        replace(driver, promotions="")
        if "promotion" in options.without
        else with_promotions(driver)
    )
