"""Reads EPD: a position on each line, and operations such as `bm Nf3; id "WAC.001";`."""

import re
from collections.abc import Iterable, Iterator
from typing import Any, TypeAlias

from boardwright._native import Move, Position, decode_text, rules_of_fen
from boardwright.errors import BoardwrightError, PgnError
from boardwright.pgn._source import File, Source, opened, primed

Record: TypeAlias = tuple[Position, dict[str, Any]]

_LONGEST_LINE = 1 << 16

# Perft suites keep a FEN's two counters, which EPD proper gives as `hmvc` and `fmvn`.
_POSITION = re.compile(r"((?:[^\s;]+\s+){3}[^\s;]+)(?:\s+(\d+)(?:\s+(\d+))?(?![^\s;]))?")
_QUOTED = re.compile(r'"((?:[^"\\]|\\.)*+)"')
_OPERATION = re.compile(rf'[\s;]*([A-Za-z]\w*)(?![^\s;"])((?:{_QUOTED.pattern}|[^;"])*+)(?:;|$)')
_RUNS_ON = re.compile(rf"({_QUOTED.pattern})\s*[A-Za-z]\w*(?:\s|$)")
_TEXT_OPCODE = re.compile(r"id|c[0-9]")
_INTEGER = re.compile(r"[-+]?[0-9]{1,100}")
_DECIMAL = re.compile(r"[-+]?(?:[0-9]+\.[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?")
_ESCAPES = {r"\"": '"', r"\\": "\\", r"\n": "\n", r"\r": "\r", r"\t": "\t"}


def read_epd(source: Source) -> Iterator[Record]:
    """The `(position, operations)` of each line of an EPD file, one at a time.

    `source` is as for `read`. `operations` is a dict. `bm` and `am` are lists of legal `Move`s,
    `pv` and `sv` lists of `Move`s played in turn, and `sm` and `pm` one `Move`. `id` and `c0` to
    `c9` are a str, and any other is a number or a str. One without an operand is None.
    A line that cannot be read raises `PgnError`.
    """
    return primed(_records(source))


def _records(source: Source) -> Iterator[Record | None]:
    with opened(source) as text:
        yield None
        for file in text.files(".epd"):
            for number, line in enumerate(_lines(file), 1):
                try:
                    record = _record(line)
                except BoardwrightError as error:
                    raise PgnError(str(error), file.name, line=number) from None
                if record:
                    yield record


def _lines(file: File) -> Iterator[bytes]:
    """Lines with any ending. One that is too long comes as soon as that is known."""
    rest = b""
    for chunk in file.chunks:
        lines = (rest + chunk).splitlines(keepends=True)
        # The last may go on in the next chunk, if only with the LF of its CRLF.
        goes_on = chunk and len(lines[-1]) <= _LONGEST_LINE and not chunk.endswith(b"\n")
        rest = lines.pop() if goes_on else b""
        yield from lines


def _record(stored: bytes) -> Record | None:
    """None for a blank line or a comment."""
    if len(stored) > _LONGEST_LINE:
        raise BoardwrightError(f"a line of EPD may have at most {_LONGEST_LINE:,} bytes")
    line = decode_text(stored).strip("\ufeff\0\x1a \t\r\n")
    if not line or line.startswith(("#", "%", ";", "//")):
        return None
    if not (fields := _POSITION.match(line)):
        raise BoardwrightError(f"{line[:100]!r} does not start with the four fields of a position")
    operands: dict[str, str] = {}
    for code, text in _operations(line, fields.end()):
        if operands.setdefault(code, text) != text:
            raise BoardwrightError(f"the opcode {code[:100]} is repeated with other operands")
    clock, number = operands.get("hmvc", fields[2] or "0"), operands.get("fmvn", fields[3] or "1")
    if not (clock.isdecimal() and number.isdecimal()):
        raise BoardwrightError("hmvc and fmvn must each be one whole number")
    fen = " ".join([*fields[1].split(), clock, number])
    position = Position(fen, rules=rules_of_fen(fen))
    return position, {code: _value(code, text, position) for code, text in operands.items()}


def _operations(line: str, at: int) -> Iterator[tuple[str, str]]:
    """Each opcode, and the text of its operands."""
    while operation := _OPERATION.match(line, at):
        yield operation[1], operation[2].strip()
        at = operation.end()
    if rest := line[at:].strip("; \t"):
        cause = "has a quote that is never closed" if rest.count('"') % 2 else "has no opcode"
        raise BoardwrightError(f"the operation {rest[:100]!r} {cause}")


def _value(opcode: str, text: str, position: Position) -> object:
    if opcode in ("bm", "am", "pv", "sv", "sm", "pm"):
        words = re.findall(r'[^\s,"]+', text)
        moves = list(_moves(words, position, in_turn=opcode in ("pv", "sv")))
        if opcode not in ("sm", "pm"):
            return moves
        if len(moves) > 1:
            raise BoardwrightError(f"{opcode} must be one move, not {text[:100]!r}")
        return moves[0] if moves else None
    if quoted := _QUOTED.fullmatch(text):
        return re.sub(r"\\.", lambda escape: _ESCAPES.get(escape[0], escape[0]), quoted[1])
    if runs_on := _RUNS_ON.match(text):
        raise BoardwrightError(f"a semicolon is missing after {opcode[:100]} {runs_on[1][:100]}")
    if _TEXT_OPCODE.fullmatch(opcode):
        return text or None
    if _INTEGER.fullmatch(text):
        return int(text)
    return float(text) if _DECIMAL.fullmatch(text) else text or None


def _moves(words: Iterable[str], position: Position, *, in_turn: bool) -> Iterator[Move]:
    for word in words:
        move = position.parse_move(word)
        if in_turn:
            position = position.after(move)
        yield move
