"""An object of every public class, made the same way each time, and all that can be seen of one.

To save them for a release, run `PYTHONPATH=tests python -m support.specimens`.
"""

import enum
import io
import pickle
from collections.abc import Mapping
from pathlib import Path
from types import BuiltinFunctionType

import numpy as np

import boardwright as bw
from boardwright.grading import Check, Gradebook, Report
from boardwright.players import Engine, Scripted, Search, perfect, random
from support.games import ALL_KINDS, KINDS, snapshot
from support.positions import KIWIPETE

FOLDER = Path(__file__).parent.parent / "api" / "pickles"

PGN = """\
[White "Réti"]
[WhiteElo "2500"]
[Date "1910.03.01"]
[Result "1-0"]

{Vienna} 1. e4 {[%clk 0:03:00] [%eval 0.3]} c6?! (1... e5 2. Nf3 (2. f4)) 2. d4 {solid} 1-0

[FEN "k7/7P/8/8/8/8/8/K7 w - - 0 1"]

1. h8=Q+ Ka7 2. Ke5 *
"""


def used(rng):
    rng.next_long()
    return rng


def from_pieces():
    pieces = bw.Position(KIWIPETE).pieces()
    pieces[1].in_check()
    board = bw.ChessBoard.from_pieces(pieces, rules="exam")
    board.play(rng=bw.JavaRandom(1), max_moves=3)
    return board


def finished():
    game = bw.ChessBoard()
    game.push("f3", "e5", "g4", "Qh4")
    return game


def batch():
    games = bw.ChessBatch(2, rules="exam", max_moves=50)
    games.step(games.encode_moves(["e4", "Nf3"]))
    return games


def results():
    return bw.simulate(KINDS["funky"].under_way(), 5, seed=1, max_moves=70)


def tournament():
    players = {"perfect": perfect, "random": random, "runs out": Scripted("d")}
    return bw.round_robin(bw.Game(0), players, 2, seed=1)


def pgn_games():
    return list(bw.pgn.parse(PGN, on_error="keep"))


def annotated():
    game = pgn_games()[0]
    game.annotate(-1, comment="sound", nags=[1], evaluation=0.25, variations=[["Nc3", "d5"]])
    return game


def table():
    return bw.pgn.table(io.StringIO(PGN), on_error="keep", threads=1)


def report():
    loads = Check("loads", "passed", "imports", 10, 10)
    mates = Check("mates", "failed", "it misses this <mate>", 0, 2.5, finished())
    return Report("chess", "Zoë", (loads, mates), "faulty", 10, 1.5)


def located_check():
    return Check(
        "moves",
        "failed",
        "it throws",
        0,
        5,
        kind="crash",
        visibility="hidden",
        file="Game.java",
        line=7,
    )


GAMES = {kind.cls.__name__: kind.under_way for kind in KINDS.values()}
GAMES["ChessBoard from pieces"] = from_pieces
GAMES["Game with changed rules"] = ALL_KINDS["changed knight"].under_way
GAMES["FunkyBoard with step tokens"] = ALL_KINDS["step tokens"].under_way
GAMES["TurnGame"] = ALL_KINDS["tic-tac-toe"].under_way

