"""`tables`, and what polars, DuckDB, Parquet and Dask make of our tables."""

import io
import pickle
import tracemalloc
import warnings
import zipfile
from datetime import date, time

import duckdb
import numpy as np
import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

import boardwright as bw
from boardwright.pgn import PgnWarning
from support.children import run_child
from support.pgn_games import random_board, written

pytestmark = pytest.mark.filterwarnings("error")

TEXT = """[White "Réti"][WhiteElo "2100"][Date "2024.02.29"][UTCTime "01:02:03"][ECO "B00"]
[TimeControl "180+2"] 1. e4 {[%clk 0:03:00]} e5 0-1

[WhiteElo "?"][Date "????.??.??"][UTCDate "2013.01.01"] 1. d4 *

"""
ROWS = {
    "White": (pa.string(), ["Réti", None]),
    "WhiteElo": (pa.int64(), [2100, None]),
    "Date": (pa.date32(), [date(2024, 2, 29), None]),
    "UTCTime": (pa.time64("us"), [time(1, 2, 3), None]),
    "ECO": (pa.dictionary(pa.int32(), pa.string()), ["B00", None]),
    "plies": (pa.int64(), [2, 1]),
    "score": (pa.float64(), [0, None]),
    "year": (pa.int64(), [2024, 2013]),
    "white_clock": (pa.float64(), [180, None]),
    "error": (pa.string(), [None, None]),
}


def table(text=TEXT, **options):
    return bw.pgn.table(io.StringIO(text), **options)


def tables(text, games, **options):
    return list(bw.pgn.tables(io.StringIO(text), games, **options))


def through_parquet(arrow, folder):
    pq.write_table(arrow, folder / "games.parquet")
    return pq.read_table(folder / "games.parquet")


def test_types_and_nulls_reach_every_library(tmp_path):
    games, values = table(columns=ROWS), {name: each for name, (_, each) in ROWS.items()}
    schema = pa.schema({name: kind for name, (kind, _) in ROWS.items()})
    for arrow in (games.to_arrow(), pa.table(games), through_parquet(games.to_arrow(), tmp_path)):
        assert (arrow.schema, arrow.to_pydict()) == (schema, values)
    assert pl.DataFrame(games).to_dict(as_series=False) == values
    assert duckdb.sql("from games").fetchall() == list(zip(*values.values(), strict=True))
    assert games[:0].to_arrow().schema == games[1:].to_arrow().schema == schema


def test_results_and_tournaments_are_their_data_frames_with_the_seed(tmp_path):
    players = [bw.players.random, bw.players.Search(1)]
    results = bw.simulate(bw.ChessBoard(), 30, seed=2**64 - 1, max_moves=300)
    tournament = bw.round_robin(bw.ChessBoard(), players, 5, seed=2**64 - 1, max_moves=40)
    for run, frame in (
        (results, results.to_pandas().reset_index()),
        (tournament, tournament.to_pandas()),
    ):
        rows = frame.astype(object).where(frame.notna(), None).to_dict("list")
        arrow = through_parquet(run.to_arrow(), tmp_path)
        assert (arrow.to_pydict(), arrow.schema.metadata) == (rows, {b"seed": b"%d" % run.seed})
        assert pl.DataFrame(run).to_dict(as_series=False) == rows
        assert duckdb.sql("select sum(length) from run").fetchall() == [(sum(rows["length"]),)]
    assert None in rows["winner"]


def test_it_needs_no_pandas_and_says_what_it_does_need():
    script = f"""
import io, sys
class Without:
    def find_spec(name, *_):
        if name in absent:
            raise ModuleNotFoundError(name=name)
absent = ["pandas", "pyarrow"]
sys.meta_path.insert(0, Without)
games = bw.pgn.table(io.StringIO({TEXT!r}))
try:
    games.to_arrow()
except ModuleNotFoundError as error:
    print(error)
absent.pop()
print(len(games.to_arrow()), len(bw.simulate(bw.Game(), 3).to_arrow()))
"""
    assert run_child(script).splitlines() == [
        "to_arrow() needs pyarrow. Install it with: pip install pyarrow",
        "2 3",
    ]


