"""Rows, the columns of moves, `reaching` and `explore`, held against python-chess."""

import io
import os
import pickle
import random
from collections import Counter
from pathlib import Path

import chess
import numpy as np
import pandas as pd
import polars as pl
import pytest
from numpy.testing import assert_array_equal
from pettingzoo.classic.chess import chess_utils

import boardwright as bw
from support.pgn_games import random_board, their_games, written

pytestmark = pytest.mark.filterwarnings("error")

WORTH = {chess.PAWN: 1, chess.KNIGHT: 3, chess.BISHOP: 3, chess.ROOK: 5, chess.QUEEN: 9}
SETUPS = [
    {},
    {},
    {"fen": "r3k2r/1P4P1/8/3pP3/8/8/1p4p1/R3K2R w KQkq d6 0 9"},
    {"fen": "1rk1r3/8/8/8/8/8/8/1RK3R1 b GBeb - 0 1", "rules": "chess960"},
]
MAY_CASTLE = "r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 0 1"
NOTED = """[Event "Noted"] [result "1-0"] [Round "\\"2\\""]
1. e4 {[%clk 1:02:03.4] [%eval 0.17,22]} e5 {[%eval -12.5]} 2. Qh5 {[%clk 0:00:09]} Nc6 3. Bc4
Nf6 {[%eval #1,245]} 4. Qxf7# {[%eval #0]} 1-0

[Result "*"] 1. f3 {[%eval #-12]} -- 2. g4 0-1

"""


def table(text, **options):
    return bw.pgn.table(io.StringIO(text), **options)


def random_games(count, plies):
    rng = random.Random(1)
    for seed in range(count):
        board = random_board(seed, rng.randrange(plies), **SETUPS[seed % 4])
        tags = {"Result": rng.choice(["1-0", "0-1", "1/2-1/2", "*"]), "Round": str(seed)}
        yield bw.pgn.PgnGame(board, tags | ({"Rare": f"r{seed}"} if seed % 7 == 3 else {}))


TEXT = written(random_games(40, 60))


def described(board, move):
    before, en_passant = board.copy(stack=False), board.is_en_passant(move)
    material = sum(
        WORTH.get(p.piece_type, 0) * (2 * p.color - 1) for p in board.piece_map().values()
    )
    return {
        "san": board.san(move),
        "piece": board.piece_type_at(move.from_square),
        "captured": en_passant or (board.is_capture(move) and board.piece_type_at(move.to_square)),
        "from_index": move.from_square,
        "to_index": move.to_square,
        "castling": board.is_castling(move),
        "check": board.gives_check(move),
        "fen": before.fen(),
        "turn": bw.WHITE if board.turn else bw.BLACK,
        "material": material,
    }


def their_moves(text):
    for game in their_games(text):
        board = game.board()
        for move in game.mainline_moves():
            yield board, move
            board.push(move)


def assert_moves_agree(text):
    expected = [described(*each) for each in their_moves(text)]
    found = table(text).moves(expected[0])
    assert list(found) == list(expected[0])
    for name, column in found.items():
        assert column.tolist() == [row[name] for row in expected], name
    return found


def test_the_columns_of_moves():
    games = [
        (SETUPS[2]["fen"], "9. exd6 b1=N 10. g8=R+ Kd7 11. Ra7"),
        (MAY_CASTLE, "1. O-O O-O-O"),
        (MAY_CASTLE, "1. O-O-O O-O"),
    ]
    found = assert_moves_agree(
        TEXT + "".join(f'[FEN "{fen}"]\n\n{san} *\n\n' for fen, san in games)
    )
    assert set(found["captured"]) == {0, 1, 2, 3, 4, 5}
    castled = zip(found["turn"][found["castling"]], found["san"][found["castling"]], strict=True)
    assert set(castled) >= {(side, san) for side in bw.Colour for san in ("O-O", "O-O-O")}


def test_and_those_of_real_games():
    if not (shared := os.environ.get("BOARDWRIGHT_SHARED")):
        pytest.skip("BOARDWRIGHT_SHARED is not set")
    text = Path(shared, "chess/pgn/twic1389.pgn").read_text()
    assert_moves_agree(text[: text.index("[Event ", 60_000)])


