"""PNG and GIF files."""

import functools
import os
import pickle
import sys
from pathlib import Path

import numpy as np
import pytest
import resvg_py
from fontTools.feaLib.builder import addOpenTypeFeaturesFromString
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from PIL import Image, ImageSequence

import boardwright as bw
from boardwright.display import _raster
from support.drawings import chess_game, funky_game
from support.turn_games import Nim, TicTacToe


def gif_of(replay, folder):
    replay.save(folder / "game.GIF")
    with Image.open(folder / "game.GIF") as gif:
        frames = ImageSequence.Iterator(gif)
        return [(np.asarray(frame.convert("RGB")), frame.info["duration"]) for frame in frames]


@pytest.mark.parametrize(
    "game",
    [
        bw.Game(rows=3, columns=3),
        funky_game("&<é", size=2),
        bw.ChessBoard("1r5k/P7/8/8/8/8/8/K7 w - - 0 1"),
        TicTacToe(),
        Nim(),
    ],
    ids=type,
)
def test_each_frame_of_a_gif_is_the_picture_of_that_moment(game, pixels, tmp_path):
    stills = [pixels(game.picture())]
    while len(stills) < 4 and not game._ending_:
        if game._moves_made_ or not isinstance(game, bw.ChessBoard):
            game._play_(bw.ChaCha(len(stills)), {"max_moves": 1})
        else:
            game.push("axb8=Q+")
        stills.append(pixels(game.picture()))
    frames = gif_of(game.replay(seconds_per_move=0.25), tmp_path)
    assert [duration for _, duration in frames] == [250] * (len(stills) - 1) + [1250]
    # Only a picture of the funky game has the dotted trail.
    allowed = 60 if isinstance(game, bw.FunkyBoard) else 0
    for (frame, _), still in zip(frames, stills, strict=True):
        # Only the last caption says whose turn it is.
        rows = slice(None if still is stills[-1] else -26)
        assert (np.abs(frame - still)[rows].max(axis=-1) > 40).sum() <= allowed
    assert len({frame[-46:].tobytes() for frame, _ in frames}) == len(frames), "a caption each"
    assert (np.abs(pixels(game.replay()) - stills[-1]).max(axis=-1) > 0).sum() <= 2 * allowed


def test_a_long_replay_ends_on_its_last_move(pixels):
    board = chess_game("e4 d5 exd5 Qxd5 " + "Nf3 Nf6 Ng1 Ng8 " * 248 + "d4")
    assert np.array_equal(pixels(board.replay()), pixels(board.picture()))


def test_the_bands_of_a_large_image_join_up(pixels, monkeypatch):
    picture = bw.Game(rows=3, columns=3).picture(theme="dark", size=500)
    whole = pixels(picture)
    monkeypatch.setattr(_raster, "_PIXELS_AT_ONCE", 40_000)
    banded = pixels(picture)
    assert banded.shape == whole.shape
    assert np.abs(banded - whole).mean(axis=(1, 2)).max() < 1


def test_a_game_without_moves_is_one_frame(tmp_path):
    assert len(gif_of(bw.Game(rows=1, columns=2).replay(), tmp_path)) == 1


def test_a_replay_from_the_first_release_is_saved_too(tmp_path):
    saved = pickle.loads((Path(__file__).parents[1] / "api/pickles/0.1.0.pickle").read_bytes())
    frames = gif_of(pickle.loads(saved["Replay"]), tmp_path)
    assert len({frame[:-40].tobytes() for frame, _ in frames}) == 4


@pytest.mark.parametrize(("theme", "alpha"), [("auto", 0), ("dark", 255)])
def test_only_a_theme_has_a_background(theme, alpha, tmp_path):
    bw.Game(rows=1, columns=2).picture(theme=theme).save(tmp_path / "game.png")
    assert Image.open(tmp_path / "game.png").convert("RGBA").getpixel((200, 5))[3] == alpha


def test_text_needs_no_font_on_the_machine(pixels, monkeypatch):
    picture = funky_game("λ♞", size=2).picture()
    usual = pixels(picture)
    bare = functools.partial(resvg_py.svg_to_bytes, skip_system_fonts=True)
    monkeypatch.setattr(resvg_py, "svg_to_bytes", bare)
    image = pixels(picture)
    assert (image[-26:] < 200).any(axis=-1).sum() > 200, "the caption"
    assert np.abs(image - usual).mean() < 1


