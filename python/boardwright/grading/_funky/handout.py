"""The Java handout: the task, starter code, the demo and a model answer."""

import re
import textwrap
from collections.abc import Mapping

from .._options import Options
from .._templates import check_names, filled, java_names
from .events import step_in_words
from .movement import TokenClass
from .rules import COMMON_CLASSES, USUAL, Rules

_DRIVER = "FunkyDemo"
_MAX_MOVES = 100_000
# What the templates use for something else.
_TAKEN = "ArrayList List PrintStream Random getSize moveToken RANDOM STEPS"


def handout(rules: Rules, options: Options) -> dict[str, str]:
    """The text of each file, by its path."""
    names = _java_names(options.names)
    is_char = all(len(symbol.encode("utf-16-le")) == 2 for symbol in rules.squares)
    words = {**names, "Symbol": "char" if is_char else "String"}
    driver = _driver(rules, words)
    files = {"students/README.md": _task(rules, words)}
    for folder in ("students", "solution"):
        files[f"{folder}/{_DRIVER}.java"] = driver
        for name in COMMON_CLASSES:
            files[f"{folder}/{names[name]}.java"] = filled(
                __package__, f"{folder}/{name}.java", words
            )
    for kind in rules.classes:
        name = names[kind.name]
        own = {**words, "Token": name, "rule": _comment(_rule(kind))}
        files[f"students/{name}.java"] = filled(__package__, "students/Token.java", own)
        files[f"solution/{name}.java"] = _model_token(kind, own)
    return files


def _java_names(names: Mapping[str, str]) -> dict[str, str]:
    found = java_names(names)
    check_names(found.values(), _DRIVER, _TAKEN.split())
    return found


def _driver(rules: Rules, words: Mapping[str, str]) -> str:
    quote = "'" if words["Symbol"] == "char" else '"'
    tokens = [
        f"new {words[kind.name]}({_literal(symbol, quote)}),"
        for symbol, kind in rules.kinds.items()
    ]
    places = [
        f"board.{words['place_token']}(tokens[{number}], {row}, {column});"
        for number, (row, column) in enumerate(rules.squares.values())
    ]
    own = {
        "size": rules.size,
        "max_moves": _MAX_MOVES,
        "tokens": "\n            ".join(tokens),
        "places": "\n        ".join(places),
    }
    return filled(__package__, f"{_DRIVER}.java", {**words, **own})


def _literal(symbol: str, quote: str) -> str:
    return quote + re.sub(r"""['"\\]""", r"\\\g<0>", symbol) + quote


def _model_token(kind: TokenClass, words: Mapping[str, object]) -> str:
    if kind.jumps:
        template = "AnySquareToken" if kind.settings["may_stay"] else "OtherSquareToken"
    else:
        template = "WrappingToken" if kind.wraps else "SteppingToken"
    steps = " ".join(f"{{{down},\0{right}}}," for down, right in kind.steps)
    lines = textwrap.fill(steps, 100, initial_indent=" " * 8, subsequent_indent=" " * 8)
    return filled(
        __package__, f"solution/{template}.java", {**words, "steps": lines.replace("\0", " ")}
    )


def _comment(text: str) -> str:
    return textwrap.fill(text, 100, initial_indent=" * ", subsequent_indent=" * ")


def _rule(kind: TokenClass) -> str:
    """How a class moves, but for the list of its steps."""
    if kind.jumps and kind.settings["may_stay"]:
        return (
            "It jumps to a square chosen at random from the whole board. Every square is equally "
            "likely, its own too, so now and then it stays where it is."
        )
    if kind.jumps:
        return "It jumps to a square chosen at random. Every square but its own is equally likely."
    if not kind.steps:
        return "It has no steps, so it always stays where it is."
    edge = (
        "A step off one edge of the board comes in again at the opposite edge. A step that would "
        "end on its own square cannot be taken."
        if kind.wraps
        else "A step that would end off the board cannot be taken."
    )
    far = any(max(map(abs, step)) > 1 for step in kind.steps)
    sentences = [
        "It takes one of its steps, chosen at random.",
        edge,
        "Of the steps in its list that can be taken, each is equally likely.",
        "A step that is listed twice counts twice." * (len(set(kind.steps)) < len(kind.steps)),
        "It jumps over any tokens on the way." * far,
        "If no step can be taken, it stays where it is." * ("steps" in kind.settings),
    ]
    return " ".join(filter(None, sentences))


def _task(rules: Rules, words: Mapping[str, str]) -> str:
    sections = []
    for kind in rules.classes:
        steps = "".join(
            f"| {down} | {right} | {step_in_words((down, right)) or 'nowhere'} |\n"
            for down, right in kind.steps
        )
        table = steps and f"\n| rows down | columns right | that is |\n| --- | --- | --- |\n{steps}"
        sections.append(f"### `{words[kind.name]}`\n\n{textwrap.fill(_rule(kind), 100)}\n{table}")
    tokens = (
        f"| {_code(symbol)} | `{words[rules.kinds[symbol].name]}` | {row} | {column} |"
        for symbol, (row, column) in rules.squares.items()
    )
    board = (
        "".join(f"|{_at(rules, row, column)}" for column in range(rules.size)) + "|"
        for row in range(rules.size)
    )
    classes = [*COMMON_CLASSES, *(kind.name for kind in rules.classes)]
    # Only the usual demo's output can be checked.
    output = f"\nAlso hand in the demo's output, saved with `java {_DRIVER} > output.txt`.\n"
    own = {
        "size": rules.size,
        "max_moves": f"{_MAX_MOVES:,}",
        "moves": "\n".join(sections),
        "tokens": "\n".join(tokens),
        "board": "\n".join(board),
        "files": "\n".join(f"- `{words[name]}.java`" for name in classes),
        "output": output * (rules.key == USUAL.key),
    }
    return filled(__package__, "students/README.md", {**words, **own})


def _at(rules: Rules, row: int, column: int) -> str:
    return next((s for s, square in rules.squares.items() if square == (row, column)), "-")


def _code(symbol: str) -> str:
    return f"`` {symbol} ``" if "`" in symbol else f"`{symbol}`"
