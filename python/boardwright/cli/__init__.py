"""The command `boardwright`."""

import argparse
import sys
import warnings
from collections.abc import Sequence
from contextlib import suppress

from boardwright._native import __version__
from boardwright.cli import _autograder, _chess, _demo, _funky, _grade, _handout, _knight, _simulate
from boardwright.cli._streams import usable_streams
from boardwright.errors import BoardwrightError

__all__ = ["main"]

# Each is a module with `add_parser` and `run`.
_COMMANDS = (_demo, _knight, _funky, _chess, _simulate, _grade, _autograder, _handout)

# As a shell reports a program that a signal has ended.
_INTERRUPTED = 130
_BROKEN_PIPE = 141


def main(argv: Sequence[str] | None = None) -> int:
    """Run a command and return its exit status: 0 success, 1 a failed check, 2 a wrong call."""
    name = "boardwright"

    def tell(message: object, *_: object, **__: object) -> None:
        # Where errors cannot be written, the status still says that there was one.
        with suppress(OSError):
            print(f"{name}: {message}", file=sys.stderr, flush=True)

    with usable_streams():
        try:
            try:
                parser = _parser()
                arguments = parser.parse_args(argv)
                if arguments.command is None:
                    parser.print_help(sys.stderr)
                    return 2
                name += f" {arguments.command}"
                with warnings.catch_warnings():
                    warnings.showwarning = tell
                    status: int = arguments.run(arguments)
            finally:
                sys.stdout.flush()
        except KeyboardInterrupt:
            return _INTERRUPTED
        except BrokenPipeError:
            return _BROKEN_PIPE
        except (BoardwrightError, ModuleNotFoundError, OSError) as error:
            tell(error)
            return 2
    return status


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="boardwright", description="A knight race, a last-token-standing game and chess."
    )
    parser.add_argument("--version", action="version", version=f"boardwright {__version__}")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")
    for command in _COMMANDS:
        command.add_parser(commands)
    return parser
