"""Checks the instructor's choices, once, and makes `Options` of them."""

import operator
import os
import re
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path, PurePosixPath
from typing import Any, get_args

from boardwright._arguments import checked_flag
from boardwright._paths import PathLike, checked_path
from boardwright._playable import Playable
from boardwright.errors import BoardwrightError

from ._arguments import MAX_GIVEN, amount, items, one_of, paths_in, several
from ._files import SOURCE_SUFFIXES, UnreadableError, files_in, read_sources
from ._options import Given, Options, Visibility, existing
from ._rubric import Assignment
from ._selection import Source, simplified

DEFAULT_TIMEOUT = 5.0
MAX_SEEDS = 10_000
MAX_TIMEOUT = 86_400


def check_options(
    assignment: Assignment,
    *,
    seeds: Iterable[int] | None = None,
    rules: str = "exam",
    names: Mapping[str, str] | None = None,
    points: Mapping[str, float] | None = None,
    timeout: float | None = None,
    given: PathLike | Iterable[PathLike] | None = None,
    adapter: PathLike | None = None,
    without: str | Iterable[str] | None = None,
    hints: bool = False,
    setup: Playable | PathLike | None = None,
    visibility: Mapping[str, str] | None = None,
    **unknown: object,
) -> Options:
    """Check the instructor's choices, and fill in the rest. `find_assignment` has taken `setup`."""
    if unknown:
        known = ", ".join(check_options.__kwdefaults__ or ())
        raise TypeError(f"there is no option {min(unknown)!r}; the options are {known}")
    seconds = DEFAULT_TIMEOUT if timeout is None else amount("timeout", timeout, MAX_TIMEOUT)
    if seconds == 0:
        raise BoardwrightError("timeout must be more than 0 seconds, not 0")
    checks = list(assignment.checks)
    supplied = _given(paths_in("given", given))
    driver = None if adapter is None else _adapter(assignment, adapter)
    if driver and adapter:
        supplied = supplied._replace(
            sources=[*supplied.sources, driver], files=[*supplied.files, _absolute(adapter)]
        )
    spellings = _names(assignment, names)
    options = Options(
        seeds=None if seeds is None else checked_seeds(seeds),
        rules=one_of("rules", rules, ["exam", "standard"]),
        names=spellings,
        setup=assignment.fingerprint,
        main_class=next((spellings[name] for name in assignment.classes), None),
        points={
            one_of("a key of points", check, checks): amount(f"points[{check!r}]", value)
            for check, value in items("points", points)
        },
        timeout=seconds,
        given=supplied,
        adapter=driver,
        without=_without(assignment, without),
        hints=checked_flag("hints", hints),
        visibility={
            one_of("a key of visibility", check, checks): checked_visibility(value)
            for check, value in items("visibility", visibility)
        },
    )
    return assignment.complete(options) if assignment.complete else options


def options_among(arguments: Mapping[str, Any]) -> dict[str, Any]:
    """Those of a call's arguments that are options and differ from their defaults."""
    defaults = check_options.__kwdefaults__ or {}
    given = {name: arguments[name] for name in defaults if name in arguments}
    return {
        name: value
        for name, value in given.items()
        if not (type(value) is type(defaults[name]) and value == defaults[name])
    }


def portable_options(options: Mapping[str, Any], folder: Path | None = None) -> dict[str, Any]:
    """The options as lists and dicts, with paths from `folder`, for another process to check."""
    start = folder or Path.cwd()
    plain: dict[str, Callable[[Any], object]] = {
        "seeds": checked_seeds,
        "without": lambda rules: several("without", rules),
        "given": lambda paths: [start / path for path in paths_in("given", paths)],
        "adapter": lambda path: start / checked_path("adapter", path),
        "setup": lambda game: start / game if isinstance(game, str | os.PathLike) else game,
    }
    found = {name: value for name, value in options.items() if value is not None}
    for name in found.keys() & {"names", "points", "visibility"}:
        found[name] = dict(items(name, found[name]))
    return found | {name: plain[name](found[name]) for name in found.keys() & plain.keys()}


def checked_visibility(given: Any) -> Visibility:
    """One of Gradescope's four values."""
    one_of("visibility", given, get_args(Visibility))
    visibility: Visibility = given
    return visibility


def checked_seeds(given: Iterable[int]) -> list[int]:
    """Seeds that Java's generator takes."""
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


def _names(assignment: Assignment, names: Mapping[str, str] | None) -> dict[str, str]:
    known = [*assignment.classes, *assignment.methods]
    spellings = {simplified(name): name for name in known}
    found = {name: name for name in known}
    for ours, theirs in items("names", names):
        if not isinstance(theirs, str):
            raise TypeError(f"names[{ours!r}] must be a str, not {type(theirs).__name__}")
        ours = spellings.get(simplified(str(ours)), ours)
        found[one_of("a key of names", ours, known or [str(ours)])] = theirs
    return found


def _without(assignment: Assignment, given: str | Iterable[str] | None) -> frozenset[str]:
    rules = several("without", given)
    return frozenset(one_of("without", rule, assignment.optional_rules) for rule in rules)


def _adapter(assignment: Assignment, path: PathLike) -> Source:
    if assignment.adapted_checks is None:
        unless = "" if assignment.judge else ", unless its setup is a TurnGame"
        raise BoardwrightError(f"the assignment {assignment.name!r} takes no adapter{unless}")
    sources = [s for s in _given([checked_path("adapter", path)]).sources if "Adapter" in s.classes]
    if len(sources) != 1 or not sources[0].defines("make_move"):
        raise BoardwrightError(
            f"adapter must be a source file with a class Adapter that has makeMove or make_move, "
            f"and {str(path)!r} is not"
        )
    if re.search(r"return \.\.\.", sources[0].text):
        raise BoardwrightError(f"the adapter {str(path)!r} still has a ... to fill in")
    return sources[0]


def _given(paths: Iterable[Path]) -> Given:
    files: dict[str, Path] = {}
    for path in map(existing, paths):
        root = path if path.is_dir() else path.parent
        for file in files_in(path) if path.is_dir() else filter(Path.is_file, [path]):
            files[file.relative_to(root).as_posix()] = _absolute(file)
            if len(files) > MAX_GIVEN:
                raise BoardwrightError(f"given may have at most {MAX_GIVEN} files")
    code = {name: path for name, path in files.items() if path.suffix in SOURCE_SUFFIXES}
    try:
        sources = [
            Source(PurePosixPath(name), text, given=True)
            for name, path in code.items()
            for text in read_sources([path]).values()
        ]
    except UnreadableError as error:
        raise BoardwrightError(f"a given file cannot be used: {error}") from error
    jars = [path for path in files.values() if path.suffix == ".jar"]
    data = {name: path for name, path in files.items() if name not in code and path not in jars}
    return Given(sources, jars, data, list(files.values()))


def _absolute(path: PathLike) -> Path:
    return Path(os.path.abspath(path))  # noqa: PTH100  A link keeps its own name and place.
