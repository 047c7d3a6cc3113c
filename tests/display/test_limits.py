import pytest

import boardwright as bw
from support.drawings import chess_game, finished, funky_game, read, texts

MANY_SYMBOLS = [chr(0x4E00 + index) for index in range(1000)]


@pytest.mark.parametrize("shape", [(1, 2), (32, 32), (33, 2), (1, 10_000), (10_000, 10_000)])
def test_any_knight_board_draws_small(shape):
    game = finished(bw.Game(1, rows=shape[0], columns=shape[1]))
    caption = f"Move {len(game.history):,}:"
    for drawing in game.picture(), game.replay(flipped=True):
        assert len(drawing.svg) < 50_000
        assert any(text.startswith(caption) for text in texts(drawing.svg))


def test_a_thinned_path_says_so():
    game = finished(bw.Game(1, rows=1, columns=1001))
    assert texts(game.picture().svg)[-1] == "The path is drawn 10 moves at a time"


def test_a_long_funky_game_replays_its_end():
    board = finished(funky_game(size=4096), max_moves=20_000)
    assert len(board.picture().svg) < 4_000
    lines = texts(board.replay().svg)
    moves = [line.partition(":")[0] for line in lines if line.startswith("Move")]
    assert moves == [f"Move {count:,}" for count in range(19_000, 20_001)]
    assert lines[-1] == "The last 1,000 of 20,000 moves"


def test_a_crowd_is_cut_but_keeps_its_winner():
    board = funky_game(MANY_SYMBOLS, size=32)
    assert texts(board.picture().svg)[-258:] == [
        *MANY_SYMBOLS[:256],
        "Before the first move",
        "At most 256 of 1,000 tokens are drawn",
    ]
    assert board.play().token in texts(board.picture().svg)


def test_a_full_tray_takes_no_more():
    board = finished(funky_game(MANY_SYMBOLS[:25], size=5))
    shown = read(board.picture().svg)
    assert (len(shown.men), len(shown.tray)) == (1, 20)


def test_a_long_chess_game_keeps_its_early_captures():
    board = chess_game("e4 d5 exd5 Qxd5 " + "Nf3 Nf6 Ng1 Ng8 " * 4249)
    assert sorted(read(board.picture().svg).tray) == ["P", "p"]
    replay = board.replay().svg
    assert sorted(read(replay).tray) == ["P", "p"]
    assert texts(replay)[-1] == "The last 1,000 of 17,000 half-moves"
    assert len(replay) < 150_000
