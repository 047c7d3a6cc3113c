"""A table holds what `read` gives, as typed columns."""

import io
import pickle
from datetime import date, timedelta

import numpy as np
import pytest
from numpy.testing import assert_array_equal

import boardwright as bw
from boardwright.pgn import PgnWarning
from support.pgn_games import random_board, written

pytestmark = pytest.mark.filterwarnings("error")

NAN = np.nan
TEXT = """[White "A"][WhiteElo "2100"][Date "2024.02.29"][UTCTime "01:02:03"][Result "0-1"]
[TimeControl "180+2"][ECO "B00"][WhiteRatingDiff "+7"]
1. e4 {[%clk 0:03:00][%eval 0.17]} e5 {[%clk 0:02:59.1]} (1... c5 {[%clk 0:00:01]}) 2. d4 0-1

[WhiteElo "?"][Date "1909.??.??"][TimeControl "40/7200:3600"]
[FEN "k7/8/8/8/8/8/8/KR6 b - - 0 1"]
1... Ka7 {[%eval #12][%clk 23:59:01.2]} 2. -- 1/2-1/2

[White "C"][WhiteElo "0"][Date "2023.02.29"][TimeControl "-"] *
"""


def table(text=TEXT, **options):
    return bw.pgn.table(io.StringIO(text), **options)


@pytest.mark.parametrize(
    ("column", "values"),
    [
        ("number", [1, 2, 3]),
        ("plies", [3, 2, 0]),
        ("White", ["A", None, "C"]),
        ("WhiteElo", [2100, NAN, NAN]),
        ("WhiteRatingDiff", [7, NAN, NAN]),
        ("Date", np.array([date(2024, 2, 29), None, None], "datetime64[D]")),
        ("UTCTime", np.array([timedelta(seconds=3723), None, None], "timedelta64[s]")),
        ("year", [2024, 1909, 2023]),
        ("score", [0, 0.5, NAN]),
        ("base_seconds", [180, 7200, NAN]),
        ("increment_seconds", [2, 0, NAN]),
        ("white_clock", [180, NAN, NAN]),
        ("black_clock", [179.1, 86341.2, NAN]),
    ],
)
def test_typed_columns_whether_chosen_or_not(column, values):
    assert_array_equal(table()[column], values)
    chosen = table(columns=[column], moves=False)
    assert chosen.columns == (column,)
    assert_array_equal(chosen[column], values)


def test_tags_keep_their_text():
    assert table().tags["Date"].tolist() == ["2024.02.29", "1909.??.??", "2023.02.29"]


def test_the_data_frame():
    frame = table().to_pandas()
    assert list(frame.columns) == list(table().columns)
    dtypes = frame.dtypes[["WhiteElo", "year", "ECO", "Date", "score"]].astype(str).tolist()
    assert dtypes == ["Int64", "Int64", "category", "datetime64[s]", "float64"]
    assert frame["WhiteElo"].isna().tolist() == [False, True, True]


def test_a_row_for_each_half_move():
    moves = table().moves()
    assert moves["uci"].tolist() == ["e2e4", "e7e5", "d2d4", "a8a7", "0000"]
    assert (moves["game"].tolist(), moves["ply"].tolist()) == ([0, 0, 0, 1, 1], [1, 2, 3, 1, 2])
    assert_array_equal(moves["clock"], [180, 179.1, NAN, 86341.2, NAN])
    assert_array_equal(moves["evaluation"], [0.17, NAN, NAN, np.inf, NAN])


def test_every_position_is_that_of_its_game_and_half_move():
    setups = [{}, {"rules": "chess960", "fen": "1rk1r3/8/8/8/8/8/8/1RK3R1 b GBeb - 0 1"}]
    boards = [random_board(seed, seed * 9, **setups[seed % 2]) for seed in range(12)]
    games = table(written(boards))
    grids, game, ply = games.positions()
    places = [(row, n) for row, board in enumerate(boards) for n in range(len(board.history) + 1)]
    assert list(zip(game, ply, strict=True)) == places
    assert_array_equal(grids, [boards[row].at(n).to_numpy() for row, n in places], strict=True)
    planes = [boards[row].at(n).to_planes() for row, n in places]
    assert_array_equal(games.positions(planes=True).boards, planes, strict=True)
    assert [games.board(row).fen() for row in range(-12, 12)] == [b.fen() for b in boards] * 2


@pytest.mark.parametrize("threads", [1, 2, 5])
def test_any_number_of_threads_finds_what_read_does(threads):
    quoting = '[Event "Quoting"]\n1. d4 {as in\n\n[Event "Quoted"]\n1. e4 e5 and so on} d5 *\n\n'
    damaged = '[Event "Damaged"]\n1. e4 {open\n\n'
    text = (written(random_board(seed) for seed in range(3)) + quoting * 30 + damaged + TEXT) * 400
    games = list(bw.pgn.parse(text, on_error="keep"))
    found = table(text, on_error="keep", threads=threads)
    assert found.plies.tolist() == [len(game.moves) for game in games]
    for name, values in found.tags.items():
        assert values.tolist() == [game.tags.get(name) for game in games]
    assert found["error"].tolist() == [str(g.errors[0]) if g.errors else None for g in games]
    clocks = [clock for game in games for clock in game.clocks]
    assert_array_equal(found.moves()["clock"], np.array(clocks, float))
    assert found.board(-2).fen() == games[-2].board().fen()


def test_skipped_games_leave_a_gap_in_the_numbers():
    with pytest.warns(PgnWarning, match="skipped 1 game"):
        found = table("1. e4 *\n\n1. e5 *\n\n1. d4 d5 *", on_error="skip")
    assert (found["number"].tolist(), found.plies.tolist()) == ([1, 3], [1, 2])
    assert [error.game for error in found.errors] == [2]


def test_an_empty_file():
    empty = table("", columns=["WhiteElo", "Date", "ECO", "white_clock", "error"])
    assert (len(empty), empty.to_pandas().shape) == (0, (0, 5))
    assert (empty.positions().boards.shape, len(empty.moves()["uci"])) == ((0, 8, 8), 0)


def test_mistakes_are_named():
    with pytest.warns(PgnWarning, match="no game has the tag 'WhiteELO'"):
        assert table(columns=["WhiteELO"])["WhiteELO"].tolist() == [None] * 3
    with pytest.raises(KeyError, match="only plies"):
        table(columns=["plies"])["White"]
    with pytest.raises(bw.BoardwrightError, match="moves=False"):
        table(moves=False).positions()
    with pytest.raises(bw.BoardwrightError, match="from -3 to 2"):
        table().board(3)
    with pytest.raises(bw.BoardwrightError, match="1000 different tags"):
        table("".join(f'[T{number} "v"] *\n' for number in range(1001)))


def test_it_pickles_with_a_version():
    games = table(TEXT + "\n1. e5 *", on_error="keep")
    again = pickle.loads(pickle.dumps(games))
    assert again.to_pandas().equals(games.to_pandas())
    assert_array_equal(again.positions().boards, games.positions().boards)
    with pytest.raises(bw.BoardwrightError, match="format version 3"):
        again.__setstate__((3, {}))


def test_progress_counts_the_bytes_of_the_file(tmp_path, capsys):
    (tmp_path / "games.pgn").write_text(TEXT, newline="")
    bw.pgn.table(tmp_path / "games.pgn")
    assert capsys.readouterr().err == ""
    bw.pgn.table(tmp_path / "games.pgn", progress=True)
    assert f"{len(TEXT)}/{len(TEXT)}" in capsys.readouterr().err
