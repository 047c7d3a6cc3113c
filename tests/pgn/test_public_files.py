"""Other people's files, against their published counts and against python-chess."""

import csv
import io
import json

import pytest

import boardwright as bw
from support.pgn_games import outline, their_games, their_outline, written


@pytest.fixture
def files(shared):
    with (shared / "chess/FILES.tsv").open(encoding="utf-8") as listing:
        rows = [row for row in csv.DictReader(listing, delimiter="\t") if row["games"]]
    assert rows
    return [(shared / "chess" / row["file"], int(row["games"]), row["plies"]) for row in rows]


@pytest.mark.filterwarnings("ignore:.*castling_zeros.pgn may be cut short")
def test_counts_and_round_trips(files):
    for path, count, plies in files:
        if plies == "refuse":
            with pytest.raises(bw.PgnError, match=r"variant '(atomic|Crazyhouse)'"):
                list(bw.pgn.read(path))
            assert len(bw.pgn.table(path, on_error="keep").errors) == count
            continue
        games, table = list(bw.pgn.read(path)), bw.pgn.table(path, threads=2)
        assert (len(games), sum(len(game.moves) for game in games)) == (count, int(plies)), path
        assert (table.plies.tolist(), table.errors) == ([len(game.moves) for game in games], [])
        del games[60:]
        again = bw.pgn.parse(written(games))
        assert [(g.tags, outline(g)) for g in again] == [(g.tags, outline(g)) for g in games]
        if int(plies) / count < 1000:
            for ours, theirs in zip(games, their_games(written(games[:4])), strict=False):
                assert (theirs.errors, their_outline(theirs.next())) == ([], outline(ours)), path
                assert dict(theirs.headers).items() >= ours.tags.items()


@pytest.mark.parametrize("name", ["chessbase_linares_2002", "lichess_analysed_game"])
def test_annotations_are_those_that_python_chess_finds(shared, name):
    text = (shared / f"chess/pgn/{name}.pgn").read_text("latin-1")
    for ours, theirs in zip(bw.pgn.parse(text), their_games(text), strict=True):
        assert outline(ours) == their_outline(theirs.next())
        assert list(ours.clocks) == [node.clock() for node in theirs.mainline()]


@pytest.mark.filterwarnings("ignore:a side line")
def test_the_reported_cases(shared):
    cases = json.loads((shared / "chess/cases.json").read_text("utf-8"))
    cases = [case for case in cases if "pgn" in case]
    assert cases
    for case in cases:
        data = case["pgn"].encode(case["expect"].get("file_encoding", "utf-8"))
        games = bw.pgn.read(io.BytesIO(data), on_error="keep")
        for game, expected in zip(games, case["expect"]["games"], strict=True):
            assert [move.uci() for move in game.moves] == expected.get("uci", []), case["id"]
            assert game.tags.items() >= expected.get("tags", {}).items()
            faults = [error.ply for error in game.errors if not error.in_side_line]
            assert faults == ([expected["error_at"]] if "error_at" in expected else [])
