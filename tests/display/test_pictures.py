import dataclasses
import random
import runpy
import threading
from pathlib import Path
from xml.etree import ElementTree

import chess
import numpy as np
import pytest

import boardwright as bw
from support.drawings import GOLD, SVG, chess_game, finished, funky_game, read, texts


def seen(square, flipped=False):
    return divmod(square ^ (7 if flipped else 56), 8)


@pytest.mark.parametrize("seed", range(6))
def test_chess_pictures_agree_with_python_chess(seed):
    rng, flipped, shuffled = random.Random(seed), seed % 2 == 1, seed >= 4
    peer = chess.Board.from_chess960_pos(seed * 101) if shuffled else chess.Board()
    board = bw.ChessBoard(peer.fen(), rules="chess960" if shuffled else "standard")
    taken = []
    while peer.ply() < 200 and not peer.is_game_over():
        moves = list(peer.legal_moves)
        rare = [move for move in moves if peer.is_castling(move) or peer.is_en_passant(move)]
        move = rng.choice(rare or moves)
        if peer.is_capture(move):
            victim = peer.piece_at(move.to_square) or chess.Piece(chess.PAWN, not peer.turn)
            taken.append(victim.symbol())
        caption = peer.variation_san([move]).replace("... ", "...").replace("...", "... ")
        peer.push(move)
        board.push(move.uci())

        svg = board.picture(flipped=flipped).svg
        shown = read(svg)
        assert shown.men == {seen(s, flipped): p.symbol() for s, p in peer.piece_map().items()}
        assert sorted(shown.tray) == sorted(taken)
        assert shown.gold == {seen(move.from_square, flipped), seen(move.to_square, flipped)}
        assert shown.red == ({seen(peer.king(peer.turn), flipped)} if peer.is_check() else set())
        assert texts(svg)[-1].startswith(f"{caption} · ")


@pytest.mark.parametrize(
    ("moves", "fen", "caption"),
    [
        ("", None, "White to move"),
        ("f3 e5 g4 Qh4", None, "2... Qh4# · Checkmate, Black wins"),
        ("e4 f5 Qh5", None, "2. Qh5+ · Black to move, in check"),
        ("Qf7", "7k/8/8/8/8/8/8/K4Q2 w - - 0 40", "40. Qf7 · Stalemate"),
        ("", "7k/8/8/8/8/8/8/K7 w - - 0 1", "Draw by insufficient material"),
        ("", "7k/8/8/8/8/8/8/KR6 w - - 150 99", "Draw by seventy-five moves"),
        ("Nf3 Nf6 Ng1 Ng8 " * 4, None, "8... Ng8 · Draw by fivefold repetition"),
    ],
)
def test_chess_captions(moves, fen, caption):
    assert texts(chess_game(moves, fen).picture().svg)[-1] == caption


def test_null_moves_are_drawn():
    board = bw.ChessBoard()
    version, (fen, rules, past, _, rng), attributes = board.__getstate__()
    board.__setstate__((version, (fen, rules, past, "e2e4 d7d5 0000 d5e4 0000", rng), attributes))
    shown = read(board.picture().svg)
    assert (shown.men[4, 4], shown.tray, shown.gold) == ("p", ["P"], set())
    assert texts(board.replay().svg)[-3:] == ["2. --", "2... dxe4", "3. -- · Black to move"]


def test_a_subclass_that_cannot_be_copied_is_drawn():
    class Shared(bw.ChessBoard):
        def __init__(self):
            super().__init__()
            self.lock = threading.Lock()

    board = Shared()
    board.push("e4", "d5", "exd5")
    assert board.replay().svg == chess_game("e4 d5 exd5").replay().svg


def test_a_position_has_no_last_move_and_no_captures():
    board = chess_game("e4 d5 exd5")
    shown = read(board.position._repr_svg_())
    assert shown == read(board._repr_svg_())._replace(gold=set(), tray=[])


