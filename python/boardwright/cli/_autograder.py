"""`boardwright autograder`: the zip for Gradescope."""

import argparse

from boardwright.cli._grading_options import add_assignment, add_options, options_of, path
from boardwright.cli._types import Commands


def add_parser(commands: Commands) -> None:
    parser = commands.add_parser(
        "autograder",
        help="make an autograder for Gradescope",
        description="Make the zip from which Gradescope builds an autograder.",
    )
    add_assignment(parser)
    add = parser.add_argument
    add("--package", type=path, required=True, metavar="PATH", help="boardwright's wheel or source")
    add("--out", type=path, required=True, metavar="FILE", help="the zip to write")
    add_options(parser)
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> int:
    from boardwright.grading._autograder import make
    from boardwright.grading._options import existing

    package = existing(arguments.package)
    for name in make(arguments.assignment, options_of(arguments), package, arguments.out):
        print(f"Packed {name}")
    print(f"Wrote {arguments.out}. Upload it to Gradescope under Configure Autograder.")
    return 0
