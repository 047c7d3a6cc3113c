"""Grades a chess board by playing it against the engine."""

from collections.abc import Collection, Iterator, Sequence
from typing import Any

from boardwright._native import ChessBoard

from .._errors import UnverifiableError
from .._findings import Fault, Finding, Findings, failed, passed, unverified
from .._options import Options
from .._program import Program
from .._protocol import call
from .._rubric import LOADS, Assignment, Item
from .._selection import Source
from .._turns.faults import InPlay
from .._turns.match import Match
from .._turns.referee import OF_MOVES
from . import discovery, exam, lines, restart, structure
from .driver import ChessDriver, needs_adapter, not_driven
from .faults import Faults
from .handout import handout
from .referee import ChessReferee

USUAL_SEEDS = range(1, 7)


def judge(program: Program, options: Options) -> Findings:
    """Find how to play on the submission's board, then compare it with the engine."""
    if options.adapter:
        yield from _play([discovery.adapted(program)], options)
        return
    name, sources = options.names["ChessBoard"], program.project.sources
    if not (board := program.find(name)):
        other = next(iter(program.project.main_file.classes), name)
        raise not_driven(program, other, f"it has no class {name}")
    if (
        program.project.main_file.mentions("ChessPiece")
        and not program.is_java
        and not any(s.declares("ChessPiece") for s in sources)
    ):
        raise UnverifiableError(Fault(Faults.PIECE_NOT_SUPPLIED))
    yield from structure.judge(program, board, options.names)
    if not (constructor := next((c for c in board.constructors if not c.required), None)):
        raise not_driven(program, name, f"{board.name} has no constructor that takes nothing")
    if mishap := program.run(call(constructor))[0].error:
        yield "accepts", failed(Fault(InPlay.CRASH_ON_A_NEW_BOARD, mishap=mishap))
        return
    try:
        drivers = discovery.discover(program, board, constructor, options)
    except discovery.EveryMoveAcceptedError as error:
        yield "refuses", failed(error.fault)
    else:
        yield from _play(drivers, options)
        if not program.timeouts:
            yield from structure.judge(program, board, options.names, drivers[0])


def _play(drivers: Sequence[ChessDriver], options: Options) -> Findings:
    referee = _referee(drivers, options)
    allows = referee.attempts.allows
    prepared = [
        line
        for line in lines.prepared(options.rules)
        if lines.is_allowed(line, options.rules, allows)
    ]
    seeds = USUAL_SEEDS if options.seeds is None else options.seeds
    games = [(seed, lines.random_game(seed, options.rules, allows)) for seed in seeds]
    match = Match.played(referee, prepared, games)
    yield from match.findings(dict(_without_faults(referee, match, options))).items()
    if not (options.adapter or match.stopped) and (
        finding := restart.judge(referee, options.names)
    ):
        yield "reset", finding


def _referee(drivers: Sequence[ChessDriver], options: Options) -> ChessReferee:
    """Where a board upside down plays as well, only its checkmates can tell which way is up."""
    referees = [ChessReferee(driver, options) for driver in drivers]
    mates = [
        lines.uci(line, options.rules) or () for line in (lines.WHITE_MATES, lines.BLACK_MATES)
    ]
    return min(referees, key=lambda referee: any(map(referee.replay, mates)))


def _without_faults(
    referee: ChessReferee, match: Match[ChessBoard], options: Options
) -> Iterator[tuple[str, Finding]]:
    """What each check comes to if no fault was found for it. One that tried nothing is left out."""
    driver, endings, tried = referee.driver, referee.endings, match.tried

    def doubt(kind: Faults, **evidence: Any) -> Finding:
        return unverified(needs_adapter(driver.program, driver.board.name, kind, **evidence))

    queens = ", promoting only to queens" if driver.promotions == "q" else ""
    yield "accepts", passed(f"It played {tried['legal']} legal moves{queens}.")
    if not driver.promotions and "promotion" not in options.without:
        yield "accepts", doubt(Faults.PROMOTION_NOT_FOUND)
    yield from match.of_refusals()
    if tried["illegal"] and not driver.keeps_turns:
        yield "refuses", unverified(Fault(Faults.TURNS_LEFT_TO_CALLER))
    if not endings.mate:
        yield "checkmate", doubt(Faults.ENDING_NOT_FOUND, what="a checkmate", name="is_checkmate")
    elif tried["endings"]:
        yield (
            "checkmate",
            passed(f"It saw {tried['endings']} checkmates, and took nothing else for one."),
        )
    if not endings.winner:
        yield "winner", doubt(Faults.ENDING_NOT_FOUND, what="who has won", name="winner")
    elif tried["endings"]:
        yield "winner", passed(f"It told who had won after {tried['endings']} checkmates.")


def _adapted_checks(adapter: Source) -> Collection[str]:
    needs = {"checkmate": "is_checkmate", "winner": "winner"}
    return [*OF_MOVES, *(check for check, method in needs.items() if adapter.defines(method))]


ASSIGNMENT = Assignment(
    "chess",
    {
        **LOADS,
        "piece_class": Item(5, "The pieces are objects"),
        "private_move_test": Item(5, "The test of a move is private"),
        "private_undo": Item(5, "The undo is private"),
        "accepts": Item(20, "Legal moves are played"),
        "refuses": Item(20, "Illegal moves are refused"),
        "refusal_changes_nothing": Item(15, "A refused move changes nothing"),
        "checkmate": Item(15, "Checkmate is recognised"),
        "winner": Item(5, "The winner is told"),
        "reset": Item(5, "A new game can be set up"),
    },
    judge,
    classes=("ChessBoard", "ChessPiece"),
    methods=("make_move", "is_checkmate", "winner", "reset", "is_possible", "undo"),
    optional_rules=("castling", "en passant", "promotion"),
    adapted_checks=_adapted_checks,
    supply=exam.supply,
    handout=handout,
)
