"""`boardwright chess`: a game in the terminal, typed or piped in."""

import argparse
import io
import re
import sys
from collections.abc import Iterator
from typing import TextIO

from boardwright._encoding import wide_encoding
from boardwright._endings import in_words
from boardwright._native import ChaCha, ChessBoard, Search
from boardwright.cli._types import Commands
from boardwright.constants import Colour
from boardwright.errors import IllegalMoveError
from boardwright.records import Outcome

HELP = "Type moves such as e4, Nf3 or g1f3, or one of: moves, fen, draw, help, quit."

_DEPTH = 4

# The exam rules have no draw to end a game that the computer plays against itself.
_LONGEST_SELF_PLAY = 1000

# A move number, with or without a space after it, and an "e.p." or a result are not moves.
_NOT_A_MOVE = re.compile(r"\b\d+\.+|\s+e\.p\.?|(?<!\S)(?:1-0|0-1|1/2-1/2|\*|\.\.\.)(?!\S)")


def add_parser(commands: Commands) -> None:
    parser = commands.add_parser("chess", help="play chess in the terminal", description=HELP)
    parser.add_argument("--rules", choices=["standard", "chess960", "exam"], default="standard")
    parser.add_argument("--fen", help="the position to start from")
    parser.add_argument(
        "--computer", choices=["white", "black", "both"], help="the side that the computer plays"
    )
    parser.add_argument(
        "--depth",
        type=int,
        metavar="N",
        help=f"how many half-moves it looks ahead (default: {_DEPTH}); alone, it makes it Black",
    )
    parser.add_argument("--seed", type=int, metavar="N", help="default: a fresh one")
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> int:
    board = ChessBoard(arguments.fen, rules=arguments.rules)
    side = arguments.computer or (None if arguments.depth is None else "black")
    computer = {colour for colour in Colour if side in ("both", colour.name.lower())}
    search = Search(_DEPTH if arguments.depth is None else arguments.depth)
    rng = ChaCha(arguments.seed)
    print(HELP, diagram(board), sep="\n\n", end="\n\n")
    words, outcome = _words(board), board.outcome()
    while outcome is None:
        if side == "both" and len(board.history) == _LONGEST_SELF_PLAY:
            word = "quit"
        elif board.turn in computer:
            sys.stdout.flush()
            word = search(board, rng).uci()
        else:
            word = next(words, "quit")
        match word:
            case "quit" | "exit":
                print(f"The game is unfinished: {board.fen()}")
                return 0
            case "moves":
                print(" ".join(sorted(map(board.san, board.legal_moves()))))
            case "fen":
                print(board.fen())
            case "help":
                print(HELP)
            case "draw":
                if (outcome := board.outcome(claim_draw=True)) is None:
                    print("No draw can be claimed here.")
            case _:
                _play(board, word)
                outcome = board.outcome()
    print(verdict(outcome))
    return 0


def diagram(board: ChessBoard) -> str:
    """The board with its coordinates."""
    ranks = [f"{8 - index}  {line}" for index, line in enumerate(str(board).splitlines())]
    return "\n".join([*ranks, "   a b c d e f g h"])


def verdict(outcome: Outcome) -> str:
    """How the game ended, in a sentence."""
    who = "Draw" if outcome.winner is None else f"{outcome.winner.name.title()} wins"
    return f"{who} by {in_words(outcome.termination)}: {outcome.result}"


def _play(board: ChessBoard, text: str) -> None:
    mover = board.turn.name.title()
    try:
        move = board.parse_move(text)
    except IllegalMoveError as error:
        print(f"Illegal move: {error}")
        return
    print(f"{mover} plays {board.san(move)}")
    board.push(move)
    print(diagram(board), end="\n\n")


def _words(board: ChessBoard) -> Iterator[str]:
    typed = sys.stdin.isatty()
    lines = sys.stdin if typed else _as_saved(sys.stdin)
    while True:
        if typed:
            print(f"{board.turn.name.title()} to move: ", end="")
        sys.stdout.flush()
        if not (line := lines.readline()):
            return
        yield from _NOT_A_MOVE.sub(" ", line.replace("\ufeff", "")).split()


def _as_saved(stream: TextIO) -> TextIO:
    """Piped text, which may come from a file that was saved as UTF-16."""
    raw = getattr(stream, "buffer", None)
    if not isinstance(raw, io.BufferedReader):
        return stream
    return io.TextIOWrapper(raw, wide_encoding(raw.peek(4)) or "utf-8", errors="replace")
