"""The command `boardwright`."""

import argparse
import io
import os
import sys
import warnings
from collections.abc import Sequence

from boardwright._native import __version__
from boardwright.cli import _autograder, _chess, _demo, _funky, _grade, _handout, _knight, _simulate
from boardwright.errors import BoardwrightError

__all__ = ["main"]

# Each is a module with `add_parser` and `run`.
_COMMANDS = (_demo, _knight, _funky, _chess, _simulate, _grade, _autograder, _handout)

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

    def tell(message: object, *_: object, **__: object) -> None:
        print(f"boardwright {arguments.command}: {message}", file=sys.stderr)

    try:
        with warnings.catch_warnings():
            warnings.showwarning = tell
            status: int = arguments.run(arguments)
        print(end="", flush=True)  # Standard output may be closed, and so None.
    except KeyboardInterrupt:
        return _INTERRUPTED
    except BrokenPipeError:
        # Python flushes once more at exit, which would fail again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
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
