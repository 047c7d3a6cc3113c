"""What the stress tests drive, and the arguments that they try.

To stress something new, add an object to `OBJECTS` or a callable to `FUNCTIONS`. Its public methods
and attributes are found by name. Add good values to `PLAUSIBLE`, so that calls get past the checks.
"""

import enum
import functools
import io
import random

import numpy as np
from hypothesis import strategies as st

import boardwright as bw
from support.games import ALL_KINDS, CHANGED_MOVES, KINDS
from support.positions import CASTLERS, KIWIPETE
from support.specimens import PGN, SPECIMENS
from support.turn_games import TicTacToe


def started(env):
    env.reset(seed=1)
    return env


ENGINE_OBJECTS = {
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
    "StepToken": lambda: ALL_KINDS["step tokens"].under_way().tokens[0],
    "ChessBatch": lambda: bw.ChessBatch(2),
}

STORED = ["Results", "Summary", "Odds", "Tournament", "Table", "Picture", "Replay"]
STORED += ["Check", "Report", "Gradebook"]
OBJECTS = {
    **ENGINE_OBJECTS,
    **{name: SPECIMENS[name] for name in [*STORED, "PgnGame"]},
    "changed Game": ALL_KINDS["changed knight"].under_way,
    # Copies share the table of the game's states, which takes a while to make.
    "TurnGame": ALL_KINDS["tic-tac-toe"].under_way().copy,
    "Line": lambda: SPECIMENS["PgnGame"]().variations[1][0],
    "GymnasiumEnv": lambda: started(bw.envs.GymnasiumEnv(bw.ChessBoard())),
    "PettingZooEnv": lambda: started(bw.envs.PettingZooEnv(bw.Game(1))),
}


def exhausted(function):
    return functools.wraps(function)(lambda *args, **kwargs: list(function(*args, **kwargs)))


FUNCTIONS = {
    **{name: getattr(bw, name) for name in ENGINE_OBJECTS},
    "TurnGame": TicTacToe,
    "random": bw.players.random,
    "perfect": bw.players.perfect,
    "Scripted": bw.players.Scripted,
    "Scripted()": lambda game, rng: bw.players.Scripted("d d d")(game, rng),
    "Engine": bw.players.Engine,
    "Search().analyse": bw.players.Search(1).analyse,
    "Search": bw.players.Search,
    "Search()": lambda game, rng: bw.players.Search(1)(game, rng),
    "simulate": bw.simulate,
    "exact": bw.exact,
    "round_robin": bw.round_robin,
    "read": exhausted(bw.pgn.read),
    "parse": exhausted(bw.pgn.parse),
    "table": bw.pgn.table,
    "tables": exhausted(bw.pgn.tables),
    "read_epd": exhausted(bw.pgn.read_epd),
    "write": bw.pgn.write,
    "PgnGame": bw.pgn.PgnGame,
    "GymnasiumEnv": bw.envs.GymnasiumEnv,
    "PettingZooEnv": bw.envs.PettingZooEnv,
    "grade": bw.grading.grade,
    "grade_class": bw.grading.grade_class,
    "check_transcript": bw.grading.check_transcript,
    "Submission": bw.grading.Submission,
    "Gradebook": bw.grading.Gradebook,
}


class Unprintable:
    def __repr__(self):
        raise TypeError("no repr")

    def _repr_pretty_(self, printer, cycle):
        """For Hypothesis, when it shows a failure."""
        printer.text(f"{type(self).__name__}()")


class UnprintableText(Unprintable, str):
    pass


class Foreign(enum.IntEnum):
    ONE = 1


# No number lies between 2 and the limits, where a call would be allowed but take hours.
NUMBERS = [0, 1, 2, -1, -(2**31), -(2**63) - 1, 2**64, 10**30, -(10**30), True, Foreign.ONE]
NUMBERS += [10**400, np.int8(-1), np.uint64(2), 1.0, float("nan"), 1j]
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
steps = st.tuples(small, small) | st.lists(st.sampled_from(NUMBERS), max_size=3)
squares = steps | st.sampled_from(["e4", "a1", "i9", 63, 64])
players = st.sampled_from([None, bw.players.random, bw.players.perfect]) | st.one_of(
    st.builds(bw.players.Scripted, st.lists(moves, max_size=3)),
    (moves | anything).map(lambda answer: lambda game, rng: answer),
)

pgns = mangled([PGN], '[]{}()"$%;\\\n e4.\0é\ud800')
# tests/stress/conftest.py makes the first two. Neither has source code, so no process is started.
paths = st.sampled_from(["games.pgn", "class", "new.svg", "new.html", "new.pgn.zst", "no/such"])
names = st.sampled_from(["play", "loads", "White", "WhiteElo", "year", "plies", "Result", "FEN"])
# By number, since Hypothesis prints a dictionary's strategy when it has drawn a key twice.
names |= st.sampled_from(range(len(TEXTS))).map(lambda number: TEXTS[number])
amounts = st.sampled_from([*NUMBERS, 1e300, 0.01, float("inf")])
entrants = st.sampled_from(["perfect", "random", "runs out"])