def test_planes_actions_and_results_line_up_for_training():
    games = table(TEXT)
    found = games.moves(["game", "ply", "planes", "action", "key", "score", "Rare"])
    for at, (board, move) in enumerate(their_moves(TEXT)):
        row, ply = found["game"][at], found["ply"][at]
        position = bw.Position(board.fen(), rules="chess960" if board.chess960 else "standard")
        assert board.ply() - board.root().ply() == ply - 1
        assert np.array_equal(found["planes"][at], position.to_planes())
        assert (found["key"][at], found["Rare"][at]) == (position.key, games["Rare"][row])
        seen = move if board.turn else chess_utils.mirror_move(move)
        rank, file = divmod(seen.from_square, 8)
        assert found["action"][at] == (8 * file + rank) * 73 + chess_utils.get_move_plane(seen)
    assert_array_equal(found["score"], games["score"][found["game"]])


def test_a_null_move_moves_nothing():
    found = table("1. e4 -- *").moves(
        ["san", "piece", "captured", "to_index", "action", "castling"]
    )
    assert [column[1] for column in found.values()] == ["--", 0, 0, -1, -1, False]


def test_reaching_and_explore():
    # Short games of few moves, so that they meet, transpose and repeat.
    rng, boards = random.Random(2), []
    for _ in range(600):
        boards.append(board := bw.ChessBoard())
        for _ in range(rng.randrange(9)):
            moves = ["Nf3", "Ng1", "Nf6", "Ng8", "Rg1", "Rh1", "e4", "e5", "d5", "exd5"]
            board.push(rng.choice([*filter(board.is_legal, moves)] or board.legal_moves()))
    results = [rng.choice(["1-0", "0-1", "1/2-1/2", "*"]) for _ in boards]
    text = written(bw.pgn.PgnGame(b, {"Result": r}) for b, r in zip(boards, results, strict=True))
    games, firsts = table(text + TEXT), []
    for game in their_games(text + TEXT):
        board, first = game.board(), {}
        for ply, move in enumerate([*game.mainline_moves(), None]):
            first.setdefault(board.epd(), (ply, move and board.san(move), game.headers["Result"]))
            board.push(move or chess.Move.null())
        firsts.append(first)
    seen = Counter(epd for first in firsts for epd in first)
    for epd in [*dict(seen.most_common(60)), *rng.sample(sorted(seen), 100)]:
        assert games.reaching(epd).tolist() == [first.get(epd, [-1])[0] for first in firsts]
        made = [first[epd][1:] for first in firsts if epd in first and first[epd][1]]
        counts, by_result = Counter(san for san, _ in made), Counter(made)
        assert list(zip(*games.explore(epd).values(), strict=True)) == [
            (san, counts[san], *(by_result[san, result] for result in ("1-0", "1/2-1/2", "0-1")))
            for san in sorted(counts, key=lambda san: (-counts[san], san))
        ]


@pytest.mark.parametrize("setup", [*SETUPS[1:], {**SETUPS[2], "rules": "exam"}])
def test_every_position_is_found_after_castling_en_passant_and_null_moves(setup):
    rng, texts = random.Random(3), []
    for _ in range(25):
        board = bw.ChessBoard(**setup)
        while len(board.history) < 30 and (moves := board.legal_moves()):
            odd = [m for m in moves if board.is_castling(m) or m.to_index == board.en_passant]
            pawns = [m for m in moves if board.piece_type_at(m.from_index) == bw.PAWN]
            board.push(rng.choice(odd or pawns[: rng.choice([0, 99])] or moves))
        texts.append(written([board]))
    games = table("".join(texts) + "1. e4 -- 2. -- e5 3. Nf3 -- *")
    for row in range(len(games)):
        board = games.board(row)
        positions = [board.at(ply).position for ply in range(len(board.history) + 1)]
        found = [games.reaching(position)[row] for position in positions]
        assert found == list(map(positions.index, positions))


def test_a_position_may_be_given_in_three_ways_and_under_any_rules():
    games, board = table('[Variant "Chess960"] 1. e4 e5 *\n\n1. e4 c5 *'), bw.ChessBoard()
    board.push("e4")
    for position in (board, board.position, board.fen(en_passant="always")):
        assert games.reaching(position).tolist() == [1, 1]
    assert list(games.explore(board)) == ["san", "games", "white", "draws", "black"]
    assert [len(each) for each in games.explore(SETUPS[2]["fen"]).values()] == [0] * 5


def test_a_game_comes_back_with_its_tags_clocks_and_evaluations():
    text = NOTED + TEXT
    games = table(text)
    for row, game in enumerate(bw.pgn.parse(text)):
        for again in (games.game(row), *bw.pgn.parse(str(games.game(row)))):
            for name in ("tags", "moves", "clocks", "evaluations", "result"):
                assert getattr(again, name) == getattr(game, name), name
    assert games.game(0).evaluations[5] == (np.inf, 1, 245)
    few = table(text, columns=["Round"]).game(-1)
    assert (few.tags, few.board().fen()) == ({"Round": "39"}, games.board(-1).fen())


