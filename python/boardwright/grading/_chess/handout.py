"""The exam's handout, for the rules and the names that the instructor has chosen."""

import re
import string
from collections.abc import Collection, Iterator
from importlib import resources

from boardwright.errors import BoardwrightError

from .._options import Options
from .._selection import simplified

_IN_JAVA = {
    "make_move": "makeMove",
    "is_checkmate": "isCheckmate",
    "winner": "getWinner",
    "is_possible": "isPossible",
}
_RESERVED = """
    abstract assert boolean break byte case catch char class const continue default do double else
    enum extends false final finally float for goto if implements import instanceof int interface
    long native new null package permits private protected public record return sealed short static
    strictfp super switch synchronized this throw throws transient true try var void volatile while
    yield _ clone finalize getClass hashCode notify notifyAll toString wait
    ChessDemo IllegalStateException Integer Math Object String System java
"""


def handout(options: Options) -> dict[str, str]:
    """The text of each file, by its path."""
    names = _java_names(options)
    board, piece = names["ChessBoard"], names["ChessPiece"]
    special = {"castling", "promotion", *(["en passant"] if options.rules == "standard" else [])}
    holding = {options.rules, *(special - options.without)}
    if (board, piece) == ("ChessBoard", "ChessPiece"):  # The grader can then supply the piece.
        holding.add("usual names")

    def filled(name: str) -> str:
        return string.Template("".join(_kept(_template(name), holding))).substitute(names)

    given = {f"{piece}.java": filled("ChessPiece.java"), "ChessDemo.java": filled("ChessDemo.java")}
    for source in options.given.sources:
        if source.declares(piece) and source.text != given[f"{piece}.java"]:
            raise BoardwrightError(
                f"the handout has a {piece} of its own, and its model answer need not fit the "
                f"given {source.path.name}"
            )
    folders = {
        "students": {"README.md": filled("README.md"), f"{board}.java": filled("Starter.java")},
        "solution": {f"{board}.java": filled("Solution.java")},
    }
    return {
        f"{folder}/{name}": text
        for folder, files in folders.items()
        for name, text in (files | given).items()
    }


def _java_names(options: Options) -> dict[str, str]:
    names = {
        ours: _IN_JAVA.get(ours, ours) if theirs == ours else theirs
        for ours, theirs in options.names.items()
    }
    helpers = re.findall(r"(?:private|public) \S+ (\w+)\(", _template("Solution.java"))
    taken = {*_RESERVED.split(), *helpers}
    plain = list(map(simplified, names.values()))
    for ours, name in names.items():
        if not re.fullmatch(r"[A-Za-z_]\w*", name, re.ASCII):
            raise BoardwrightError(f"names[{ours!r}] must be a name in Java, not {name[:200]!r}")
        if name in taken or plain.count(simplified(name)) > 1:
            raise BoardwrightError(f"names[{ours!r}] cannot be {name!r}, which has another use")
    return names


def _template(name: str) -> str:
    return (resources.files(__package__) / "templates" / name).read_text("utf-8")


def _kept(template: str, holding: Collection[str]) -> Iterator[str]:
    """The lines that these conditions leave, between `#if CONDITION`, `#else` and `#end`."""
    branches: list[bool] = []
    for line in template.splitlines(keepends=True):
        match line.strip().partition(" "):
            case "#if", _, condition:
                branches.append(condition in holding)
            case "#else", _, _:
                branches[-1] = not branches[-1]
            case "#end", _, _:
                branches.pop()
            case _ if all(branches):
                yield line
