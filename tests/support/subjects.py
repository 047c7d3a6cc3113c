"""What the stress tests drive, and the arguments that they try.

To stress something new, add an object to `OBJECTS` or a callable to `FUNCTIONS`. Its public methods
and attributes are found by name. Add good values to `PLAUSIBLE`, so that calls get past the checks.
"""

import enum
import random

import numpy as np
from hypothesis import strategies as st

import boardwright as bw
from support.games import KINDS
from support.positions import CASTLERS, KIWIPETE

OBJECTS = {
    "Game": KINDS["knight"].under_way,
    "FunkyBoard": KINDS["funky"].under_way,
    "ChessBoard": KINDS["chess"].under_way,
    "Position": lambda: bw.Position(KIWIPETE),
    "Move": lambda: bw.Move.from_uci("a7a8q"),
    "ChessPiece": lambda: bw.Position(CASTLERS).piece_at("e1"),
    "JavaRandom": lambda: bw.JavaRandom(1),
    "ChaCha": lambda: bw.ChaCha(1),
    "MoveOneToken": lambda: KINDS["funky"].under_way().tokens[1],
    "RandomToken": lambda: bw.RandomToken("x"),
    "ChessBatch": lambda: bw.ChessBatch(2),
}

FUNCTIONS = {
    **{name: getattr(bw, name) for name in OBJECTS if name != "Move"},
    "random": bw.players.random,
    "perfect": bw.players.perfect,
    "Scripted": bw.players.Scripted,
    "Scripted()": lambda game, rng: bw.players.Scripted("d d d")(game, rng),
    "Search": bw.players.Search,
    "Search()": lambda game, rng: bw.players.Search(1)(game, rng),
    "simulate": bw.simulate,
    "exact": bw.exact,
}


class Unprintable:
    def __repr__(self):
        raise TypeError("no repr")


class UnprintableText(Unprintable, str):
    pass


class Foreign(enum.IntEnum):
    ONE = 1


# No number lies between 2 and the limits, where a call would be allowed but take hours.
NUMBERS = [0, 1, 2, -1, -(2**31), -(2**63) - 1, 2**64, 10**30, -(10**30), True, Foreign.ONE]
NUMBERS += [np.int8(-1), np.uint64(2), 1.0, float("nan"), 1j]
TEXTS = ["", " ", "\0", "\ud800", "e4\udfff", "é", "♞" * 9, "9" * 5000, UnprintableText("?"), b"e4"]
OTHERS = [None, ..., (), (None, None), [[]], {"a": 1}, range(10**12), range(2**70), int, print]
OTHERS += [np.array(1), np.array([1, 2]), bw.WHITE, bw.KNIGHT, bw.ChaCha, random.Random(1)]

fresh_objects = st.sampled_from(list(OBJECTS.values())).map(lambda make: make())
anything = st.one_of(
    *map(st.sampled_from, (NUMBERS, TEXTS, OTHERS)), st.builds(Unprintable), fresh_objects
)


def new(*names):
    return st.one_of(st.builds(OBJECTS[name]) for name in names)


@st.composite
def mangled(draw, texts, alphabet):
    """One of the texts, with a few characters put in, taken out or replaced."""
    text = draw(st.sampled_from(texts))
    for _ in range(draw(st.integers(0, 2))):
        at = draw(st.integers(0, len(text)))
        text = text[:at] + draw(st.text(alphabet, max_size=2)) + text[at + draw(st.booleans()) :]
    return text


fens = mangled([KIWIPETE, CASTLERS, "k7/8/8/3pP3/8/8/8/K7 w - d6"], "KQRPkqrp0189/ -wbh6é\ud800")
written_moves = mangled(["d", "r", "Nf6", "e7e5", "O-O", "bxa8=Q+", "0000"], "abh18xNKO-=(♞ \ud800")
# Most are from another position, as far as the position at hand is concerned.
moves = written_moves | st.sampled_from(
    [bw.Move.from_uci("0000"), *bw.Position(KIWIPETE).after("a3").legal_moves()]
)
small = st.integers(-1, 9)
actions = st.integers(-1, 4672) | st.sampled_from(bw.Position().action_mask().nonzero()[0].tolist())
columns = small | st.sampled_from("aehHi")
players = st.sampled_from([None, bw.players.random, bw.players.perfect]) | st.one_of(
    st.builds(bw.players.Scripted, st.lists(moves, max_size=3)),
    (moves | anything).map(lambda answer: lambda game, rng: answer),
)

# By the name of the argument.
PLAUSIBLE = {
    **dict.fromkeys(["row", "rows", "columns", "size", "ply", "bound", "max_moves"], small),
    **dict.fromkeys(["seed", "stream"], st.integers(-1, 2**64)),
    **dict.fromkeys(["depth", "threads", "within", "nodes", "games", "n"], st.integers(0, 3)),
    **dict.fromkeys(["move", "moves", "text"], moves),
    **dict.fromkeys(["colour", "turn"], st.sampled_from(bw.Colour)),
    **dict.fromkeys(
        ["board", "game", "setup"], new("Game", "FunkyBoard", "ChessBoard", "Position")
    ),
    "action": actions,
    "actions": st.lists(actions, min_size=1, max_size=3),
    "args": columns | moves | st.sampled_from(bw.PieceType),
    "column": columns,
    "en_passant": st.sampled_from(["legal", "always"]),
    "fen": fens,
    "items": st.lists(small, max_size=3),
    "piece_type": st.sampled_from(bw.PieceType),
    "pieces": st.lists(st.sampled_from(bw.Position(CASTLERS).pieces()), unique_by=repr),
    "players": st.tuples(players, players),
    "rng": small | new("JavaRandom", "ChaCha"),
    "rules": st.sampled_from(["standard", "chess960", "exam"]),
    "symbol": st.text(st.characters(), max_size=2),
    "token": new("RandomToken", "MoveOneToken"),
}


def argument(name):
    if name not in PLAUSIBLE:
        return anything
    return st.integers(0, 3).flatmap(lambda pick: PLAUSIBLE[name] if pick < 3 else anything)
