"""The parts that the assignment asks for by name: board, move array, generator and methods."""

import random
from typing import Any

from boardwright._native import Game

from .._program import call, is_in_slot
from .._rubric import Finding, Findings, expect, failed
from .runs import Runner

SELECTIONS = 200


def judge(runner: Runner) -> Findings:
    """Look at a new game's fields, and at a played one's, since ``play`` may fill them in."""
    program = runner.program
    new = program.run(*runner.new_game(1), ("fields", "game"))[-1]
    fields = list(new.value or [])
    checks = {
        "board_array": (_is_board, "a field that is a 2-D int array of 8 by 8 squares or more"),
        "move_array": (_is_move_array, "a field that is the char array d, r, b, in that order"),
        "generator_kept": (_is_generator, "a field that keeps the generator it was given"),
    }
    complete = all(any(map(test, fields)) for test, _ in checks.values())
    if not complete and not new.error and not runner.run(1).answer.fatal:
        fields += program.run(("fields", "game"))[0].value or []
    for name, (test, what) in checks.items():
        yield name, expect(any(map(test, fields)), what)

    assert runner.play is not None
    methods = [(runner.play, "int"), *((method, "char") for method in runner.select[:1])]
    as_asked = len(methods) == 2 and all(
        method.access == "public" and not method.required and method.returns in (returns, "")
        for method, returns in methods
    )
    wanted = "char selectPlayerTwoMove() and int play()"
    if not program.is_java:
        wanted = "select_player_two_move() and play()"
    yield "public_methods", expect(as_asked, f"the public methods {wanted}")


def selection_fault(runner: Runner) -> Finding | None:
    """A failure if player 2's method never picks some move, whether or not ``play`` uses it."""
    if not runner.select or runner.select[0].required:
        return None
    picked = set()
    for seed in random.Random(0).sample(range(2**31), SELECTIONS):
        commands = *runner.new_game(seed), call(runner.select[0], "game"), ("draws", "rng")
        *_, answer, draws = runner.program.run(*commands)
        if str(answer.value).lower() not in Game.moves or not draws.value:
            return None  # It needs a game under way, or its own generator: other checks will tell.
        picked.add(answer.value.lower())
        if len(picked) == len(Game.moves):
            return None
    missing = " or ".join(repr(move) for move in Game.moves if move not in picked)
    return failed(
        f"Whatever the generator draws, {runner.select[0]} never gives player 2 {missing}."
    )


def _is_board(field: dict[str, Any]) -> bool:
    rows = field["value"]
    return (
        field["type"] in ("int[][]", "")
        and isinstance(rows, list)
        and len(rows) >= 8
        and all(isinstance(row, list) and len(row) >= 8 for row in rows)
        and all(type(cell) is int for row in rows for cell in row)
    )


def _is_move_array(field: dict[str, Any]) -> bool:
    letters = field["value"]
    return (
        field["type"] in ("char[]", "")
        and isinstance(letters, list | str)
        and tuple(letters) == Game.moves
    )


def _is_generator(field: dict[str, Any]) -> bool:
    return is_in_slot(field["value"], "rng")
