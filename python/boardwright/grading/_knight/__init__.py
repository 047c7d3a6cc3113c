"""Grades the knight game by watching a submission play every line."""

from collections.abc import Sequence

from .._program import Program
from .._rubric import Assignment, Finding, Findings, Rubric, Settings, failed, passed
from . import structure
from .inquiry import Inquiry
from .runs import Run, Runner

USUAL_SEEDS = range(11, 31)


def judge(program: Program, settings: Settings) -> Findings:
    """Run the submission, find out how to read its game, and check it."""
    runner = Runner(program, settings.names)
    if runner.obstacle:
        yield "driver_cases", failed(runner.obstacle)
        return
    driver = runner.drive()
    others = runner.seeded(USUAL_SEEDS if settings.seeds is None else settings.seeds)
    yield from structure.judge(runner)
    inquiry = Inquiry(runner, driver + others)
    yield "driver_cases", _always_wins(driver, inquiry)
    yield "other_seeds", _always_wins(others, inquiry)
    yield "simulates", inquiry.simulates()
    yield "uses_generator", inquiry.uses_generator()
    lines = inquiry.every_line()
    selection = None if lines.status == "failed" else structure.selection_fault(runner)
    yield "every_line", selection or lines


def _always_wins(runs: Sequence[Run], inquiry: Inquiry) -> Finding:
    lost = [run for run in runs if not run.claims_a_win]
    if not lost:
        return passed(f"play() returns 1 for all {len(runs)} seeds")
    seeds = ", ".join(str(run.seed) for run in lost[1:20])
    also = f" It fails with these seeds too: {seeds}." if seeds else ""
    first = inquiry.evidence(lost[0])
    return first._replace(message=first.message + also)


ASSIGNMENT = Assignment(
    Rubric(
        "knight",
        {
            "loads": 5,
            "board_array": 5,
            "move_array": 5,
            "generator_kept": 5,
            "public_methods": 5,
            "driver_cases": 20,
            "other_seeds": 5,
            "simulates": 10,
            "uses_generator": 10,
            "every_line": 30,
        },
        essential="simulates",
    ),
    classes=("Game",),
    methods=("select_player_two_move", "play"),
    judge=judge,
)
