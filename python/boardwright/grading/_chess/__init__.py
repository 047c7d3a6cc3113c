"""Grades a chess board by playing it against the engine."""

from collections.abc import Iterator, Mapping

from .._classes import Class
from .._program import Program, UnverifiableError, call
from .._rubric import (
    Assignment,
    Finding,
    Findings,
    Rubric,
    Settings,
    expect,
    failed,
    passed,
    unverified,
)
from . import lines, shrink
from .adapter import Adapter
from .endings import Endings
from .match import Disagreement, Match

USUAL_SEEDS = range(1, 7)
_PRIVATE = {
    "private_move_test": (
        "is_possible",
        "(possible|legal|valid|allowed)|^can.*move|testmove|checkmove",
    ),
    "private_undo": ("undo", "undo|unmake|unmove|revert|takeback|rollback|retract|restore"),
}


def judge(program: Program, settings: Settings) -> Findings:
    """Find the submission's methods, then compare it with the engine."""
    names, rules = settings.names, settings.rules
    board = program.find(names["ChessBoard"])
    if board is None:
        raise UnverifiableError(f"it has no class {names['ChessBoard']}; names= can give another")
    yield "piece_class", expect(program.find(names["ChessPiece"]), f"a class {names['ChessPiece']}")
    yield from _privacy(board, names)

    constructor = next((c for c in board.constructors if not c.required), None)
    if constructor is None:
        raise UnverifiableError(f"{board.name} has no constructor without parameters")
    if error := program.run(call(constructor))[0].error:
        yield "accepts", failed(f"Making a board, it {error}.")
        return
    adapter = Adapter(program, board, constructor, names)
    endings = Endings(adapter, names)
    match = Match(adapter, endings, rules)
    faults: dict[str, Finding] = {}
    unrepeatable = False
    for found in _disagreements(match, adapter, settings, faults):
        confirmed = found if match.stopped else shrink.confirm(match, found)
        unrepeatable = unrepeatable or not confirmed
        if confirmed and confirmed.check not in faults:
            faults[confirmed.check] = shrink.finding(shrink.shrink(match, confirmed), rules)
            yield confirmed.check, faults[confirmed.check]
        if match.stopped:
            return

    findings = {
        "accepts": passed(f"it played {match.tried[True]} legal moves"),
        "refuses": passed(f"it refused {match.tried[False]} illegal moves"),
        "refusal_changes_nothing": passed("play went on unchanged after every refusal"),
        "checkmate": passed(f"it saw all {match.mates} checkmates, and no others"),
        "winner": passed("it named the winner after each checkmate"),
        "reset": _reset(match, adapter, faulty=bool(faults)),
    }
    if not adapter.promotions:
        findings["accepts"] = unverified(
            "no way was found to name a promotion's piece; all else was played"
        )
    if unrepeatable:
        findings["refusal_changes_nothing"] = unverified(
            "it was wrong once, but not when tried again"
        )
    for check, name, found_it in (
        ("checkmate", "is_checkmate", endings.mate),
        ("winner", "winner", endings.winner),
    ):
        if not found_it:
            findings[check] = unverified(
                f"no such method was found; names={{{name!r}: ...}} can name it"
            )
    yield from (findings | faults).items()


def _disagreements(
    match: Match, adapter: Adapter, settings: Settings, faults: Mapping[str, Finding]
) -> Iterator[Disagreement]:
    for line in lines.prepared(settings.rules):
        if all(move[4:] in adapter.promotions for move in line) and (found := match.prepared(line)):
            yield found
    for seed in USUAL_SEEDS if settings.seeds is None else settings.seeds:
        game = lines.random_game(seed, settings.rules, adapter.promotions)
        if not faults and (found := match.game(game, seed)):
            yield found


def _reset(match: Match, adapter: Adapter, *, faulty: bool) -> Finding:
    """After a game that disturbs both kings, or one that has ended, a reset must forget it."""
    if adapter.reset is None:
        return expect(False, "a method that sets up a new game")
    castling = lines.uci(f"{lines.KING_SIDE} O-O O-O", match.rules) or ()
    if faulty and match.replay(castling):
        return unverified("not checked, as a new game is itself wrong")
    for line in (lines.KINGS_DISTURBED, lines.WHITE_MATES):
        adapter.attempt(lines.uci(line, match.rules) or ())
        [answer] = adapter.program.run(call(adapter.reset, "board"))
        wrong = Disagreement("", (), f"it {answer.error}") if answer.error else None
        if wrong := wrong or match.replay(castling, fresh=False):
            failure = shrink.finding(wrong, match.rules)
            return failure._replace(
                message=f"{line} is played, then {adapter.reset}. {failure.message}"
            )
    return passed(f"{adapter.reset} sets up a new game")


def _privacy(board: Class, names: Mapping[str, str]) -> Findings:
    for check, (name, pattern) in _PRIVATE.items():
        what = "undo of the last move" if name == "undo" else "test of whether a move is possible"
        # The test takes a move; a list of legal moves or a test of one square is something else.
        guesses = [m for m in board.matching(pattern) if name == "undo" or m.required]
        guesses = [
            m for m in guesses if not m.name.lower().endswith(("moves", "square", "position"))
        ]
        found = board.named(names[name]) or (guesses if names[name] == name else [])
        exposed = [method for method in found if method.access != "private"]
        cause = f", and {exposed[0]} is not private" if exposed else ""
        yield check, expect(found and not exposed, f"a private {what}{cause}")


ASSIGNMENT = Assignment(
    Rubric(
        "chess",
        {
            "loads": 5,
            "piece_class": 5,
            "private_move_test": 5,
            "private_undo": 5,
            "accepts": 20,
            "refuses": 20,
            "refusal_changes_nothing": 15,
            "checkmate": 15,
            "winner": 5,
            "reset": 5,
        },
    ),
    classes=("ChessBoard", "ChessPiece"),
    methods=("make_move", "is_checkmate", "winner", "reset", "is_possible", "undo"),
    judge=judge,
)
