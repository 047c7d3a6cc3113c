"""`boardwright grade`: one submission, or a class."""

import argparse
from pathlib import Path

from boardwright.cli._types import Commands
from boardwright.errors import BoardwrightError


def add_parser(commands: Commands) -> None:
    parser = commands.add_parser(
        "grade",
        help="grade one submission or a class",
        description="Grade Java or Python submissions. Their code is run: this is no sandbox.",
    )
    add = parser.add_argument
    add("assignment", choices=["knight", "funky", "chess", "transcript"])
    add(
        "paths", nargs="+", type=Path, metavar="PATH", help="a file, folder or zip for each student"
    )
    add("--class", dest="whole_class", action="store_true", help="PATH holds many students' work")
    add("--out", type=Path, metavar="FOLDER", help="write the gradebook and feedback there")
    add("--results", type=Path, metavar="FILE", help="write one student's Gradescope results.json")
    add("--seeds", type=int, nargs="+", metavar="N", help="seeds of the games to play")
    add("--rules", choices=["exam", "standard"], default="exam", help="for chess (default: exam)")
    add("--name", type=_pair, action="append", metavar="OURS=THEIRS", help="a class's or method's")
    add("--points", type=_points, action="append", metavar="CHECK=N", help="what a check is worth")
    add("--timeout", type=float, metavar="SECONDS", help="for each answer (default: 5)")
    add("--jobs", type=int, metavar="N", help="students at once (default: one for each core)")
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> int:
    from boardwright.grading import Gradebook, _classroom, _grade, check_transcript

    paths = [_grade.existing(path) for path in arguments.paths]
    if arguments.assignment == "transcript":
        grades = Gradebook({str(path): check_transcript(path) for path in paths})
    else:
        assignment = _grade.find_assignment(arguments.assignment)
        names, points = dict(arguments.name or ()), dict(arguments.points or ())
        settings = _grade.make_settings(
            assignment, arguments.seeds, arguments.rules, names, points, arguments.timeout
        )
        if len(paths) == 1 and (
            arguments.whole_class or _classroom.holds_a_class(assignment, paths[0], settings)
        ):
            students = _classroom.students_in(paths[0])
        else:
            students = _classroom.roster(paths)
        if len(students) == 1:
            [(name, files)] = students.items()
            grades = Gradebook({name: _grade.grade_paths(assignment, name, files, settings)})
        else:
            grades = _classroom.grade_students(assignment, students, settings, arguments.jobs, None)

    first, *others = grades.values()
    print(grades if others else first)
    try:
        if arguments.out:
            grades.write(arguments.out)
        if arguments.results and others:
            raise BoardwrightError("--results is for one student; --out writes one for each")
        if arguments.results:
            _classroom.write_results(first, arguments.results)
    except OSError as error:
        raise BoardwrightError(f"cannot write {error.filename}: {error.strerror}") from error
    checks = (check for report in grades.values() for check in report.checks)
    return 0 if all(check.status == "passed" for check in checks) else 1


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
