"""What is written reads back as the same games, here and in python-chess."""

import gzip
import io
import os
import pickle
import random
import warnings

import chess
import chess.pgn
import pytest

import boardwright as bw
from support.pgn_games import only, outline, random_board, their_games, their_outline, uci, written

pytestmark = pytest.mark.filterwarnings("error")


def their_random_game(seed):
    """A tree of moves with comments and glyphs, from an ordinary or a Chess960 start."""
    rng = random.Random(seed)
    start = chess.Board.from_chess960_pos(rng.randrange(960)) if seed % 3 == 0 else chess.Board()
    game = chess.pgn.Game.from_board(start)
    game.headers["White"] = rng.choice(['The "Cat"', "a\\b", "Ünal [TUR]", ""])
    nodes = [game]
    for _ in range(60):
        parent = nodes[-1] if rng.random() < 0.8 else rng.choice(nodes)
        if moves := [m for m in parent.board().legal_moves if not parent.has_variation(m)]:
            comment = rng.choice(["", "", "é (a) ; 1-0", "[%clk 0:00:09]"])
            nags = rng.sample(range(1, 140), rng.choice([0, 0, 1, 2]))
            nodes.append(parent.add_variation(rng.choice(moves), comment=comment, nags=nags))
    return game


@pytest.mark.parametrize("seed", range(30))
def test_a_game_goes_to_and_fro_between_the_libraries(seed):
    theirs = their_random_game(seed)
    ours = only(str(theirs))
    assert (ours.tags, outline(ours)) == (dict(theirs.headers), their_outline(theirs.next()))
    text = written(ours)
    (back,) = their_games(text)
    assert (back.errors, back.headers, their_outline(back.next())) == ([], ours.tags, outline(ours))
    assert written(only(text)) == text
    assert max(map(len, text.splitlines())) < 80


@pytest.mark.parametrize(
    "setup",
    [
        {},
        {"fen": "r3k2r/8/8/8/2pP4/8/8/R3K2R b KQkq d3 0 40"},
        {"fen": "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 4 3"},
        {"rules": "chess960"},
        {"rules": "chess960", "fen": "1rk1r3/8/8/8/8/8/8/1RK3R1 w GBeb - 0 1"},
        {"rules": "exam"},
    ],
)
def test_boards_come_back_as_they_were(setup):
    boards = [random_board(seed, 300, **setup) for seed in range(10)]
    text = written(boards)
    for board, game in zip(boards, bw.pgn.parse(text), strict=True):
        again = game.board()
        assert (again.history, again.fen(), again.rules) == (
            board.history,
            board.fen(),
            board.rules,
        )
        assert game.tags["Result"] == (board.outcome().result if board.outcome() else "*")
    if setup.get("rules") != "exam":
        assert [g.end().board().fen() for g in their_games(text)] == [b.fen() for b in boards]


def test_a_board_gets_the_seven_tags_and_those_given():
    board = bw.ChessBoard()
    board.push("f3", "e5", "g4", "Qh4")
    assert str(bw.pgn.PgnGame(board, {"ECO": "A00", "White": "Fool"})) == (
        '[Event "?"]\n[Site "?"]\n[Date "????.??.??"]\n[Round "?"]\n[White "Fool"]\n[Black "?"]\n'
        '[Result "0-1"]\n[ECO "A00"]\n\n1. f3 e5 2. g4 Qh4# 0-1\n'
    )


def test_changed_tags_are_written():
    game = only('[Result "*"][FEN "k7/8/8/8/8/8/8/KR6 w - - 0 1"] 1. Rb2 *')
    game.tags["Result"] = "1-0"
    del game.tags["FEN"]
    assert str(game).endswith('[FEN "k7/8/8/8/8/8/8/KR6 w - - 0 1"]\n\n1. Rb2 1-0\n')
    assert game.result == "1-0"


@pytest.mark.parametrize(
    ("tags", "error", "message"),
    [
        ({"Two words": "x"}, bw.BoardwrightError, "name must be a word"),
        ({"Event": 'a"]\n[Site "b'}, bw.BoardwrightError, "must be one line"),
        ({"FEN": "k7/8/8/8/8/8/8/KR6 w - - 0 1"}, bw.BoardwrightError, "must fit the game"),
        ({"Round": 3}, TypeError, "the tag Round must be a str"),
        (["Round"], TypeError, "tags must be a dict"),
    ],
)
def test_tags_that_could_not_be_read_back_are_refused(tags, error, message):
    with pytest.raises(error, match=message):
        bw.pgn.PgnGame(random_board(1), tags)


def test_what_could_not_be_read_is_written_as_a_comment():
    again = only(written(only("1. e4 e5 2. Ke3 {odd} Nf6 1-0", on_error="keep")))
    assert (uci(again), again.result) == ("e2e4 e7e5", "1-0")
    assert again.comments[-1] == "Not read: Ke3 (odd) Nf6"


@pytest.mark.parametrize(
    ("suffix", "start"),
    [
        ("", b"[Event"),
        (".gz", b"\x1f\x8b"),
        (".bz2", b"BZh"),
        (".xz", b"\xfd7z"),
        (".zst", b"(\xb5"),
    ],
)
def test_a_file_is_rewritten_from_itself(tmp_path, suffix, start):
    path, boards = tmp_path / f"games.pgn{suffix}", [random_board(s) for s in range(20)] * 40
    assert bw.pgn.write(boards, path) == 800
    path.chmod(0o640)
    mode = path.stat().st_mode
    assert bw.pgn.write(bw.pgn.read(path), str(path)) == 800
    assert [game.moves for game in bw.pgn.read(path)] == [board.history for board in boards]
    assert path.read_bytes().startswith(start)
    assert (list(tmp_path.iterdir()), path.stat().st_mode) == ([path], mode)


