"""For each row of docs/limits.md, a call that uses so much of it and raises if that is refused."""

import io
import math
import re
import struct
import tempfile
import warnings
import zipfile
from itertools import cycle, islice, repeat
from pathlib import Path

import boardwright as bw
from boardwright import grading
from boardwright.players import Engine, Scripted, Search, random
from support.submissions import zipped

PAGE = Path(__file__).parent.parent.parent / "docs" / "limits.md"

STALEMATE = "k7/8/1Q6/8/8/8/8/K7 b - -"


def stated():
    """The figure in each row of the page."""
    rows = re.findall(r"^\| (.+?) \| ([\d,]+)( MiB)? \|", PAGE.read_text("utf-8"), re.MULTILINE)
    return {what: int(most.replace(",", "")) << (20 if mib else 0) for what, most, mib in rows}


def crowd(size, tokens):
    board = bw.FunkyBoard(size, 1)
    # Two blocks of Chinese characters, for enough different symbols.
    for number, code in zip(range(tokens), [*range(0x4E00, 0x9FA0), *range(0x20000, 0x2A6D0)]):  # noqa: B905
        board.place_token(bw.RandomToken(chr(code)), *divmod(number, size))
    return board


def exact(states):
    """On the smallest board on which two tokens have at least that many states."""
    size = math.isqrt(math.isqrt(states // 2)) + 1
    return bw.exact(crowd(size, 2))


def symbol(length):
    return bw.RandomToken(("e" if length % 2 else "é") + "\u0301" * ((length - 1) // 2))


def faults(text):
    with warnings.catch_warnings(action="ignore"):
        return next(bw.pgn.parse(text, on_error="keep")).errors


def read(text):
    for fault in faults(text):
        raise fault


def annotate(**notes):
    next(bw.pgn.parse("1. e4 *")).annotate(0, **notes)


def list_faults(count):
    listed = len(faults("1. e4 " + "(1. e5) " * count + "*"))
    if listed < count:
        raise bw.BoardwrightError(f"{listed} faults are listed")


def scratch(name, content):
    path = Path(tempfile.mkdtemp(dir="."), name)
    path.write_bytes(content)
    return path


def nested(depth):
    return zipped({"again.zip": nested(depth - 1)} if depth > 1 else {"a.py": ""})


def raise_for_a_limit(check):
    if re.search("limit|more than", check.message):
        raise bw.BoardwrightError(check.message)


def hand_in(archive):
    raise_for_a_limit(grading.grade("knight", scratch("work.zip", archive))["loads"])


def filler(size):
    """A comment of so many bytes. Wide characters make it quicker to search."""
    return "#" + "🐙" * ((size - 1) // 4) + "#" * ((size - 1) % 4)


def spread_over_files(total, each=2_000_000):
    sizes = [*[each] * (total // each), total % each]
    return zipped({f"{number}.py": filler(size) for number, size in enumerate(sizes)})


def empty_files(names):
    """A zip of them, which `zipfile` takes ten times as long to write."""
    files, directory = bytearray(), bytearray()
    for name in map(str.encode, names):
        directory += struct.pack("<4s2H20xH12xL", b"PK\1\2", 20, 20, len(name), len(files)) + name
        files += struct.pack("<4sH20xH2x", b"PK\3\4", 20, len(name)) + name
    # So many files need the end records of ZIP64.
    sizes = len(names), len(names), len(directory), len(files)
    end = struct.pack("<4sQ2H8x4Q", b"PK\6\6", 44, 45, 45, *sizes)
    end += struct.pack("<4s4xQL", b"PK\6\7", len(files) + len(directory), 1)
    end += struct.pack("<4s4x2H2L2x", b"PK\5\6", 0xFFFF, 0xFFFF, len(directory), len(files))
    return files + directory + end


def open_class(files):
    names = [*(f".git/{number}" for number in range(files - 1)), "ada/notes.txt"]
    grading.grade_class("knight", scratch("class.zip", empty_files(names)))


def claim_to_unpack_to(total):
    """The limit goes by the sizes in the zip's directory, which need not be true."""
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        for name, size in ("ada.zip", total // 2), ("bob.zip", total - total // 2):
            archive.writestr(name, "")
            archive.getinfo(name).file_size = size
    grading.grade_class("knight", scratch("class.zip", data.getvalue()))


def export(size):
    lines, rest = divmod(size - 16, 4096)
    text = b"Student,ID,Mark\n" + f",,{filler(4093)}\n".encode() * lines + b"\n" * rest
    grading.Gradebook({}).to_canvas(scratch("export.csv", text), "Mark", "marks.csv")


def grade(**options):
    return grading.grade("knight", scratch("notes.txt", b""), **options)


def submission(statement="pass"):
    code = f"class Game:\n    def play(self):\n        {statement}\n"
    return grading.Submission("knight", scratch("Game.py", code.encode()), timeout=60)


def run(statement):
    with submission(statement) as running:
        running.new("Game").play()


def draw(count):
    with submission() as running:
        running.generator(draws=repeat(0, count))


def knight_moves(count):
    return bw.Game(moves={chr(0x4E00 + index): (index + 1, 0) for index in range(count)})


def fan(moves, links=1):
    """A game in which each of a row of states has these moves, which all lead to the next."""

    class Fan(bw.TurnGame):
        start = 0

        def moves_from(self, state, player):
            return moves if state < links else []

        def after(self, state, player, move):
            return state + 1

    return Fan()


def weigh(megabytes):
    class Heavy(bw.TurnGame):
        start = b"\0\0"

        def moves_from(self, state, player):
            return ["on"] if int.from_bytes(state[:2]) < 256 else []

        def after(self, state, player, move):
            number = int.from_bytes(state[:2]) + 1
            return number.to_bytes(2).ljust(megabytes * 10**6 // 256 - 100)

    return bw.exact(Heavy())


# These take a number or an iterator, so they are also tried far past the limit.
ARGUMENTS = {
    "rows or columns of a `Game`": lambda n: bw.Game(rows=n, columns=n).play(),
    "`size` of a `FunkyBoard`": bw.FunkyBoard,
    "`steps` of a `StepToken`": lambda n: bw.StepToken("s", repeat((0, 1), n)),
    "rows or columns in a token's step": lambda n: bw.StepToken("s", [(-n, n)]),
    "moves from one state": lambda n: fan(repeat("on", n)).legal_moves(),
    "`max_moves`": lambda n: bw.Game().play(max_moves=n),
    "moves of a `Scripted` player": lambda n: Scripted(repeat("d", n)),
    "`bound` of `next_int`": lambda n: bw.ChaCha().next_int(n),
    "`depth` of `perft`": lambda n: bw.Position(STALEMATE).perft(n),
    "`within` of `find_mate`": lambda n: bw.Position(STALEMATE).find_mate(n),
    "`depth` of `Search`": Search,
    "games in a `ChessBatch`": bw.ChessBatch,
    "`threads` and `jobs`": lambda n: bw.simulate(bw.Game(), 10, threads=n),
    "states for `exact`": exact,
    "`games` in a piece from `pgn.tables`": lambda n: bw.pgn.tables(io.StringIO(), n),
    "`nags` of a move, for `annotate`": lambda n: annotate(nags=repeat(1, n)),
    "`variations` of a move, for `annotate`": lambda n: annotate(variations=repeat(["d4"], n)),
    "moves in one of those variations": lambda n: annotate(
        variations=[islice(cycle(["Nf3", "Nf6", "Ng1", "Ng8"]), n)]
    ),
    "pawns in its `evaluation`": lambda n: annotate(evaluation=n),
    "bytes in a line of EPD": lambda n: list(
        bw.pgn.read_epd(io.StringIO(STALEMATE.ljust(min(n, 1 << 20))))
    ),
    "`lengths` of `exact`": lambda n: bw.exact(bw.Game(), lengths=n),
    "`size` of a picture": lambda n: bw.Game().picture(size=n),
    "`arrows` of a picture": lambda n: bw.Game().picture(arrows=repeat(((0, 0), (1, 1)), n)),
    "squares in a picture's `highlight`": lambda n: bw.Game().picture(highlight=repeat((0, 0), n)),
    "players in a `round_robin`": lambda n: bw.round_robin(bw.Game(), repeat(random, n), 1),
    "openings of a `round_robin`": lambda n: bw.round_robin(
        [bw.Game()] * min(n, 10**6), [random] * 2, 1
    ),
    "`seconds` of an `Engine`, and `seconds_per_move` of a `round_robin`": lambda n: Engine(
        "none", seconds=n
    ),
    "`depth` of an `Engine`": lambda n: Engine("none", depth=n),
    "`lines` of `analyse`": lambda n: Search(1).analyse(bw.Position(), lines=n),
    "`seconds_per_move` of a replay": lambda n: bw.Game().replay(seconds_per_move=n),
    "`columns` chosen for a PGN table": lambda n: bw.pgn.table(
        io.BytesIO(), columns=repeat("A", n)
    ),
    "`seeds` for grading": lambda n: grade(seeds=range(n)),
    "`timeout` for grading": lambda n: grade(timeout=n),
    "`points` for one check": lambda n: grade(points={"loads": n}),
    "`given` files": lambda n: grade(given=repeat(scratch("data.txt", b""), n)),
    "`draws` for a submission's generator": draw,
}
CONTENTS = {
    "`moves` of a `Game`": knight_moves,
    "states in a table": lambda n: bw.exact(fan(["on"], n - 1)),
    "moves in a table": lambda n: bw.exact(fan(["on"] * (n // 500 + n % 500), 500)),
    "megabytes of states in a table": weigh,
    "bytes in a token's symbol": symbol,
    "tokens in a set-up for `simulate`": lambda n: bw.simulate(crowd(200, n), 1, max_moves=1),
    "different tags in a PGN table": lambda n: bw.pgn.table(
        io.StringIO("".join(f'[T{tag} ""] *\n' for tag in range(n)))
    ),
    "text of a game": lambda n: read("e4 {" + "x" * (n - 7) + "} *"),
    "tags of a game": lambda n: read("".join(f'[T{tag} ""]\n' for tag in range(n)) + "*"),
    "depth of nested variations": lambda n: read("e4 " + "(e4 " * n + ")" * n + " *"),
    "faults listed for a game's side lines": list_faults,
    "source files": lambda n: hand_in(zipped({f"{number}.py": "" for number in range(n)})),
    "one source file": lambda n: hand_in(zipped({"a.py": "#" * n})),
    "all source files": lambda n: hand_in(spread_over_files(n)),
    "depth of nested zips": lambda n: hand_in(nested(n)),
    "files in a class's zip": open_class,
    "sources and zips in a class's zip": claim_to_unpack_to,
    "a gradebook from Canvas": export,
    "a transcript": lambda n: raise_for_a_limit(
        grading.check_transcript(scratch("run.txt", b"x" * n))["readable"]
    ),
    "output of one call": lambda n: run(f"print(end='x' * {n})"),
    "memory": lambda n: run(f"bytes({n})"),
    "a file that it writes": lambda n: run(f"with open('big', 'wb') as file: file.truncate({n})"),
}
CALLS = ARGUMENTS | CONTENTS
