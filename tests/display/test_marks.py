"""Arrows, highlights, heat maps and sizes, judged by the pixels where that can be done."""

import itertools
from xml.etree import ElementTree

import chess
import numpy as np
import pytest

import boardwright as bw
from support.drawings import SQUARE, chess_game, funky_game, read, texts
from support.turn_games import Nim, TicTacToe

LEFT, TOP = 34, 12
GAMES = [bw.Game(rows=3, columns=5), funky_game(size=4), TicTacToe(), bw.Position()]


def squares_of(image, shape, flipped=False):
    """The board's pixels, by row and column of the unflipped board, then by y and x."""
    rows, columns = shape
    board = image[TOP : TOP + rows * SQUARE, LEFT : LEFT + columns * SQUARE]
    split = board.reshape(rows, SQUARE, columns, SQUARE, 3).swapaxes(1, 2)
    return split[::-1, ::-1] if flipped else split


def purple(image):
    return np.abs(image - (130, 40, 150)).max(axis=-1) < 22


def lightness(colours):
    return (colours / 255) ** 2.2 @ [0.2126, 0.7152, 0.0722]


def size_of(drawing):
    root = ElementTree.fromstring(drawing.svg)
    return int(root.get("width")), int(root.get("height"))


@pytest.mark.parametrize("flipped", [False, True])
@pytest.mark.parametrize("game", GAMES, ids=type)
def test_marks_fall_on_their_squares(game, flipped, pixels):
    is_chess = isinstance(game, bw.Position)
    start, end, framed = ("a6", "c6", "b8") if is_chess else ((2, 0), (2, 2), (0, 1))
    image = pixels(game.picture(arrows=[(start, end)], highlight=[framed], flipped=flipped))
    ink = purple(squares_of(image, game.to_numpy().shape, flipped)).sum(axis=(2, 3))
    assert np.argwhere(ink).tolist() == [[0, 1], [2, 0], [2, 1], [2, 2]]
    assert ink[2, 2] > 1.5 * ink[2, 0], "the head is at the end"


def test_chess_squares_and_moves_go_by_all_their_names():
    board = chess_game("e4")
    names = ["g8f6", "Nf6", bw.Move("g8", "f6"), ("g8", "f6"), (chess.G8, np.int64(chess.F6))]
    names.append([(8, "g"), (6, "f")])
    [svg] = {board.picture(arrows=[name]).svg for name in names}
    assert svg != board.picture().svg != board.picture(arrows=["d1h5"]).svg
    pawns = [square + "7" for square in "abcdefgh"]
    by_number = board.picture(highlight=iter(board.squares(bw.PAWN, bw.BLACK)))
    assert by_number.svg == board.picture(highlight=pawns).svg


@pytest.mark.parametrize("flipped", [False, True])
@pytest.mark.parametrize("game", GAMES, ids=type)
def test_more_heat_is_darker_even_without_colour_vision(game, flipped, pixels):
    shape = game.to_numpy().shape
    heat = np.random.default_rng(1).permutation(np.prod(shape)).reshape(shape) // 2 - 100
    image = pixels(game.picture(heat=heat, flipped=flipped))
    colours = squares_of(image, shape, flipped)[:, :, 3, 3].reshape(-1, 3)
    order = np.argsort(heat, axis=None)
    # Without red or green cones, lightness is near to that of the other channel alone.
    for seen in lightness(colours), colours[:, 0], colours[:, 1]:
        assert np.array_equal(np.sign(np.diff(seen[order])), -np.diff(heat.flat[order]))


@pytest.mark.parametrize("heat", [[[0, 5, 10]], [[-8, 0, 8]], [[-3.0, -2.0, -1.0]]])
def test_the_legend_has_each_value_under_its_colour(heat, pixels):
    picture = bw.Game(rows=1, columns=3).picture(heat=heat)
    image = pixels(picture)
    assert texts(picture.svg)[-3:] == [f"{value:g}" for value in heat[0]]
    in_legend = image[-28, [LEFT + 2, LEFT + 110, LEFT + 218]]
    assert np.array_equal(squares_of(image, (1, 3))[0, :, 3, 3], in_legend)


@pytest.mark.parametrize(
    ("heat", "legend"),
    [
        ([[7, 7]], ["7 throughout"]),
        ([[True, False]], ["0", "0.5", "1"]),
        ([[0, 2_000_000]], ["0", "1,000,000", "2,000,000"]),
        ([[-1, 4]], ["-4", "0", "4"]),
        ([[1.0001, 1.0003]], ["1.0001", "1.0002", "1.0003"]),
        ([[-1.7e308, 1.7e308]], ["-1.7e+308", "0", "1.7e+308"]),
        (np.array([[0, 255]], np.uint8), ["0", "128", "255"]),
        ([[np.nan, 0.25]], ["0.25 throughout", "no value"]),
        (np.ma.masked_equal([[3, 9]], 9), ["3 throughout", "no value"]),
        ([[np.nan, np.nan]], ["no value"]),
    ],
)
@pytest.mark.filterwarnings("error")
def test_legends(heat, legend):
    game = bw.Game(rows=1, columns=2)
    assert texts(game.picture(heat=heat).svg)[len(texts(game.picture().svg)) :] == legend