def test_a_failure_leaves_the_old_file(tmp_path):
    path = tmp_path / "games.pgn"
    path.write_text("old")
    with pytest.raises(TypeError, match="PgnGame or a ChessBoard, not str"):
        bw.pgn.write([random_board(1), "1. e4"], path)
    assert (list(tmp_path.iterdir()), path.read_text()) == ([path], "old")
    with pytest.raises(FileNotFoundError, match=r"games\.pgn"):
        bw.pgn.write([], tmp_path / "nowhere" / "games.pgn")


@pytest.mark.skipif(os.name == "nt", reason="links need a privilege there")
def test_a_link_is_written_through(tmp_path):
    (tmp_path / "link").symlink_to("real")
    bw.pgn.write(random_board(1), tmp_path / "link")
    assert (tmp_path / "real").read_text() == written(random_board(1))


@pytest.mark.parametrize("taken", [0, 10, None])
def test_a_short_write_is_an_error(taken):
    class Full(io.RawIOBase):
        def write(self, data):
            return taken

    with pytest.raises(OSError, match="the file took"):
        bw.pgn.write(random_board(1), Full())


def test_binary_file_objects():
    file = io.BytesIO()
    with gzip.open(file, "wb") as packed:
        bw.pgn.write(only('[Site "Malmö"] *'), packed)
    assert gzip.decompress(file.getvalue()).decode() == '[Site "Malmö"]\n\n*\n\n'


def test_a_tournament_is_refused_with_the_way_to_its_games(tmp_path):
    tournament = bw.round_robin(bw.ChessBoard(), [bw.players.random] * 2, 1, max_moves=2)
    with pytest.raises(TypeError, match=r"games\(\)"):
        bw.pgn.write(tournament, tmp_path / "games.pgn")
    assert list(tmp_path.iterdir()) == []


def test_what_is_not_our_games_leaves_the_file_alone(tmp_path):
    path = tmp_path / "games.pgn"
    path.write_text("1. e4 *")
    for foreign in (chess.pgn.Game(), chess.pgn.Game().mainline(), [chess.pgn.Game()]):
        with pytest.raises(TypeError, match=r"not chess\.pgn\."):
            bw.pgn.write(foreign, path)
    with pytest.raises(TypeError, match=r"map\(table\.game, range\(len\(table\)\)\)"):
        bw.pgn.write(bw.pgn.table(path)[:1], path)
    with pytest.raises(bw.BoardwrightError, match=r"\.gz, \.bz2, \.xz, \.zst"):
        bw.pgn.write(random_board(1), tmp_path / "games.zip")
    assert (list(tmp_path.iterdir()), path.read_text()) == ([path], "1. e4 *")


def test_a_comment_that_looks_like_a_tag_only_once_it_is_decoded_stays_in_its_game():
    # As Windows-1252, the last two bytes of the name are a letter and a quote.
    (game,) = bw.pgn.read(io.BytesIO(b"1. e4 {\xff [ e1\xce\x94 a {b} e5 1-0"))
    (again,) = bw.pgn.parse(str(game))
    assert (again.moves, again.comments[0]) == (game.moves, "ÿ ( e1Î” a (b")


def test_a_value_with_quotes_and_what_looks_like_a_tag_comes_back():
    tags = {"Event": 'The "Open" [group “A”]'}
    (again,) = bw.pgn.parse(str(bw.pgn.PgnGame(bw.ChessBoard(), tags)))
    assert again.tags["Event"] == tags["Event"]


@pytest.mark.parametrize("letters", [48, 49, 90])
def test_a_tag_is_read_only_if_its_name_can_be_written(letters):
    with warnings.catch_warnings(action="ignore"):
        (game,) = bw.pgn.read(io.BytesIO(b'[A "a"]\n[%s "b"]\n1. e4 *' % (b"\xd4" * letters)))
    (again,) = bw.pgn.parse(str(game))
    assert (again.tags, len(game.tags)) == (game.tags, 1 + (letters < 49))


def test_a_game_that_would_pass_for_prose_on_its_own_is_pickled_whole():
    with warnings.catch_warnings(action="ignore"):
        game = next(bw.pgn.parse("--[words 1-0 {never closed", on_error="keep"))
    assert pickle.loads(pickle.dumps(game)).moves == game.moves != ()


@pytest.mark.parametrize("start", ["$1 ", "$1 {why} $2\n"])
def test_a_glyph_before_the_first_move_does_not_make_it_prose(start):
    with warnings.catch_warnings(action="error"):
        (game,) = bw.pgn.parse(start + "1. e4\n1... e5 *")
    assert len(game.moves) == 2


def test_a_game_that_the_next_one_helps_to_read_is_pickled_whole():
    text = '[Event "A"]\nnote e4 d5\n[Event "B"]\n1. d4 *\n'
    for untidy in text, text.replace("note e4 d5", "--) d6) 2.t"):
        with warnings.catch_warnings(action="ignore"):
            game, _ = bw.pgn.parse(untidy, on_error="keep")
        again = pickle.loads(pickle.dumps(game))
        assert (again.moves, str(again)) == (game.moves, str(game))


@pytest.mark.parametrize("moves", ["1. e4 e5", "1. e4 {never closed", "1. e4 Ke3 *"])
def test_an_untidy_games_pickle_holds_nothing_of_the_next(moves):
    text = f'[Event "A"]\n\n{moves}\n\n[Event "B"]\n[White "Private"]\n\n1. d4 *\n'
    with warnings.catch_warnings(action="ignore"):
        game, _ = bw.pgn.parse(text, on_error="keep")
    assert b"Private" not in pickle.dumps(game)
