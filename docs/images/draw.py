"""Redraws the pictures in the README and the docs: `python docs/images/draw.py`."""

from pathlib import Path
from xml.etree import ElementTree

import numpy as np

import boardwright as bw
from boardwright.display import Picture

# Morphy against the Duke of Brunswick and Count Isouard, Paris 1858.
OPERA_GAME = """e4 e5 Nf3 d6 d4 Bg4 dxe5 Bxf3 Qxf3 dxe5 Bc4 Nf6 Qb3 Qe7 Nc3 c6 Bg5 b5 Nxb5 cxb5
Bxb5+ Nbd7 O-O-O Rd8 Rxd7 Rxd7 Rd1 Qe6 Bxd7+ Nxd7 Qb8+ Nxb8 Rd8#"""


def three_games() -> str:
    """A picture of each game, side by side in one SVG."""
    knight = bw.Game(bw.JavaRandom(2))
    knight.play()

    funky = bw.FunkyBoard(8, rng=3)
    for symbol, row, column in [("@", 3, 1), ("&", 0, 0), ("#", 6, 6)]:
        funky.place_token(bw.RandomToken(symbol), row, column)
    for symbol, row, column in [("$", 4, 4), ("%", 1, 6), ("?", 6, 2)]:
        funky.place_token(bw.MoveOneToken(symbol), row, column)
    while sum(token.active for token in funky.tokens) > 4:
        funky.step()

    chess = bw.ChessBoard()
    chess.push(*OPERA_GAME.split())

    return side_by_side(knight.picture(), funky.picture(), chess.picture())


def marks() -> str:
    """A threat, the fewest moves to the knight's goal, and who controls each square."""
    board = bw.ChessBoard()
    board.push("e4", "e5", "Bc4", "Nc6", "Qh5")
    control = [
        len(board.attackers(bw.WHITE, square)) - len(board.attackers(bw.BLACK, square))
        for square in range(64)
    ]
    return side_by_side(
        board.picture(arrows=["g6", "h5f7", ("c4", "f7")], highlight=["f7"]),
        bw.Game().picture(heat=np.maximum.outer(range(7, -1, -1), range(7, -1, -1))),
        board.position.picture(heat=np.reshape(control, (8, 8))[::-1]),
    )


def side_by_side(*pictures: Picture) -> str:
    """One SVG of them all."""
    panels, width, height = [], 0, 0
    for svg in (picture.svg for picture in pictures):
        size = ElementTree.fromstring(svg).attrib
        panels.append(f'<g transform="translate({width})">{svg}</g>\n')
        width += int(size["width"])
        height = max(height, int(size["height"]))
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}">\n{"".join(panels)}</svg>\n'
    )


if __name__ == "__main__":
    Path(__file__).with_name("games.svg").write_text(three_games(), encoding="utf-8")
    Path(__file__).with_name("marks.svg").write_text(marks(), encoding="utf-8")