# By the name of the argument.
PLAUSIBLE = {
    **dict.fromkeys(
        ["row", "rows", "columns", "size", "ply", "bound", "lengths", "max_moves"], small
    ),
    **dict.fromkeys(["seed", "stream"], st.integers(-1, 2**64)),
    **dict.fromkeys(["depth", "threads", "within", "nodes", "games", "n"], st.integers(0, 3)),
    **dict.fromkeys(["move", "moves", "text"], moves),
    **dict.fromkeys(["colour", "turn"], st.sampled_from(bw.Colour)),
    **dict.fromkeys(
        ["board", "game", "setup", "board_or_position"],
        new("Game", "FunkyBoard", "ChessBoard", "Position", "changed Game", "TurnGame"),
    ),
    **dict.fromkeys(["first", "second", "player"], entrants),
    **dict.fromkeys(["flipped", "planes", "progress", "wrap", "last_mover_wins"], st.booleans()),
    **dict.fromkeys(["path", "folder", "out", "export"], paths),
    **dict.fromkeys(["i", "jobs", "seat", "lines"], small),
    **dict.fromkeys(["timeout", "seconds_per_move", "seconds"], amounts),
    **dict.fromkeys(
        ["square", "from_square", "to_square"], st.integers(-1, 64) | st.sampled_from(["e4", "i9"])
    ),
    "arrows": st.lists(st.tuples(squares, squares) | moves, max_size=2),
    "highlight": st.lists(squares, max_size=2),
    "heat": st.tuples(small, amounts).map(lambda each: [[each[1]] * each[0]] * each[0]),
    "exact": new("Odds") | st.builds(bw.exact, st.just(bw.Game()), lengths=st.integers(0, 20)),
    "other": new("Results"),
    "position": fens | new("Position", "ChessBoard"),
    "index": small,
    "comment": st.sampled_from(TEXTS) | pgns,
    "nags": st.lists(st.sampled_from(NUMBERS), max_size=2),
    "evaluation": amounts | st.builds(bw.pgn.Evaluation, amounts, st.none() | small, small),
    "variations": st.lists(st.lists(moves, max_size=2) | new("Line"), max_size=2),
    "anchor": st.tuples(entrants, amounts),
    "options": st.dictionaries(names, names | amounts, max_size=2),
    "promotion": st.sampled_from(bw.PieceType),
    "agent": st.sampled_from(["player_0", "player_1"]),
    "assignment": st.sampled_from(["knight", "funky", "chess"]),
    "adapter": paths,
    "given": paths | st.lists(paths, max_size=2),
    **dict.fromkeys(["student", "note"], st.sampled_from(["Zoë", *TEXTS])),
    "score": amounts,
    "hints": st.booleans(),
    "visibility": st.dictionaries(names, st.sampled_from(["hidden", "never"]), max_size=2),
    "without": st.lists(st.sampled_from(["castling", "check"]), max_size=2),
    "names": st.dictionaries(names, names, max_size=2),
    "on_error": st.sampled_from(["raise", "keep", "skip"]),
    "opponent": entrants | players,
    "points": st.dictionaries(names, amounts, max_size=2),
    "render_mode": st.just("ansi"),
    "reports": st.dictionaries(names, new("Report", "Check"), max_size=2),
    "seeds": st.lists(st.sampled_from(NUMBERS), max_size=2),
    "source": paths | pgns.map(io.StringIO) | st.binary(max_size=20).map(io.BytesIO),
    "tags": st.dictionaries(names, names | fens, max_size=3),
    "target": paths | st.builds(io.StringIO) | st.builds(io.BytesIO),
    "theme": st.sampled_from(["auto", "light", "dark"]),
    "action": actions,
    "actions": st.lists(actions, min_size=1, max_size=3),
    "args": columns | moves | st.sampled_from(bw.PieceType),
    "column": columns | st.just("Knight race"),
    "en_passant": st.sampled_from(["legal", "always"]),
    "fen": fens,
    "items": st.lists(small, max_size=3),
    "piece_type": st.sampled_from(bw.PieceType),
    "pieces": st.lists(st.sampled_from(bw.Position(CASTLERS).pieces()), unique_by=repr),
    "players": st.tuples(players, players),
    "rng": small | new("JavaRandom", "ChaCha"),
    "rules": st.sampled_from(["standard", "chess960", "exam"]),
    "steps": st.lists(steps, max_size=3),
    "symbol": st.text(st.characters(), max_size=2),
    "token": new("RandomToken", "MoveOneToken"),
}

# Where a function means something else by the name.
PLAUSIBLE_FOR = {
    # A clock would start processes.
    ("round_robin", "seconds_per_move"): st.sampled_from([None, 0, "1"]),
    ("Game", "moves"): st.just(CHANGED_MOVES) | st.dictionaries(written_moves, steps, max_size=3),
    ("picture", "size"): st.sampled_from([None, 15, 16, 300]),
    ("replay", "size"): st.sampled_from([None, 15, 16, 300]),
    ("parse", "text"): pgns,
    ("table", "columns"): st.lists(names, max_size=3),
    ("table", "moves"): st.booleans(),
    ("tables", "columns"): st.lists(names, max_size=3),
    ("tables", "moves"): st.booleans(),
    ("moves", "columns"): st.lists(names | st.sampled_from(["san", "planes", "fen"]), max_size=3),
    ("read_epd", "source"): mangled([f'{CASTLERS} bm O-O; id "a";'], '";\\ \nbm1é').map(
        io.StringIO
    ),
    ("write", "games"): st.lists(new("PgnGame", "ChessBoard", "Line"), max_size=2),
    ("round_robin", "players"): st.lists(players, max_size=3) | st.dictionaries(names, players),
}


_FIFTHS = st.integers(0, 4)


@st.composite
def mostly(draw, plausible):
    return draw(plausible if draw(_FIFTHS) < 4 else anything)


@functools.cache
def argument(name, function=None):
    plausible = PLAUSIBLE_FOR.get((function, name), PLAUSIBLE.get(name))
    if plausible is None:
        return anything
    return mostly(plausible)


def own_members(subject):
    """Its public names, without those that it inherits from other libraries."""
    ours = [cls for cls in type(subject).__mro__ if cls.__module__.startswith("boardwright")]
    return sorted({name for cls in ours for name in vars(cls) if not name.startswith("_")})
