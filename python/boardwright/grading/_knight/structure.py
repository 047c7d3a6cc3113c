"""The parts that the assignment asks for by name: board, move array, generator and methods."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any

from .._classes import Member
from .._findings import Fault, Finding, Findings, failed, passed
from .._protocol import is_in_slot
from .._templates import java_names
from .faults import Faults
from .referee import Referee
from .runs import Runner

Field = dict[str, Any]
Flaw = Callable[[Field], str | None]
"""How a field falls short: "" if it is right, and None if it is not meant for this at all."""
SELECT = "select_player_two_move"


def judge(runner: Runner) -> Findings:
    """Look at a new game's fields, and at a played one's, since ``play`` may fill them in."""
    program, referee = runner.program, runner.referee
    *_, made, new = program.run(*runner.new_game(1), ("fields", "game"))
    checks: dict[str, tuple[Flaw, Faults]] = {
        "board_array": (partial(_board_flaw, referee), Faults.NO_BOARD_ARRAY),
        "move_array": (partial(_moves_flaw, referee), Faults.NO_MOVE_ARRAY),
        "generator_kept": (_generator_flaw, Faults.GENERATOR_NOT_KEPT),
    }
    if not made.error:
        fields = list(new.value or [])
        complete = all("" in map(flaw, fields) for flaw, _ in checks.values())
        if not complete and not runner.run(1).answer.fatal:
            fields += program.run(("fields", "game"))[0].value or []
        yield from ((name, _field(runner, fields, *check)) for name, check in checks.items())

    assert runner.play is not None
    selector = (java_names(runner.names) if program.is_java else runner.names)[SELECT]
    flaws = (
        [*_method_flaws(runner.select[0], "char")]
        if runner.select
        else [f"There is no method {selector}()"]
    )
    if flaws := [*flaws, *_method_flaws(runner.play, "int")]:
        fault = Fault(Faults.WRONG_DECLARATION, how=". ".join(flaws))
        yield "public_methods", failed(fault, weight="structure")
    else:
        yield (
            "public_methods",
            passed(f"{runner.select[0]} and {runner.play} are public.", "structure"),
        )


def _field(runner: Runner, fields: Sequence[Field], flaw: Flaw, kind: Faults) -> Finding:
    flaws = {field["name"]: how for field in fields if (how := flaw(field)) is not None}
    if right := next((field["name"] for field in fields if flaw(field) == ""), None):
        return passed(f"It is the field {right}.", "structure")
    owner, referee = runner.game.name, runner.referee
    size, letters = f"{referee.rows} by {referee.columns}", ", ".join(referee.moves)
    how = next((f", but {name} {how}" for name, how in flaws.items()), f", and {owner} has none")
    return failed(Fault(kind, how=how, size=size, letters=letters), weight="structure")


def _method_flaws(method: Member, returns: str) -> Iterator[str]:
    if method.access != "public":
        yield f"{method} is {method.access}, and should be public"
    if method.required:
        yield f"{method} should take no arguments"
    if method.returns not in (returns, ""):
        yield f"{method} returns {method.returns}, and should return {returns}"


def _board_flaw(referee: Referee, field: Field) -> str | None:
    kind, rows = field["type"], field["value"]
    nested = isinstance(rows, list) and bool(rows) and all(isinstance(row, list) for row in rows)
    if not (kind.endswith("[][]") or nested):
        return None
    if kind not in ("int[][]", ""):
        return f"has the type {kind}"
    if not nested:
        return "is never given its rows"
    height, width = len(rows), min(map(len, rows))
    shorter, longer = sorted((referee.rows, referee.columns))  # It may be indexed [x][y].
    if min(height, width) < shorter or max(height, width) < longer:
        return f"is {height} by {width}"
    return "" if all(type(cell) is int for row in rows for cell in row) else "holds more than ints"


def _moves_flaw(referee: Referee, field: Field) -> str | None:
    kind, letters = field["type"], field["value"]
    listed = list(map(str, letters)) if isinstance(letters, list | str) else []
    wanted = list(referee.moves)
    near = min(len(wanted), 2) <= len(listed) <= len(wanted) + 1
    if not ((near or kind == "char[]") and any(map(referee.letter, listed))):
        return None
    if kind not in ("char[]", ""):
        return f"has the type {kind}"
    return "" if listed == wanted else f"holds {', '.join(listed)}"


def _generator_flaw(field: Field) -> str | None:
    value = field["value"]
    if is_in_slot(value, "rng"):
        return ""
    if isinstance(value, dict) and "Random" in value["class"]:
        return "holds another one"
    return "is null" if field["type"] == "Random" else None
