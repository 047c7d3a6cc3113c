"""Games to draw, and a reader of what a picture shows."""

import re
from typing import NamedTuple
from xml.etree import ElementTree

import boardwright as bw

SVG = "{http://www.w3.org/2000/svg}"
SQUARE = 44
GOLD, RED = "#f2c230", "#e0301e"
_LETTERS = {"pawn": "p", "knight": "n", "bishop": "b", "rook": "r", "queen": "q", "king": "k"}
_PLACE = re.compile(r"translate\(([\d.]+) ([\d.]+)\)(scale.*)?")


def chess_game(moves, fen=None, rules="standard"):
    board = bw.ChessBoard(fen, rules=rules)
    board.push(*moves.split())
    return board


def funky_game(symbols="@$&", size=7, seed=1):
    board = bw.FunkyBoard(size, rng=seed)
    for index, symbol in enumerate(symbols):
        board.place_token(bw.RandomToken(symbol), *divmod(index, size))
    return board


def finished(game, **options):
    game.play(**options)
    return game


def texts(svg):
    return ["".join(text.itertext()) for text in ElementTree.fromstring(svg).iter(f"{SVG}text")]


class Shown(NamedTuple):
    """Squares are (row, column) as seen. Pieces are FEN letters, and tokens their symbols."""

    men: dict
    tray: list
    gold: set
    red: set


def read(svg):
    """What stands where, on a board of full-size squares."""
    shown = Shown({}, [], set(), set())
    for group in ElementTree.fromstring(svg).iterfind(f"{SVG}g/{SVG}g[@transform]"):
        x, y, scaled = _PLACE.fullmatch(group.get("transform")).groups()
        square = int(float(y) // SQUARE), int(float(x) // SQUARE)
        if (name := _name(group)) and scaled:
            shown.tray.append(name)
        elif name:
            assert square not in shown.men
            shown.men[square] = name
        elif (fill := group[0].get("fill")) in (GOLD, RED):
            (shown.gold if fill == GOLD else shown.red).add(square)
    return shown


def _name(group):
    if (piece := group.find(f"{SVG}use")) is not None:
        letter = _LETTERS[piece.get("href").removeprefix("#bw-")]
        return letter.upper() if piece.get("fill") > "#8" else letter
    return group.findtext(f"{SVG}text")
