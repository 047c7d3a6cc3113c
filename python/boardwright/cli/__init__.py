"""The command `boardwright`."""

import argparse
import io
import os
import sys
from collections.abc import Sequence

from boardwright._native import __version__
from boardwright.cli import _chess, _demo, _funky, _grade, _knight, _simulate
from boardwright.errors import BoardwrightError

__all__ = ["main"]

# Each is a module with `add_parser` and `run`.
_COMMANDS = (_demo, _knight, _funky, _chess, _simulate, _grade)

# As a shell reports a program that a signal has ended.
_INTERRUPTED = 130
_BROKEN_PIPE = 141


def main(argv: Sequence[str] | None = None) -> int:
    """Run a command and return its exit status: 0 success, 1 a failed check, 2 a wrong call."""
    parser = _parser()
    arguments = parser.parse_args(argv)
    if arguments.command is None:
        parser.print_help(sys.stderr)
        return 2
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A console that cannot show a character should not end the command.
        sys.stdout.reconfigure(errors="replace")
    try:
        status: int = arguments.run(arguments)
        sys.stdout.flush()
    except BoardwrightError as error:
        print(f"boardwright {arguments.command}: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return _INTERRUPTED
    except BrokenPipeError:
        # Python flushes once more at exit, which would fail again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return _BROKEN_PIPE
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
