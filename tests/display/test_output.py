import base64
import errno
import re
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
from IPython.core.formatters import DisplayFormatter

import boardwright as bw
from support.drawings import SVG, chess_game, finished, funky_game, texts


@pytest.mark.parametrize(
    "game", [bw.Game(), funky_game(), bw.ChessBoard(), bw.Position()], ids=type
)
def test_games_and_pictures_display_themselves(game):
    picture = game.picture()
    for value in game, picture:
        bundle, _ = DisplayFormatter().format(value)
        assert bundle["image/svg+xml"] == picture.svg
        assert bundle["text/html"] == picture._repr_html_()


def test_the_html_is_one_image_that_holds_the_svg():
    replay = finished(funky_game('"<🐙')).replay()
    bundle, _ = DisplayFormatter().format(replay)
    assert set(bundle) == {"text/html", "text/plain"}
    (data,) = re.findall(r'src="data:image/svg\+xml;base64,([^"]+)"', bundle["text/html"])
    assert texts(base64.b64decode(data)) == texts(replay.svg)


@pytest.mark.parametrize("draw", [bw.FunkyBoard.picture, bw.FunkyBoard.replay])
def test_saving(draw, tmp_path):
    drawing = draw(funky_game("🐙&"))
    drawing.save(tmp_path / "game.SVG")
    drawing.save(str(tmp_path / "game.html"))
    assert (tmp_path / "game.SVG").read_text(encoding="utf-8") == drawing.svg
    assert drawing._repr_html_() in (tmp_path / "game.html").read_text(encoding="utf-8")

    with pytest.raises(bw.BoardwrightError, match=r"'game\.jpg'.*\.svg, \.html.* \.png"):
        drawing.save(tmp_path / "game.jpg")
    assert not (tmp_path / "game.jpg").exists()
    with pytest.raises(TypeError, match="path must be"):
        drawing.save(3)


def test_a_file_is_written_in_place_where_its_folder_takes_no_new_one(tmp_path, monkeypatch):
    file, picture, real_open = tmp_path / "game.svg", bw.Game().picture(), Path.open
    file.write_text("old")

    def open_if_there(path, *arguments, **options):
        if not path.exists():
            raise PermissionError(errno.EACCES, "Permission denied", str(path))
        return real_open(path, *arguments, **options)

    monkeypatch.setattr(Path, "open", open_if_there)
    picture.save(file)
    assert file.read_text(encoding="utf-8") == picture.svg
    with pytest.raises(PermissionError, match=r"new\.svg"):
        picture.save(tmp_path / "new.svg")
    assert list(tmp_path.iterdir()) == [file]


def luminance(colour):
    channels = np.array(list(bytes.fromhex(colour[1:]))) / 255
    linear = np.where(channels <= 0.04045, channels / 12.92, ((channels + 0.055) / 1.055) ** 2.4)
    return linear @ [0.2126, 0.7152, 0.0722]


@pytest.mark.parametrize("theme", ["auto", "light", "dark"])
@pytest.mark.parametrize("page_colour", ["#ffffff", "#111111"])
def test_text_reads_on_light_and_dark_pages(theme, page_colour):
    root = ElementTree.fromstring(bw.Game().picture(theme=theme).svg)
    paper = root.find(f"{SVG}rect")
    assert (paper is None) == (theme == "auto")
    behind = page_colour if paper is None else paper.get("fill")
    darker, lighter = sorted(map(luminance, (root.get("fill"), behind)))
    assert (lighter + 0.05) / (darker + 0.05) > 4


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({"theme": "sepia"}, bw.BoardwrightError, "'auto', 'light' or 'dark', not 'sepia'"),
        ({"theme": None}, TypeError, "theme must be a str"),
        ({"flipped": "no"}, TypeError, "flipped must be True or False"),
        ({"seconds_per_move": "1"}, TypeError, "must be a number, not str"),
        ({"seconds_per_move": True}, TypeError, "must be a number, not bool"),
        ({"seconds_per_move": 0}, bw.BoardwrightError, "from 0.01 to 60 seconds, not 0"),
        ({"seconds_per_move": float("nan")}, bw.BoardwrightError, "not nan"),
        ({"seconds_per_move": 10**5000}, bw.BoardwrightError, "from 0.01 to 60"),
    ],
)
def test_bad_options_are_refused(options, error, message):
    with pytest.raises(error, match=message):
        bw.ChessBoard().replay(**options)


@pytest.mark.parametrize("kind", [bw.display.Picture, bw.display.Replay])
def test_only_games_make_drawings(kind):
    with pytest.raises(TypeError, match="is made by a game's"):
        kind()


def test_numpy_values_are_accepted():
    board = chess_game("e4")
    from_numpy = board.replay(flipped=np.True_, seconds_per_move=np.int64(2))
    assert from_numpy._repr_html_() == board.replay(flipped=True, seconds_per_move=2)._repr_html_()