def block_font(path, character, joined):
    """A font with one thin bar, which with the mark `joined` after it becomes a square em."""
    glyphs = {".notdef": TTGlyphPen(None).glyph()}
    for name, width in ("bar", 100), ("mark", 100), ("block", 1000):
        pen = TTGlyphPen(None)
        pen.moveTo((0, -200))
        for point in (0, 800), (width, 800), (width, -200):
            pen.lineTo(point)
        pen.closePath()
        glyphs[name] = pen.glyph()
    font = FontBuilder(1000)
    font.setupGlyphOrder(list(glyphs))
    font.setupCharacterMap({ord(character): "bar", ord(joined): "mark"})
    font.setupGlyf(glyphs)
    font.setupHorizontalMetrics(dict.fromkeys(glyphs, (1000, 0)))
    font.setupHorizontalHeader(ascent=800, descent=-200)
    font.setupNameTable({"familyName": path.stem, "styleName": "Regular", "psName": path.stem})
    font.setupOS2()
    font.setupPost()
    addOpenTypeFeaturesFromString(font.font, "feature ccmp { sub bar mark by block; } ccmp;")
    font.save(path)
    return str(path)


def test_a_caption_may_need_two_more_fonts_and_joined_characters(pixels, monkeypatch, tmp_path):
    # Private characters stand in for emoji, so that the machine's own fonts do not matter.
    first, second = "\U000fa001\U000fa002", "\U000fa003\U000fa004"
    fonts = [block_font(tmp_path / "A.ttf", *first), block_font(tmp_path / "B.ttf", *second)]
    monkeypatch.setattr(_raster, "_font_files", (_raster._font_files() + fonts).copy)

    class Rare(Nim):
        def moves_from(self, state, player):
            return [f"{first} {second} x"] if state else []

        def after(self, state, player, move):
            return ()

    game = Rare()
    game.play()
    is_ink = pixels(game.picture(theme="light"))[-26:, :, 0] < 100
    solid = np.flatnonzero(is_ink.sum(axis=0) >= 11)
    widths = [len(run) for run in np.split(solid, np.flatnonzero(np.diff(solid) > 1) + 1)]
    assert [width for width in widths if width > 2] == pytest.approx([12.5, 12.5], abs=1)


def test_a_caption_that_is_read_from_the_right_keeps_its_order(pixels):
    def caption(move):
        class Worded(Nim):
            def moves_from(self, state, player):
                return [move] if state else []

            def after(self, state, player, move):
                return ()

        game = Worded()
        game.play()
        return pixels(game.picture(theme="light"))[-26:, :, 0] < 128

    # Both have the same ink, and the one whose tall lameds come first has them on the right.
    lameds, yods = "\u05dc" * 4, "\u05d9" * 4
    first, last = caption(f"{lameds} \u2605 {yods}"), caption(f"{yods} \u2605 {lameds}")
    assert np.nonzero(first)[1].mean() > np.nonzero(last)[1].mean()


def interrupt(*_):
    raise KeyboardInterrupt


def test_a_failed_save_loses_nothing(tmp_path, monkeypatch):
    files = [tmp_path / name for name in ("a.gif", "a.png", "a.svg")]
    for file in files:
        file.write_text("before")
    game = Nim()
    game.start = ("\U000fb000",)
    game.grid = lambda state: [state]
    game.moves_from = lambda state, player: []
    for file in files[:2]:
        with pytest.raises(bw.BoardwrightError, match=r"no font .*U\+FB000.*\.svg"):
            game.replay().save(file)
    with pytest.raises(bw.BoardwrightError, match=r"a replay can be a \.gif"):
        game.picture().save(files[0])
    monkeypatch.setattr(os, "fsync", interrupt)
    with pytest.raises(KeyboardInterrupt):
        game.picture().save(files[2])
    assert {file: file.read_text() for file in tmp_path.iterdir()} == dict.fromkeys(files, "before")


@pytest.mark.parametrize("library", ["resvg_py", "PIL.Image", "matplotlib"])
def test_a_missing_library_names_the_libraries(library, monkeypatch, tmp_path):
    monkeypatch.setitem(sys.modules, library, None)
    with pytest.raises(ModuleNotFoundError, match="pip install resvg-py pillow matplotlib"):
        bw.Game(rows=1, columns=2).replay().save(tmp_path / "game.gif")


def test_a_gif_has_the_size_and_the_background_that_were_asked_for(tmp_path):
    game = bw.Game(1)
    game.play(max_moves=1)
    game.replay(theme="dark", size=200).save(tmp_path / "dark.gif")
    with Image.open(tmp_path / "dark.gif") as image:
        assert (image.width, max(image.convert("RGB").getpixel((0, 0))) < 80) == (200, True)