MASK = np.arange(42) % 3 == 0


@pytest.mark.parametrize(
    "rows",
    [
        MASK,
        MASK.tolist(),
        pd.Series(MASK),
        pl.Series(MASK),
        ~MASK,
        [],
        [5, -1, 0, 5, 1],
        range(3, 9),
        np.array([41, 1], np.uint8),
        slice(None),
        slice(None, None, -1),
        slice(40, 99),
        slice(5, 5),
    ],
)
def test_chosen_rows_are_a_table_of_just_those_games(rows, monkeypatch):
    monkeypatch.setattr(bw.pgn._contents, "_GAMES_A_STEP", 3)
    whole, games = table(NOTED + TEXT), list(bw.pgn.parse(NOTED + TEXT))
    indices = np.arange(42)[rows if isinstance(rows, slice) else list(rows)].tolist()
    expected = table(written(games[index] for index in indices))
    for chosen in (whole[rows], pickle.loads(pickle.dumps(whole[rows]))):
        assert chosen.columns == whole.columns
        for name in whole:
            assert_array_equal(chosen[name], whole[name][indices], strict=True)
        names = ["game", "fen", "san", "clock", "evaluation"]
        np.testing.assert_equal(chosen.moves(names), expected.moves(names))
        for row, index in enumerate(indices):
            assert chosen.game(row).evaluations == games[index].evaluations


def test_a_mask_from_a_data_frame_chooses_the_games_that_it_means():
    games = table('[WhiteElo "9"] *\n\n[Result "0-1"] 0-1\n\n[WhiteElo "1"] [result "1-0"] 1-0')
    frame = games.to_pandas()
    for mask in (frame.WhiteElo > 5, pl.DataFrame(games)["WhiteElo"] > 5):
        assert games[mask]["number"].tolist() == [1]
    with pytest.raises(bw.BoardwrightError, match="sort_index"):
        games[frame.sort_values("WhiteElo").WhiteElo > 5]
    assert games["Result"].tolist() == [None, "0-1", "1-0"]


@pytest.mark.parametrize("missing", [None, pd.NA])
@pytest.mark.parametrize("flag", [bool, np.bool_])
def test_a_missing_value_in_a_mask_chooses_nothing(flag, missing):
    chosen = table("1. e4 *\n\n" * 4)[[flag(True), missing, flag(False), flag(True)]]
    assert chosen["number"].tolist() == [1, 4]


def test_chosen_rows_keep_their_own_faults_and_no_others_values():
    games = table('[A "x"] 1. e5 *\n\n[A "y"] 1. e4 *\n\n[A "secret"] 1. d5 *', on_error="keep")
    assert [error.token for error in games[:2].errors] == ["e5"]
    assert b"secret" not in pickle.dumps(games[:2])
    assert table(TEXT, moves=False)[3:5]["Rare"].tolist() == ["r3", None]


@pytest.mark.parametrize(
    ("ask", "error", "message"),
    [
        (lambda games: games[0], TypeError, r"table.game\(row\)"),
        (lambda games: games[["White"]], TypeError, "columns="),
        (lambda games: games[[0.0]], TypeError, "whole numbers"),
        (lambda games: games[1, 2], TypeError, "not tuple"),
        (lambda games: games[np.zeros((2, 2), int)], TypeError, r"shape \(2, 2\)"),
        (lambda games: games[[True]], bw.BoardwrightError, "1 entries, for 40 games"),
        (lambda games: games[[3, -41]], bw.BoardwrightError, "no row -41"),
        (lambda games: games[range(10**12)], bw.BoardwrightError, "no row"),
        (lambda games: games.moves(["sna"]), bw.BoardwrightError, "no column 'sna', only .*san"),
        (lambda games: games.reaching("e4"), bw.FenError, "e4"),
        (lambda games: games.explore(chess.Board()), TypeError, "not chess.Board"),
        (lambda _: table(TEXT, moves=False).game(0), bw.BoardwrightError, "moves=False"),
    ],
)
def test_mistakes_are_named(ask, error, message):
    with pytest.raises(error, match=message):
        ask(table(TEXT))


def test_saved_moves_are_checked_before_they_are_played():
    version, fields = (games := table("1. e4 e5 *")).__getstate__()
    games.__setstate__((version, fields | {"moves": fields["moves"][:2] * 2}))
    for chosen in (games, games[:1]):
        with pytest.raises(bw.BoardwrightError, match="damaged"):
            chosen.reaching(bw.Position())
