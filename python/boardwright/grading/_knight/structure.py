"""The parts that the assignment asks for by name: board, move array, generator and methods."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from .._classes import Member
from .._findings import Fault, Finding, Findings, failed, passed
from .._protocol import is_in_slot
from .faults import Faults
from .referee import CORNER, LETTERS
from .runs import Runner

Field = dict[str, Any]
Flaw = Callable[[Field], str | None]
"""How a field falls short: "" if it is right, and None if it is not meant for this at all."""


def judge(runner: Runner) -> Findings:
    """Look at a new game's fields, and at a played one's, since ``play`` may fill them in."""
    program = runner.program
    *_, made, new = program.run(*runner.new_game(1), ("fields", "game"))
    checks = {
        "board_array": (_board_flaw, Faults.NO_BOARD_ARRAY),
        "move_array": (_moves_flaw, Faults.NO_MOVE_ARRAY),
        "generator_kept": (_generator_flaw, Faults.GENERATOR_NOT_KEPT),
    }
    if not made.error:
        fields = list(new.value or [])
        complete = all("" in map(flaw, fields) for flaw, _ in checks.values())
        if not complete and not runner.run(1).answer.fatal:
            fields += program.run(("fields", "game"))[0].value or []
        yield from (
            (name, _field(runner.game.name, fields, *check)) for name, check in checks.items()
        )

    assert runner.play is not None
    selector = "selectPlayerTwoMove()" if program.is_java else "select_player_two_move()"
    flaws = (
        [*_method_flaws(runner.select[0], "char")]
        if runner.select
        else [f"There is no method {selector}"]
    )
    if flaws := [*flaws, *_method_flaws(runner.play, "int")]:
        fault = Fault(Faults.WRONG_DECLARATION, how=". ".join(flaws))
        yield "public_methods", failed(fault, weight="structure")
    else:
        yield (
            "public_methods",
            passed(f"{runner.select[0]} and {runner.play} are public.", "structure"),
        )


def _field(owner: str, fields: Sequence[Field], flaw: Flaw, kind: Faults) -> Finding:
    flaws = {field["name"]: how for field in fields if (how := flaw(field)) is not None}
    if right := next((field["name"] for field in fields if flaw(field) == ""), None):
        return passed(f"It is the field {right}.", "structure")
    how = next((f", but {name} {how}" for name, how in flaws.items()), f", and {owner} has none")
    return failed(Fault(kind, how=how), weight="structure")


def _method_flaws(method: Member, returns: str) -> Iterator[str]:
    if method.access != "public":
        yield f"{method} is {method.access}, and should be public"
    if method.required:
        yield f"{method} should take no arguments"
    if method.returns not in (returns, ""):
        yield f"{method} returns {method.returns}, and should return {returns}"


def _board_flaw(field: Field) -> str | None:
    kind, rows = field["type"], field["value"]
    nested = isinstance(rows, list) and bool(rows) and all(isinstance(row, list) for row in rows)
    if not (kind.endswith("[][]") or nested):
        return None
    if kind not in ("int[][]", ""):
        return f"has the type {kind}"
    if not nested:
        return "is never given its rows"
    height, width = len(rows), min(map(len, rows))
    if height <= CORNER[0] or width <= CORNER[1]:
        return f"is {height} by {width}"
    return "" if all(type(cell) is int for row in rows for cell in row) else "holds more than ints"


def _moves_flaw(field: Field) -> str | None:
    kind, letters = field["type"], field["value"]
    listed = list(map(str, letters)) if isinstance(letters, list | str) else []
    if not (1 < len(listed) <= 4 and set(map(str.lower, listed)) & set(LETTERS)):
        return None
    if kind not in ("char[]", ""):
        return f"has the type {kind}"
    return "" if tuple(listed) == LETTERS else f"holds {', '.join(listed)}"


def _generator_flaw(field: Field) -> str | None:
    value = field["value"]
    if is_in_slot(value, "rng"):
        return ""
    if isinstance(value, dict) and "Random" in value["class"]:
        return "holds another one"
    return "is null" if field["type"] == "Random" else None
