"""Finds out by experiment how a submission's board is asked to castle and to promote."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from .._classes import Member
from .._mishaps import Cause
from .._program import Program
from .._protocol import call, constant
from . import lines
from .driver import PROMOTIONS, ChessDriver
from .exam import supplied_piece
from .notation import accepts

PIECE_NAMES = {"q": ("QUEEN",), "r": ("CASTLE", "ROOK"), "b": ("BISHOP",), "n": ("KNIGHT",)}


def with_castling(driver: ChessDriver) -> ChessDriver:
    """The exam does not say if ``canMakeMove`` allows castling. It does if the board needs it."""
    piece = supplied_piece(driver.program)
    castling = lines.uci(f"{lines.KING_SIDE} O-O", "exam") or ()
    if piece is None or driver.plays(castling):
        return driver
    helped = replace(driver, setup=[call(piece.named("allowCastling")[0]), *driver.setup])
    return helped if helped.plays(castling) else driver


def with_promotions(driver: ChessDriver) -> ChessDriver:
    notation, program = driver.notation, driver.program
    before, arguments = notation.build("e2", "e4")
    ways = [
        replace(driver, promoter=method, pieces=pieces)
        for method in driver.board.named(notation.method.name)
        if method.takes(len(arguments) + 1)
        for pieces in vocabularies(program, method)
    ]
    if len(arguments) == 1 and not before:
        ways.append(replace(driver, pieces={letter: letter for letter in PROMOTIONS}))
    line = lines.uci(lines.BEFORE_PROMOTION, "exam") or ()
    if way := next((w for w in ways if w.plays([*line, "b7a8n", "h7h6", "a8b6"])), None):
        return replace(way, promotions=PROMOTIONS)
    as_queen = [*line, "b7a8q", "h7h6", "a8a5"]
    plain = [] if notation.needs_more else [driver]
    if way := next((w for w in [*plain, *ways] if w.plays(as_queen)), None):
        return way
    likeliest = ways[0] if ways and notation.needs_more else driver
    *earlier, promoted, _, _ = likeliest.attempt(as_queen)
    # No queen came of it. That is a fault only if there is no other way to ask for one.
    asks = promoted.error is not None and promoted.error.kind is Cause.INPUT
    separate = any(m.access != "private" for m in driver.board.matching("promot"))
    guessed = any(w.promoter for w in ways) and not _own_words(program, ways[0].promoter)
    unknown = all(map(driver.accepted, earlier)) and (asks or separate or guessed)
    return replace(likeliest, promotions="" if unknown else "q")


def only_queens(driver: ChessDriver) -> bool:
    line = lines.uci(lines.BEFORE_PROMOTION, "exam") or ()
    return not driver.plays([*line, "b7a8n", "h7h6", "a8b6"])


def _own_words(program: Program, method: Member | None) -> dict[str, Any]:
    """The submission's constants for the four pieces, if they fit the method's last parameter."""
    words = {
        letter: constant(name)
        for kind in program.classes
        for name, value in kind.constants.items()
        for letter, names in PIECE_NAMES.items()
        if method and name.upper() in names
        if accepts(method.parameters[-1], None) or accepts(method.parameters[-1], value)
    }
    return words if len(words) == len(PIECE_NAMES) else {}


def vocabularies(program: Program, method: Member) -> Iterator[Mapping[str, Any]]:
    """What the submission might call the four pieces."""
    if own := _own_words(program, method):
        yield own
    words = {"q": "queen", "r": "rook", "b": "bishop", "n": "knight"}
    spelt: list[dict[str, Any]] = [
        {letter: case(spelling[letter]) for letter in words}
        for spelling in ({letter: letter for letter in words}, words)
        for case in (str.lower, str.upper, str.title)
    ]
    for pieces in [*spelt, {"q": 5, "r": 4, "b": 3, "n": 2}]:
        if accepts(method.parameters[-1], pieces["q"]):
            yield pieces
