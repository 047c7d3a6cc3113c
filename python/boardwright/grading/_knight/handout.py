"""The files to hand out: the task, starter code and driver, and a model answer."""

import textwrap
from collections.abc import Mapping

from boardwright._assignments import DRIVER_SEEDS

from .._options import Options
from .._rubric import Item
from .._templates import check_names, filled, java_names
from .referee import Referee
from .runs import USUAL_SEEDS
from .structure import SELECT
from .wording import direction

_MAX_SEEDS = 100
"""Of the instructor's, in the driver."""
# What the templates use for something else.
_TAKEN = "Random countLegalMoves isLegal makeMove playerOneMove playerTwoMove solve winningMove"


def files(referee: Referee, checks: Mapping[str, Item], options: Options) -> dict[str, str]:
    """The text of each file, by its path."""
    names = java_names(options.names)
    check_names(names.values(), "Driver", _TAKEN.split())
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
    driver = filled(__package__, "Driver.java", java)
    task = common | _task(referee, checks, options) | {"seed_count": len(seeds)}
    return {
        "students/README.md": filled(__package__, "README.md", task),
        f"students/{names['Game']}.java": filled(__package__, "Starter.java", java),
        "students/Driver.java": driver,
        f"solution/{names['Game']}.java": filled(__package__, "Solution.java", java),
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