@pytest.mark.parametrize(("flipped", "order"), [(False, 1), (True, -1)])
def test_coordinates_turn_with_the_board(flipped, order):
    root = ElementTree.fromstring(bw.Position().picture(flipped=flipped).svg)
    ranks, files = root.findall(f"{SVG}g/{SVG}g[@text-anchor]")
    for labels, axis, expected in [(ranks, "y", "87654321"), (files, "x", "abcdefgh")]:
        places = sorted((float(label.get(axis)), label.text) for label in labels)
        assert "".join(name for _, name in places) == expected[::order]


def test_the_knights_path_and_winning_squares():
    game = bw.Game(rows=3, columns=4)
    for move in "rd":
        game.make_move(move)
    svg = game.picture().svg
    assert read(svg).men == {(1, 2): "N"}
    paths = list(ElementTree.fromstring(svg).iter(f"{SVG}path"))
    legs = [(path.get("d"), path.get("stroke")) for path in paths if "M0 0L" in path.get("d")]
    assert legs == [("M0 0L44 44", "#cf5215"), ("M0 0L44 0", "#2468c4")]
    # The squares an even number of rows and columns from the corner.
    gold = [path.get("d") for path in paths if path.get("stroke") == GOLD]
    assert gold == ["M44 22h44M132 22h44M44 110h44M132 110h44"]
    assert "Move 2: player 2 goes diagonally" in texts(svg)


@pytest.mark.parametrize("seed", range(3))
def test_funky_pictures_follow_the_game(seed):
    board = funky_game("abcde", size=4, seed=seed)
    while board.winner is None:
        origin = board.turn.position
        board.step()
        last, shown = board.history[-1], read(board.picture().svg)
        assert shown.men == {token.position: token.token for token in board.tokens if token.active}
        assert shown.tray == [token.token for token in board.tokens if not token.active]
        assert shown.gold | shown.red == {origin, (last.row, last.column)}
        assert shown.red == ({(last.row, last.column)} if last.captured else set())
    assert texts(board.picture().svg)[-1].endswith(f"{board.winner.token} wins")


def test_symbols_stay_text():
    symbols = ["&", "<", ">", '"', "'", "e\u0301", "👩‍🚀", "🇬🇧"]
    board = funky_game(symbols)
    assert list(read(board.picture().svg).men.values()) == symbols
    assert set(symbols) <= set(texts(finished(board).replay().svg))


def test_tokens_that_compare_equal_are_told_apart():
    @dataclasses.dataclass(init=False)
    class Twin(bw.RandomToken):
        pass

    board = bw.FunkyBoard(3)
    board.place_token(Twin("a"), 0, 0)
    board.place_token(Twin("b"), 1, 1)
    board.move_token(board.tokens[1], 2, 2)
    assert read(board.picture().svg).men == {(0, 0): "a", (2, 2): "b"}


@pytest.mark.parametrize("game", [bw.Game(), bw.FunkyBoard(2), bw.ChessBoard()], ids=type)
def test_a_game_without_moves_replays_as_its_picture(game):
    assert read(game.replay().svg) == read(game.picture().svg)
    assert "@keyframes" not in game.picture().svg


def test_drawing_changes_nothing_and_is_a_snapshot():
    board, twin = funky_game(), funky_game()
    picture = board.picture()
    board.replay()
    assert np.array_equal(finished(board), finished(twin))
    assert len(board.history) == len(twin.history)
    assert picture.svg == funky_game().picture().svg != board.picture().svg


@pytest.mark.parametrize(("name", "file"), [("three_games", "games.svg"), ("marks", "marks.svg")])
def test_the_pictures_in_the_docs_are_up_to_date(name, file):
    images = Path(__file__).parents[2] / "docs" / "images"
    drawn = runpy.run_path(str(images / "draw.py"))[name]()
    assert drawn == (images / file).read_text(encoding="utf-8")
