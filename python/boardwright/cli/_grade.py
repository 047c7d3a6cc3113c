"""`boardwright grade`: one submission, or a class."""

import argparse
import sys
import warnings

from boardwright.cli._grading_options import add_assignment, add_options, options_of, path
from boardwright.cli._types import Commands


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
    # Warnings come last, so that a long class does not push them off the screen.
    try:
        with warnings.catch_warnings(record=True) as caught:
            status = _grade(arguments)
            sys.stdout.flush()
    finally:
        for each in caught:
            warnings.showwarning(each.message, each.category, each.filename, each.lineno)
    return status


def _grade(arguments: argparse.Namespace) -> int:
    from boardwright.grading._classroom.gradebook import in_full
    from boardwright.grading._classroom.paths import grade_paths
    from boardwright.grading._gradescope import results, ungraded_results, write_results

    try:
        grades, trouble = grade_paths(
            arguments.assignment,
            arguments.paths,
            options_of(arguments),
            out=arguments.out,
            as_class=arguments.whole_class,
            as_upload=bool(arguments.results),
            jobs=arguments.jobs,
        )
    except Exception as error:
        if arguments.results:  # Without the file, Gradescope gives 0 and says nothing.
            write_results(ungraded_results(error), arguments.results)
        raise
    first, *others = grades._rows.values()
    if arguments.results:
        write_results(results(first.report, first.override, held=first.is_held), arguments.results)
    if trouble and not others:
        raise trouble
    print(grades if others or grades.left_out else in_full(first))
    checks = (check for report in grades.values() for check in report.checks)
    return 0 if not trouble and all(check.status == "passed" for check in checks) else 1
