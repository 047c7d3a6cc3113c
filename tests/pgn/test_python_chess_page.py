"""The calls that the page for python-chess's users sets side by side give the same answers."""

import io
import re
from pathlib import Path

import chess.pgn
import chess.polyglot
import chess.svg
import pytest

import boardwright as bw

PAGE = Path(__file__).parents[2] / "docs/python-chess.md"
PAIRS = re.findall(r"^\| `(.+?)`.*? \| `(.+?)`", PAGE.read_text("utf-8"), re.MULTILINE)
TEXT = '[White "A"]\n\n1. e4 d5 $2 {[%clk 0:01:00] [%eval 0.5]} (1... e5) *'


def answer(code, path, library, game, board, move):
    names = {"fen": board.fen(), "text": TEXT, "file": io.StringIO(TEXT), "path": path, "i": 1}
    value = eval(code, {**names, **library, "io": io, "game": game, "board": board, "move": move})
    return board if ".push" in code else value


def plain(value):
    if isinstance(value, chess.Board | bw.ChessBoard):
        return value.fen()
    if isinstance(value, list | tuple | set):
        return sorted(map(str, value))
    return str(value) if isinstance(value, chess.Move | bw.Move) else value


# Each library has its own kind of answer to these, so they only have to run.
UNLIKE = re.compile(
    r"pop|piece_at\(chess.E4\)($|\.color)|piece_map|is_valid|zobrist|svg|Termination|Error|read_|"
    r"variations|from_board|print"
)


@pytest.mark.parametrize(("theirs", "ours"), PAIRS)
def test_a_row_of_the_page(theirs, ours, tmp_path):
    (path := tmp_path / "game.pgn").write_text(TEXT)
    game = chess.pgn.read_game(io.StringIO(TEXT))
    library, move = {"chess": chess, "node": game.end()}, chess.Move.from_uci("e4d5")
    expected = answer(theirs, path, library, game, game.end().board(), move)
    game = next(bw.pgn.parse(TEXT))
    found = answer(ours, path, {"bw": bw}, game, game.board(), bw.Move.from_uci("e4d5"))
    assert UNLIKE.search(theirs) or plain(found) == plain(expected)
