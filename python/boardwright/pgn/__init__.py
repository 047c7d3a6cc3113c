"""Reads and writes PGN: game by game, or a whole file as columns.

>>> (game,) = bw.pgn.parse('[White "Fool"] 1. f3 e5 2. g4?? {[%clk 0:02:58]} Qh4# 0-1')
>>> game.tags, game.nags[2], game.clocks[2], game.board().is_checkmate()
({'White': 'Fool'}, (4,), 178.0, True)
"""

from boardwright._native import Line, PgnGame
from boardwright._public import publish as _publish
from boardwright.pgn._epd import read_epd
from boardwright.pgn._faults import PgnWarning
from boardwright.pgn._read import parse, read
from boardwright.pgn._table import Positions, Table
from boardwright.pgn._tabulate import table, tables
from boardwright.pgn._write import write
from boardwright.records import Evaluation

__all__ = [
    "Evaluation",
    "Line",
    "PgnGame",
    "PgnWarning",
    "Positions",
    "Table",
    "parse",
    "read",
    "read_epd",
    "table",
    "tables",
    "write",
]

_publish(globals())