# Add to these, but change none: the files of earlier releases are compared with them.
SPECIMENS = {
    **GAMES,
    "Position": lambda: bw.Position(KIWIPETE, rules="chess960"),
    "Move": lambda: bw.Move.from_uci("a7a8q"),
    "ChessPiece": lambda: finished().piece_at("e1"),
    "ChessBatch": batch,
    "JavaRandom": lambda: used(bw.JavaRandom(-1)),
    "ChaCha": lambda: used(bw.ChaCha(1, 2)),
    "MoveOneToken": lambda: bw.MoveOneToken("🐙", diagonals=False),
    "RandomToken": lambda: bw.RandomToken("@", may_stay=True),
    "StepToken": lambda: bw.StepToken("s", [(0, -1), (2, 2)], wrap=True),
    "RulesError": lambda: bw.RulesError("after returned None"),
    "Results of chess": lambda: bw.simulate(bw.ChessBoard(), 2, seed=1, max_moves=9),
    "Colour": lambda: bw.BLACK,
    "PieceType": lambda: bw.ROOK,
    "Termination": lambda: bw.Termination.FORFEIT,
    "Outcome": lambda: finished().outcome(),
    "KnightMove": lambda: GAMES["Game"]().history[-1],
    "FunkyMove": lambda: GAMES["FunkyBoard"]().history[-1],
    "BoardwrightError": lambda: bw.BoardwrightError("a wrong value"),
    "FenError": lambda: bw.FenError("no king"),
    "IllegalMoveError": lambda: bw.IllegalMoveError("it is pinned"),
    "PgnError": lambda: bw.PgnError("no such move", "games.pgn", 2, 10, "Ke5", 2),
    "random": lambda: random,
    "perfect": lambda: perfect,
    "Scripted": lambda: Scripted(["f3", bw.Move.from_uci("g2g4")]),
    "Search": lambda: Search(3, nodes=500),
    "Engine": lambda: Engine(["stockfish", "-x"], options={"Hash": 8}, depth=3, seconds=0.5),
    "PrincipalVariation": lambda: bw.records.PrincipalVariation(
        finished().history, pgn_games()[0].evaluations[0]
    ),
    "Results with moves": lambda: bw.simulate(
        bw.ChessBoard(),
        2,
        seed=1,
        players=[lambda board, rng: rng.choice(board.legal_moves())] * 2,
        max_moves=9,
    ),
    "Results": results,
    "Summary": lambda: results().summary(),
    "Estimate": lambda: results().summary().mean_length,
    "Odds": lambda: bw.exact(bw.Game(rows=3, columns=4), players=[random, random]),
    "Odds with lengths": lambda: bw.exact(bw.Game(rows=3, columns=4), lengths=5),
    "Tournament": tournament,
    "Forfeit": lambda: tournament().forfeits[0],
    "PgnGame": lambda: pgn_games()[0],
    "PgnGame with a fault": lambda: pgn_games()[1],
    "Evaluation": lambda: pgn_games()[0].evaluations[0],
    "PgnWarning": lambda: bw.pgn.PgnWarning("skipped 1 game"),
    "Table": table,
    "Table of chosen rows": lambda: bw.pgn.table(
        io.StringIO(PGN.replace("0.3", "#-3,20")), on_error="keep"
    )[[1, 0, 0]],
    "PgnGame with annotations": annotated,
    "Positions": lambda: table().positions(),
    "Picture": lambda: finished().picture(theme="dark"),
    "Replay": lambda: GAMES["Game"]().replay(seconds_per_move=2),
    "Check": lambda: report()["mates"],
    "Check with a place": located_check,
    "IllegalMoveError with fields": lambda: bw.IllegalMoveError("no", move="f6", reason="pinned"),
    "Report": report,
    "Gradebook": lambda: Gradebook({"Zoë": report()}),
}

# What to compare, beside the public attributes.
_METHODS = {
    bw.ChaCha: ["__getstate__"],
    bw.JavaRandom: ["__getstate__"],
    bw.ChessBatch: ["action_mask"],
    bw.Position: ["fen"],
    bw.Results: ["summary"],
    bw.pgn.PgnGame: ["board"],
    bw.pgn.Table: ["moves", "positions"],
    Scripted: ["__repr__"],
    Engine: ["__repr__"],
}


def seen(value):
    """The value as plain data, in which two objects that behave alike are equal."""
    kind = type(value)
    if isinstance(value, enum.Enum):
        return kind, int(value)
    if isinstance(value, float):
        return f"{value:.12g}"
    if isinstance(value, str | int | bytes | None | BuiltinFunctionType):
        return value
    if kind in (list, tuple):
        return kind, [seen(part) for part in value]
    if isinstance(value, np.ndarray) and value.dtype.kind in "biu":
        return value.dtype.name, value.tolist()
    if isinstance(value, np.ndarray):
        return value.dtype.name, seen(
            value.astype(str if value.dtype.kind in "Mm" else object).tolist()
        )
    if isinstance(value, bw.Game | bw.FunkyBoard | bw.ChessBoard | bw.TurnGame):
        return kind, snapshot(value)
    if isinstance(value, Mapping | bw.pgn.Table):
        parts = [(key, value[key]) for key in value]
    else:
        parts = list(value) if isinstance(value, tuple | list | bw.ChessBatch) else []
    attributes = {name: getattr(value, name) for name in dir(value) if name[0] != "_"}
    parts += [part for part in attributes.values() if not callable(part)]
    parts += [getattr(value, name)() for name in _METHODS.get(kind, ())]
    return kind, [seen(part) for part in parts]


if __name__ == "__main__":
    saved = {name: pickle.dumps(make(), protocol=5) for name, make in SPECIMENS.items()}
    with (FOLDER / f"{bw.__version__}.pickle").open("xb") as file:
        pickle.dump(saved, file, protocol=5)
