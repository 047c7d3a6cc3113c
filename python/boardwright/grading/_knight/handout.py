"""The files to hand out: the task, starter code and driver, and a model answer."""

import re
import string
import textwrap
from collections.abc import Mapping
from importlib import resources

from boardwright._assignments import DRIVER_SEEDS
from boardwright.errors import BoardwrightError

from .._options import Options
from .._rubric import Item
from .._selection import simplified
from .referee import Referee
from .runs import USUAL_SEEDS
from .structure import SELECT, java_names
from .wording import direction

_MAX_SEEDS = 100
"""Of the instructor's, in the driver."""
_RESERVED = """abstract assert boolean break byte case catch char class const continue default do
    double else enum extends false final finally float for goto if implements import instanceof int
    interface long native new null package private protected public return short static strictfp
    super switch synchronized this throw throws transient true try void volatile while _ yield"""
# What the templates and Java itself have already.
_CLASSES = "Driver Random String System Object java permits record sealed var"
_METHODS = "clone finalize getClass hashCode notify notifyAll toString wait"
_HELPERS = "countLegalMoves isLegal makeMove playerOneMove playerTwoMove solve winningMove"


def files(referee: Referee, checks: Mapping[str, Item], options: Options) -> dict[str, str]:
    """The text of each file, by its path."""
    names = _checked(java_names(options.names))
    shown = options.visibility.get("other_seeds", "visible") == "visible"
    extra = list(options.seeds or ())[:_MAX_SEEDS] if shown else []
    seeds = list(dict.fromkeys([*DRIVER_SEEDS, *extra]))
    wins = referee.last_mover_wins
    common = {
        "Game": names["Game"],
        "select": names[SELECT],
        "play": names["play"],
        "rows": referee.rows,
        "columns": referee.columns,
        "letters": ", ".join(f"'{letter}'" for letter in referee.moves),
        "outcome": "wins" if wins else "loses",
    }
    java = common | {
        "downs": ", ".join(str(down) for down, _ in referee.moves.values()),
        "rights": ", ".join(str(right) for _, right in referee.moves.values()),
        "last_mover_wins": str(wins).lower(),
        "seeds": textwrap.indent(textwrap.fill(", ".join(f"{s}L" for s in seeds), 88), " " * 8),
    }
    driver = _java("Driver.java", java)
    task = common | _task(referee, checks, options) | {"seed_count": len(seeds)}
    return {
        "students/README.md": _filled("README.md", task),
        f"students/{names['Game']}.java": _java("Starter.java", java),
        "students/Driver.java": driver,
        f"solution/{names['Game']}.java": _java("Solution.java", java),
        "solution/Driver.java": driver,
    }


def _task(referee: Referee, checks: Mapping[str, Item], options: Options) -> dict[str, object]:
    moves = [f"| `'{letter}'` | {direction(step)} |" for letter, step in referee.moves.items()]
    points = {name: options.points.get(name, item.points) for name, item in checks.items()}
    if not (USUAL_SEEDS if options.seeds is None else options.seeds):
        del points["other_seeds"]
    return {
        "moves": "\n".join(moves),
        "corner": referee.corner,
        "ending": (
            f"That happens on the bottom right square, {referee.corner}, and nowhere else."
            if referee.ends == [referee.corner]
            else "That need not be on the bottom right square."
        ),
        "points": "\n".join(f"| {checks[name].title} | {n:g} |" for name, n in points.items()),
    }


def _checked(names: Mapping[str, str]) -> Mapping[str, str]:
    for ours, name in names.items():
        taken = _CLASSES if ours == "Game" else f"{_METHODS} {_HELPERS}"
        if not re.fullmatch(r"[^\W\d]\w*", name) or not name.isidentifier():
            raise BoardwrightError(f"names[{ours!r}] must be a Java name, not {name[:200]!r}")
        if name in f"{_RESERVED} {taken}".split() or (ours, name.lower()) == ("Game", "driver"):
            raise BoardwrightError(
                f"names[{ours!r}] cannot be {name!r}, which Java or the handout uses already"
            )
    if simplified(names[SELECT]) == simplified(names["play"]):
        raise BoardwrightError(f"the two methods cannot both be named {names['play']!r}")
    return names


def _filled(template: str, values: Mapping[str, object]) -> str:
    path = resources.files(__package__) / "templates" / f"{template}.txt"
    return string.Template(path.read_text("utf-8")).substitute(values)


def _java(template: str, values: Mapping[str, object]) -> str:
    """In ASCII, which javac reads alike whatever the machine's encoding."""
    return re.sub(
        r"[^\0-\x7f]",
        lambda match: "\\u" + match[0].encode("utf-16-be").hex(" ", 2).replace(" ", "\\u"),
        _filled(template, values),
    )
