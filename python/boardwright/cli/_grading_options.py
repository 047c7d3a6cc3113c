"""The arguments that the commands `grade`, `autograder` and `handout` share."""

import argparse
from pathlib import Path
from typing import Any

_MAPPINGS = {"names", "points", "visibility"}


class _Assignments(list[str]):
    """Choices that refuse nothing, and are there only for tools/snapshot.py to list.

    With a set-up any name will do, so the grader checks it.
    """

    def __contains__(self, name: object) -> bool:
        return True


def add_assignment(parser: argparse.ArgumentParser, *others: str) -> None:
    """Add the first argument."""
    names = _Assignments(["knight", "funky", "chess", *others])
    told = f"{', '.join(names)}, a pytest file, or with --setup a TurnGame's name"
    parser.add_argument("assignment", choices=names, metavar="ASSIGNMENT", help=told)


def add_options(parser: argparse.ArgumentParser) -> None:
    """Add a flag for each option of `grade`."""
    add = parser.add_argument
    add("--seeds", type=int, nargs="+", metavar="N", help="seeds of the games to play")
    add("--rules", choices=["exam", "standard"], default="exam", help="for chess (default: exam)")
    add(
        "--name",
        dest="names",
        type=_pair,
        action="append",
        metavar="OURS=THEIRS",
        help="a class's or method's",
    )
    add("--points", type=_points, action="append", metavar="CHECK=N", help="what a check is worth")
    add("--timeout", type=float, metavar="SECONDS", help="for each answer (default: 5)")
    add(
        "--given",
        type=path,
        action="append",
        metavar="PATH",
        help="a file that the course supplies",
    )
    add("--adapter", type=path, metavar="FILE", help="says how to drive the submission")
    add("--setup", type=path, metavar="FILE", help="a Python file whose `setup` is the game to set")
    add("--without", action="append", metavar="RULE", help="castling, 'en passant' or promotion")
    add("--hints", action="store_true", help="let feedback give away the right move")
    add("--visibility", type=_pair, action="append", metavar="CHECK=WHEN", help="as on Gradescope")


def options_of(arguments: argparse.Namespace) -> dict[str, Any]:
    """Those that were given, as `grade` takes them."""
    from boardwright.grading._option_checks import options_among

    options = options_among(vars(arguments))
    return options | {name: dict(options[name]) for name in options.keys() & _MAPPINGS}


def path(text: str) -> Path:
    """An empty one, as from an unset variable, would mean the current folder."""
    if not text:
        raise argparse.ArgumentTypeError("a path must not be empty")
    return Path(text)


def _pair(text: str) -> tuple[str, str]:
    name, _, value = text.partition("=")
    if not (name and value):
        raise argparse.ArgumentTypeError(f"expected NAME=VALUE, not {text!r}")
    return name, value


def _points(text: str) -> tuple[str, float]:
    check, amount = _pair(text)
    try:
        return check, float(amount)
    except ValueError:
        raise argparse.ArgumentTypeError(f"points must be a number, not {amount!r}") from None
