"""The exam's handout, for the rules and the names that the instructor has chosen."""

import re

from boardwright.errors import BoardwrightError

from .._options import Options
from .._templates import check_names, filled, java_names, template


def handout(options: Options) -> dict[str, str]:
    """The text of each file, by its path."""
    names = _java_names(options)
    board, piece = names["ChessBoard"], names["ChessPiece"]
    special = {"castling", "promotion", *(["en passant"] if options.rules == "standard" else [])}
    holding = {options.rules, *(special - options.without)}
    if (board, piece) == ("ChessBoard", "ChessPiece"):  # The grader can then supply the piece.
        holding.add("usual names")

    def text_of(name: str) -> str:
        return filled(__package__, name, names, holding)

    given = {
        f"{piece}.java": text_of("ChessPiece.java"),
        "ChessDemo.java": text_of("ChessDemo.java"),
    }
    for source in options.given.sources:
        if source.declares(piece) and source.text != given[f"{piece}.java"]:
            raise BoardwrightError(
                f"the handout has a {piece} of its own, and its model answer need not fit the "
                f"given {source.path.name}"
            )
    folders = {
        "students": {"README.md": text_of("README.md"), f"{board}.java": text_of("Starter.java")},
        "solution": {f"{board}.java": text_of("Solution.java")},
    }
    return {
        f"{folder}/{name}": text
        for folder, files in folders.items()
        for name, text in (files | given).items()
    }


def _java_names(options: Options) -> dict[str, str]:
    names = java_names(options.names, winner="getWinner")
    helpers = re.findall(r"(?:private|public) \S+ (\w+)\(", template(__package__, "Solution.java"))
    check_names(names.values(), "ChessDemo", helpers)
    return names
