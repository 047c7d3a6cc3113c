"""Grades one submission: checks the instructor's settings, loads the code, runs the judge."""

import contextlib
import numbers
import operator
import tempfile
import time
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path

from boardwright._paths import PathLike, checked_path
from boardwright.errors import BoardwrightError

from . import _chess, _funky, _knight
from ._files import UnreadableError, read_sources
from ._funky import transcript
from ._program import LoadError, Program, UnverifiableError
from ._report import Report
from ._rubric import Assignment, Finding, Settings, failed, passed, unverified
from ._selection import select, simplified

ASSIGNMENTS = {"knight": _knight.ASSIGNMENT, "funky": _funky.ASSIGNMENT, "chess": _chess.ASSIGNMENT}
DEFAULT_TIMEOUT = 5.0
MAX_SEEDS = 10_000
MAX_TIMEOUT = 86_400
MAX_POINTS = 1_000_000


def grade(
    assignment: str,
    path: PathLike,
    *,
    seeds: Iterable[int] | None = None,
    rules: str = "exam",
    names: Mapping[str, str] | None = None,
    points: Mapping[str, float] | None = None,
    timeout: float | None = None,
) -> Report:
    """Grade a Java or Python file, a folder or a zip, as "knight", "funky" or "chess".

    `seeds` replace the usual seeded games (the knight's ten driver cases always run). `rules` is
    "exam" or "standard", for chess. `names` maps our name of a class or method to the
    submission's, and `points` the name of a check to its points. `timeout` is the seconds that
    the submission may take to answer, 5 by default.

    The code runs in a limited child process, which is not a security sandbox.
    """
    chosen = find_assignment(assignment)
    settings = make_settings(chosen, seeds, rules, names, points, timeout)
    handed_in = existing(path)
    return grade_paths(chosen, handed_in.resolve().name, [handed_in], settings)


def check_transcript(path: PathLike) -> Report:
    """Judge the saved output of the funky demo: each move, the order of play and the winner."""
    if existing(path).is_dir():
        raise BoardwrightError(f"{str(path)!r} is a folder, and a transcript is a text file")
    return transcript.check(Path(path))


def grade_paths(
    assignment: Assignment, name: str, paths: Sequence[Path], settings: Settings
) -> Report:
    """Grade the files of one student."""
    began = time.monotonic()
    findings: dict[str, Finding] = {}
    try:
        with loaded(assignment, paths, settings) as program:
            findings["loads"] = passed("compiles" if program.is_java else "imports")
            for check, finding in assignment.judge(program, settings):
                findings[check] = finding
        rest = unverified("not reached, because of an earlier failure")
    except (UnreadableError, LoadError) as error:
        findings["loads"] = failed(str(error))
        rest = failed("not run, because the submission does not load")
    except UnverifiableError as error:
        rest = unverified(str(error))
    findings = dict.fromkeys(assignment.rubric.points, rest) | findings
    return assignment.rubric.report(name, findings, settings.points, time.monotonic() - began)


@contextlib.contextmanager
def loaded(assignment: Assignment, paths: Sequence[Path], settings: Settings) -> Iterator[Program]:
    """The submission, running in a scratch folder of its own."""
    files = read_sources(paths)
    classes = [settings.names[name] for name in assignment.classes]
    attempts = select(files, classes, settings.names[assignment.methods[0]])
    if not files:
        raise UnreadableError("no Java or Python source file was handed in")
    if not attempts:
        raise UnverifiableError(f"none of its {len(files)} source files has a class {classes[0]}")
    with tempfile.TemporaryDirectory(prefix="boardwright-", ignore_cleanup_errors=True) as scratch:
        errors = []
        for number, chosen in enumerate(attempts):
            folder = Path(scratch, str(number)).resolve()
            try:
                program = Program(files, chosen, folder, settings.timeout, settings.cancelled)
                break
            except LoadError as error:
                errors.append(error)
        else:
            raise errors[0]
        with contextlib.closing(program):
            yield program


def existing(path: PathLike) -> Path:
    """The path, which must be there."""
    found = checked_path("path", path)
    if not found.exists():
        raise BoardwrightError(f"there is no file or folder {str(path)!r}")
    return found


def find_assignment(name: str) -> Assignment:
    """The assignment of that name."""
    return ASSIGNMENTS[_one_of("assignment", name, list(ASSIGNMENTS))]


def make_settings(
    assignment: Assignment,
    seeds: Iterable[int] | None = None,
    rules: str = "exam",
    names: Mapping[str, str] | None = None,
    points: Mapping[str, float] | None = None,
    timeout: float | None = None,
) -> Settings:
    """Check the instructor's choices, and fill in the rest."""
    all_names = {name: name for name in (*assignment.classes, *assignment.methods)}
    spellings = {simplified(name): name for name in all_names}
    for ours, theirs in _items("names", names):
        if not isinstance(theirs, str):
            raise TypeError(f"names[{ours!r}] must be a str, not {type(theirs).__name__}")
        ours = spellings.get(simplified(str(ours)), ours)
        all_names[_one_of("a key of names", ours, list(all_names))] = theirs
    checks = list(assignment.rubric.points)
    all_points = {
        _one_of("a key of points", check, checks): _amount(f"points[{check!r}]", value, MAX_POINTS)
        for check, value in _items("points", points)
    }
    seconds = DEFAULT_TIMEOUT if timeout is None else _amount("timeout", timeout, MAX_TIMEOUT)
    if seconds == 0:
        raise BoardwrightError("timeout must be more than 0 seconds, not 0")
    rules = _one_of("rules", rules, ["exam", "standard"])
    return Settings(None if seeds is None else _seeds(seeds), rules, all_names, all_points, seconds)


def _items(what: str, mapping: Mapping[str, object] | None) -> Iterable[tuple[str, object]]:
    if mapping is not None and not isinstance(mapping, Mapping):
        raise TypeError(f"{what} must be a mapping, not {type(mapping).__name__}")
    return (mapping or {}).items()


def _one_of(what: str, given: object, allowed: list[str]) -> str:
    if not isinstance(given, str):
        raise TypeError(f"{what} must be a str, not {type(given).__name__}")
    if given not in allowed:
        raise BoardwrightError(f"{what} must be one of {', '.join(allowed)}, not {given!r}")
    return given


def _amount(what: str, given: object, most: int) -> float:
    if isinstance(given, bool) or not isinstance(given, numbers.Real):
        raise TypeError(f"{what} must be a number, not {type(given).__name__}")
    if given < 0 or not given <= most:
        raise BoardwrightError(f"{what} must be at most {most} and not negative, not {given}")
    return int(given) if isinstance(given, numbers.Integral) else float(given)


def _seeds(given: Iterable[int]) -> list[int]:
    if not isinstance(given, Iterable):
        raise TypeError(f"seeds must be a collection of integers, not {type(given).__name__}")
    seeds: list[int] = []
    for seed in map(operator.index, given):
        if not -(2**63) <= seed < 2**63:
            raise BoardwrightError(f"a seed must fit Java's long (64 bits), and {seed} does not")
        if len(seeds) == MAX_SEEDS:
            raise BoardwrightError(f"at most {MAX_SEEDS} seeds can be given")
        seeds.append(seed)
    return seeds