def test_a_rare_tag_takes_room_only_where_it_stands():
    text = "".join(f'[T{number % 990} "v"] *\n' for number in range(20_000))
    tracemalloc.start()
    games = table(text)
    again = pickle.loads(saved := pickle.dumps(games[::2]))
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    # A code for every game in every tag would be 79 MB.
    assert (peak < 10**7, len(saved) < 10**6) == (True, True)
    assert np.flatnonzero(again["T4"]).tolist() == list(range(2, 10_000, 495))


MANY = (written(random_board(seed, seed) for seed in range(40)) + "1. e5 *\n\n" + TEXT) * 40


@pytest.mark.parametrize("on_error", ["keep", "skip"])
@pytest.mark.parametrize(("games", "threads"), [(43, 2), (100, 1), (700, 3), (1680, 2), (10**9, 2)])
def test_the_pieces_make_up_the_whole(games, threads, on_error):
    with warnings.catch_warnings(action="ignore"):
        whole = table(MANY, on_error=on_error, threads=1)
        pieces = tables(MANY, games, on_error=on_error, threads=threads, columns=whole.columns)
    assert [len(piece) for piece in pieces[:-1]] == [games] * ((len(whole) - 1) // games)
    joined = pa.concat_tables(piece.to_arrow() for piece in pieces)
    assert joined.to_pydict() == whole.to_arrow().to_pydict()
    moves = [piece.moves() for piece in pieces]
    for name in ("uci", "clock"):
        joined = np.concatenate([each[name] for each in moves])
        np.testing.assert_array_equal(joined, whole.moves()[name])
    assert [str(error) for piece in pieces for error in piece.errors] == [*map(str, whole.errors)]


def test_a_piece_may_span_the_files_of_a_zip():
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        for name in "abc":
            archive.writestr(f"{name}.pgn", TEXT)
    file.seek(0)
    assert [each["number"].tolist() for each in bw.pgn.tables(file, 4)] == [[1, 2, 3, 4], [5, 6]]


def test_the_first_piece_fixes_the_columns_and_later_ones_are_named():
    with pytest.warns(PgnWarning, match="no table has the columns 'UTCDate',.*columns="):
        first, second = tables(TEXT, 1)
    assert first.to_arrow().schema == second.to_arrow().schema
    assert second.tags["UTCDate"].tolist() == ["2013.01.01"]
    first, second = tables("1. e4 *\n\n1. e5 *", 1, on_error="keep")
    assert (first["error"][0], "'e5'" in second["error"][0]) == (None, True)
    assert len(tables(TEXT, 1, columns=["UTCDate", "year"])) == 2
    assert tables("", 5) == []


def test_mistakes_are_raised_by_the_call_and_faults_in_their_turn(tmp_path):
    with pytest.raises(FileNotFoundError):
        bw.pgn.tables(tmp_path / "none.pgn")
    with pytest.raises(bw.BoardwrightError, match="games must be from 1"):
        bw.pgn.tables(io.StringIO(TEXT), 0)
    pieces = bw.pgn.tables(io.StringIO("1. e4 *\n\n1. e5 *"), 1)
    assert len(next(pieces)) == 1
    with pytest.raises(bw.PgnError, match="game 2"):
        next(pieces)


def test_a_file_is_read_only_as_far_as_its_pieces_are():
    class Endless:
        def read(self, size):
            return MANY.replace("1. e5 *", "")[:200_000].rpartition("[Event")[0]

    pieces = bw.pgn.tables(Endless(), 5000, threads=2)
    assert [next(pieces)["number"][0] for _ in range(3)] == [1, 5001, 10_001]
