"""`boardwright grade`: one submission, or a class."""

import argparse
import contextlib
from typing import TYPE_CHECKING

from boardwright.cli._grading_options import add_assignment, add_options, options_of, path
from boardwright.cli._types import Commands
from boardwright.errors import BoardwrightError

if TYPE_CHECKING:
    from boardwright.grading import Gradebook


def add_parser(commands: Commands) -> None:
    parser = commands.add_parser(
        "grade",
        help="grade one submission or a class",
        description="Grade Java or Python submissions. Their code is run: this is no sandbox.",
    )
    add_assignment(parser, "transcript")
    add = parser.add_argument
    add("paths", nargs="+", type=path, metavar="PATH", help="a class, or each student's work")
    add("--class", dest="whole_class", action="store_true", help="PATH holds many students' work")
    add("--out", type=path, metavar="FOLDER", help="keep the gradebook and feedback there")
    add("--results", type=path, metavar="FILE", help="write one student's Gradescope results.json")
    add_options(parser)
    add("--jobs", type=int, metavar="N", help="students at once (default: one for each core)")
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> int:
    from boardwright.grading._gradescope import results, ungraded_results, write_results

    try:
        grades, trouble = _graded(arguments)
    except Exception as error:
        if arguments.results:  # Without the file, Gradescope gives 0 and says nothing.
            write_results(ungraded_results(error), arguments.results)
        raise
    first, *others = grades._rows.values()
    if arguments.results:
        write_results(results(first.report, first.override), arguments.results)
    if trouble and not others:
        raise trouble
    print(grades if others or grades.left_out else first.report)
    checks = (check for report in grades.values() for check in report.checks)
    return 0 if not trouble and all(check.status == "passed" for check in checks) else 1


def _graded(arguments: argparse.Namespace) -> tuple["Gradebook", Exception | None]:
    """The grades, saved if there is a folder for them, and any trouble with this machine."""
    from boardwright.grading import Gradebook, check_transcript
    from boardwright.grading._class_signs import has_twins, refuse_a_class, sign_of_a_class
    from boardwright.grading._classroom import layouts
    from boardwright.grading._classroom.marking import Marking
    from boardwright.grading._grade import grader_for
    from boardwright.grading._options import existing

    paths, out = [existing(each) for each in arguments.paths], arguments.out
    if arguments.assignment == "transcript":
        _check_count(arguments, len(paths))
        grades = Gradebook({str(each): check_transcript(each) for each in paths})
        if out:
            grades.write(out)
        return grades, None
    grader = grader_for(arguments.assignment, options_of(arguments))
    # A harness has to be run to learn its main class.
    is_needed = out or arguments.whole_class or any(map(has_twins, paths))
    main_class = grader.main_class if is_needed else None
    upload = bool(arguments.results)
    whole_class = len(paths) == 1 and bool(
        arguments.whole_class or (not upload and sign_of_a_class(paths[0], main_class))
    )
    for each in [] if whole_class else paths:
        refuse_a_class(each, main_class, upload=upload or len(paths) > 1)
    with (
        layouts.opened(paths[0], main_class, out)
        if whole_class
        else contextlib.nullcontext(layouts.named(paths, main_class))
    ) as download:
        _check_count(arguments, len(download.students))
        marking = Marking(grader, download, out, whole_class=whole_class)
        return marking.run(arguments.jobs, None), next(iter(marking.troubles), None)


def _check_count(arguments: argparse.Namespace, students: int) -> None:
    if arguments.results and students > 1:
        raise BoardwrightError("--results is for one student; --out writes one for each")
