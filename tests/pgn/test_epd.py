"""`read_epd`, against python-chess."""

import gzip
import io
import random
import zipfile

import chess
import pytest

import boardwright as bw
from support.pgn_games import random_board

pytestmark = pytest.mark.filterwarnings("error")

START = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -"


def records(text):
    return list(bw.pgn.read_epd(io.StringIO(text)))


def plain(value):
    if isinstance(value, list):
        return [plain(item) for item in value]
    return value.uci() if hasattr(value, "uci") else value


def test_what_python_chess_writes():
    rng, expected, lines = random.Random(2), [], []
    for seed in range(60):
        board = chess.Board(random_board(seed, seed).fen())
        if not (moves := sorted(board.legal_moves, key=board.san)):
            continue
        reply = list(chess.Board(bw.Position(board.fen()).after(moves[0].uci()).fen()).legal_moves)
        operations = {
            "bm": moves[:2],
            "am": moves[-1:],
            "sm": moves[0],
            "pv": [moves[0], *reply[:1]],
            "id": "".join(rng.choices('a 1;"\\\t\né', k=6)),
            "ce": rng.randrange(-99, 99),
            "acs": rng.random(),
            "noop": None,
            "hmvc": board.halfmove_clock,
            "fmvn": board.fullmove_number,
        }
        lines.append(board.epd(operations))
        expected.append((board.fen(), {code: plain(value) for code, value in operations.items()}))
    found = records("\n".join(lines))
    assert [(p.fen(), {c: plain(v) for c, v in ops.items()}) for p, ops in found] == expected


@pytest.mark.parametrize(
    ("rest", "counters", "operations"),
    [
        ("", "0 1", {}),
        (" 3 9", "3 9", {}),
        (" 3 9 ;D1 20 ;D2 400", "3 9", {"D1": 20, "D2": 400}),
        ("  0 2; D1 20;\0", "0 2", {"D1": 20}),
        (" id 1.10; c9 007; id 1.10;", "0 1", {"id": "1.10", "c9": "007"}),
        (";D1 20", "0 1", {"D1": 20}),
        (" bm e4!, Nf3; am;id WAC 1", "0 1", {"bm": ["e2e4", "g1f3"], "am": [], "id": "WAC 1"}),
        ('\tid "12"; c0 "C:\\games";;', "0 1", {"id": "12", "c0": "C:\\games"}),
    ],
)
def test_lines_as_suites_have_them(rest, counters, operations):
    ((position, found),) = records(f"# A suite\n\n{START}{rest}\r\n")
    assert position.fen() == f"{START} {counters}"
    assert {code: plain(value) for code, value in found.items()} == operations


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("hello", "four fields"),
        ("8/8/8/8/8/8/8/8 w - - id 1;", "one king"),
        (f"{START} bm e5;", "'e5' cannot be played"),
        (f"{START} pv e4 e4;", "'e4' cannot be played"),
        (f"{START} sm e4 d4;", "sm must be one move"),
        (f'{START} id "open;', "never closed"),
        (f"{START} id 1; 23;", "no opcode"),
        (f'{START} id "a" bm e4;', 'a semicolon is missing after id "a"'),
        (f"{START} bm e4; bm d4;", "bm is repeated"),
        (f"{START} hmvc x;", "whole number"),
        pytest.param("x" * 70_000, "at most 65,536 bytes", id="long"),
    ],
)
def test_an_error_names_the_file_and_the_line(tmp_path, line, reason, line_end):
    path = tmp_path / "suite.epd"
    path.write_text(f"{START}\n\n{line}\n", newline=line_end)
    with pytest.raises(bw.PgnError, match=reason) as raised:
        list(bw.pgn.read_epd(path))
    assert str(raised.value).startswith(f"{path}, line 3: ")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "cp1252", "utf-16"])
def test_the_sources_of_read(encoding):
    data = f'{START} id "Malmö";\r\n{START} id "Šmid";\r\n'.encode(encoding)
    archive, stream = io.BytesIO(), io.BytesIO(data)
    with zipfile.ZipFile(archive, "w") as file:
        file.writestr("suite.epd", data)

    class Trickle:
        def read(self, size):
            return stream.read(1)

    for source in (Trickle(), io.BytesIO(gzip.compress(data)), io.BytesIO(archive.getvalue())):
        assert [found["id"] for _, found in bw.pgn.read_epd(source)] == ["Malmö", "Šmid"]
    with pytest.raises(FileNotFoundError):
        bw.pgn.read_epd("missing.epd")


def test_the_public_suites(shared):
    paths = sorted((shared / "chess/perft").glob("*.epd"))
    assert paths
    for path in paths:
        lines = [line for line in path.read_text().splitlines() if "/" in line and line[0] != "#"]
        suite = list(bw.pgn.read_epd(path))
        assert len(suite) == len(lines)
        for line, (position, operations) in list(zip(lines, suite, strict=True))[::9]:
            theirs = chess.Board(line.split(";")[0], chess960="fischer" in path.name)
            assert position.fen().split()[::4] == theirs.fen().split()[::4]
            assert position.perft(1) == theirs.legal_moves.count()
            assert len(operations) == line.count(";")
            assert "D3" not in operations or position.perft(3) == operations["D3"]
