"""Redraws the README's picture: `python docs/images/draw.py`."""

from pathlib import Path
from xml.etree import ElementTree

import boardwright as bw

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

    panels, width, height = [], 0, 0
    for game in (knight, funky, chess):
        svg = game.picture().svg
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
