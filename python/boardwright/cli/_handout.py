"""`boardwright handout`: the task, the starter code and a model answer."""

import argparse

from boardwright.cli._grading_options import add_assignment, add_options, options_of, path
from boardwright.cli._types import Commands


def add_parser(commands: Commands) -> None:
    parser = commands.add_parser(
        "handout",
        help="write an assignment's task, starter code and model answer",
        description="Write students/, with the task and Java starter code, and solution/, with a "
        "model answer. Give the options with which the work will be graded.",
    )
    add_assignment(parser)
    add = parser.add_argument
    add("--out", type=path, required=True, metavar="FOLDER", help="where to write them")
    add("--force", action="store_true", help="overwrite files that have other text")
    add_options(parser)
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> int:
    from boardwright.grading._grade import handout_for
    from boardwright.grading._handout import write_handout

    files = handout_for(arguments.assignment, options_of(arguments))
    for file in write_handout(files, arguments.out, force=arguments.force):
        print(f"Wrote {file}")
    print(f"Hand out {arguments.out / 'students'}, and keep {arguments.out / 'solution'} back.")
    return 0
