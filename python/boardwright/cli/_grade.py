"""`boardwright grade`: one submission, or a class."""

import argparse
from pathlib import Path

from boardwright.cli._types import Commands
from boardwright.errors import BoardwrightError

_MAPPINGS = {"names", "points", "visibility"}


class _Assignments(list[str]):
    """The names, as argparse's choices. It also holds the path of any pytest file."""

    HELP = "knight, funky, chess, transcript, or a pytest file"

    def __init__(self) -> None:
        super().__init__(["knight", "funky", "chess", "transcript"])

    def __contains__(self, name: object) -> bool:
        return super().__contains__(name) or str(name).endswith(".py")


def add_parser(commands: Commands) -> None:
    parser = commands.add_parser(
        "grade",
        help="grade one submission or a class",
        description="Grade Java or Python submissions. Their code is run: this is no sandbox.",
    )
    add = parser.add_argument
    add("assignment", choices=_Assignments(), metavar="ASSIGNMENT", help=_Assignments.HELP)
    add(
        "paths", nargs="+", type=Path, metavar="PATH", help="a file, folder or zip for each student"
    )
    add("--class", dest="whole_class", action="store_true", help="PATH holds many students' work")
    add("--out", type=Path, metavar="FOLDER", help="write the gradebook and feedback there")
    add("--results", type=Path, metavar="FILE", help="write one student's Gradescope results.json")
    add("--seeds", type=int, nargs="+", metavar="N", help="seeds of the games to play")
    add("--rules", choices=["exam", "standard"], default="exam", help="for chess (default: exam)")
    add(
        "--name",
        dest="names",
        type=_pair,
        action="append",
        metavar="OURS=THEIRS",
        help="a class's or method's",
    )
    add("--points", type=_points, action="append", metavar="CHECK=N", help="what a check is worth")
    add("--timeout", type=float, metavar="SECONDS", help="for each answer (default: 5)")
    add(
        "--given",
        type=Path,
        action="append",
        metavar="PATH",
        help="a file that the course supplies",
    )
    add("--adapter", type=Path, metavar="FILE", help="for chess: says how to drive the submission")
    add("--without", action="append", metavar="RULE", help="castling, 'en passant' or promotion")
    add("--hints", action="store_true", help="let feedback give away the right move")
    add("--visibility", type=_pair, action="append", metavar="CHECK=WHEN", help="as on Gradescope")
    add("--jobs", type=int, metavar="N", help="students at once (default: one for each core)")
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> int:
    from boardwright.grading import Gradebook, _classroom, check_transcript
    from boardwright.grading._errors import GraderError
    from boardwright.grading._grade import grader_for
    from boardwright.grading._gradescope import write_results
    from boardwright.grading._options import existing, options_among

    paths = [existing(path) for path in arguments.paths]
    trouble = None
    if arguments.assignment == "transcript":
        grades = Gradebook({str(path): check_transcript(path) for path in paths})
    else:
        options = options_among(vars(arguments))
        options |= {name: dict(options[name]) for name in options.keys() & _MAPPINGS}
        grader = grader_for(arguments.assignment, options)
        if len(paths) == 1 and (
            arguments.whole_class
            or (not arguments.results and _classroom.holds_a_class(grader, paths[0]))
        ):
            students = _classroom.students_in(paths[0])
        else:
            students = _classroom.roster(paths)
        if len(students) == 1:
            [(name, files)] = students.items()
            try:
                grades = Gradebook({name: grader.grade(name, files)})
            except GraderError as error:  # Without a results file, Gradescope gives 0.
                grades, trouble = Gradebook({name: grader.ungraded(name, error)}), error
        else:
            grades = _classroom.grade_students(grader, students, arguments.jobs, None)

    first, *others = grades.values()
    if not trouble:
        print(grades if others else first)
    try:
        if arguments.out:
            grades.write(arguments.out)
        if arguments.results and others:
            raise BoardwrightError("--results is for one student; --out writes one for each")
        if arguments.results:
            write_results(first, arguments.results)
    except OSError as error:
        raise BoardwrightError(f"cannot write {error.filename}: {error.strerror}") from error
    if trouble:
        raise trouble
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