def test_no_tint_falsifies_a_heat_map():
    assert read(chess_game("e4").picture(heat=np.eye(8)).svg).gold == set()
    game = bw.Game()
    assert "land here to win" not in game.picture(heat=game.winning_squares()).svg


def test_a_large_heat_map_shows_means():
    game = bw.Game(rows=256, columns=384)
    heat = np.random.default_rng(2).random((256, 384))
    heat[0, 0] = np.nan
    means = np.nanmean(heat.reshape(128, 2, 128, 3), axis=(1, 3))
    note, low, _, high = texts(game.picture(heat=heat).svg)[-4:]
    assert note == "Each patch shows the mean of its squares"
    assert (low, high) == (f"{means.min():.3g}", f"{means.max():.3g}")
    uneven = bw.Game(rows=1, columns=1000).picture(heat=np.full((1, 1000), 0.1))
    assert texts(uneven.svg)[-1] == "0.1 throughout"


class Wordy(TicTacToe):
    def moves_from(self, state, player):
        return [move + " " * 5 * int(move) for move in super().moves_from(state, player)]


class Doubling(Nim):
    start = (1,)

    def after(self, state, player, move):
        return state * 2


@pytest.mark.parametrize(
    "game",
    [bw.Game(1, rows=2, columns=3), funky_game(size=2), bw.ChessBoard(), Wordy(1), Doubling(1)],
    ids=type,
)
def test_a_games_pictures_keep_one_size(game):
    sizes = {size_of(game.picture())}
    for seed in range(40 if isinstance(game, bw.ChessBoard) else 9):
        if game._ending_ is None:
            game._play_(bw.ChaCha(seed), {"max_moves": 1})
            sizes.add(size_of(game.picture()))
    assert sizes == {size_of(game.replay())}


@pytest.mark.parametrize("game", [*GAMES, Nim()], ids=type)
def test_size_is_the_width_in_pixels(game, pixels):
    width, height = size_of(game.picture())
    assert size_of(game.picture(size=2 * width)) == (2 * width, 2 * height)
    assert pixels(game.picture(size=np.int16(101))).shape[1] == 101


@pytest.mark.parametrize(
    ("game", "options", "error", "message"),
    [
        (bw.Game(), {"highlight": [(8, 0)]}, ValueError, "row must be .*0 to 7, not 8"),
        (bw.Game(), {"highlight": [(0, -1)]}, ValueError, "column must be .*not -1"),
        (bw.Game(), {"highlight": ["e4"]}, TypeError, r"must be \(row, column\)"),
        (bw.Game(), {"highlight": (1, 2)}, TypeError, r"must be \(row, column\)"),
        (bw.Game(), {"highlight": [{1, 2}]}, TypeError, r"must be \(row, column\)"),
        (bw.Game(), {"highlight": itertools.repeat((0, 0))}, ValueError, "at most 4,096"),
        (bw.Game(), {"arrows": [[(0, 0)] * 3]}, ValueError, "a pair of squares"),
        (bw.Game(), {"arrows": None}, TypeError, "arrows must be a list"),
        (bw.Game(), {"heat": np.eye(7)}, ValueError, r"shape, \(8, 8\), not \(7, 7\)"),
        (bw.Game(), {"heat": [[1], [1, 2]]}, ValueError, "rows differ"),
        (bw.Game(), {"heat": range(10**12)}, TypeError, "real numbers, not range"),
        (bw.Game(), {"heat": "hot"}, TypeError, "real numbers"),
        (bw.Game(), {"heat": np.eye(8) * 1j}, TypeError, "not one of complex"),
        (bw.Game(), {"heat": np.full((8, 8), np.inf)}, ValueError, "must be finite"),
        (bw.Game(), {"size": 4097}, ValueError, "16 to 4096"),
        (bw.Game(), {"size": 300.0}, TypeError, "size must be"),
        (bw.Position(), {"highlight": "e4"}, TypeError, "a list, even of one"),
        (bw.Position(), {"highlight": ["e9"]}, ValueError, "'a1' to 'h8'"),
        (bw.Position(), {"highlight": [64]}, ValueError, "0 to 63"),
        (bw.Position(), {"highlight": [(4, 4)]}, TypeError, "a chess square is"),
        (bw.Position(), {"arrows": ["Nf6"]}, bw.IllegalMoveError, "Nf6"),
        (bw.Position(), {"arrows": ["0000"]}, ValueError, "null move"),
        (bw.Position(), {"arrows": [12]}, TypeError, "a move or a pair of squares"),
        (Nim(), {"highlight": [(0, 0)]}, ValueError, r"Nim is drawn as text.*grid\(state\)"),
        (Nim(), {"heat": [[1]]}, ValueError, "Nim is drawn as text"),
    ],
)
def test_bad_marks_are_refused(game, options, error, message):
    with pytest.raises(error, match=message) as caught:
        game.picture(**options)
    assert isinstance(caught.value, TypeError | bw.BoardwrightError)


def test_a_mask_frames_its_squares():
    mask, board = np.zeros((8, 8), bool), bw.ChessBoard()
    mask[0, 1] = mask[6, 4] = True
    assert board.picture(highlight=mask).svg == board.picture(highlight=["b8", "e2"]).svg
    with pytest.raises(bw.BoardwrightError, match=r"shape, \(8, 8\), not \(8,\)"):
        board.picture(highlight=mask[0])
