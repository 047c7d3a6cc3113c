"""Says which of a student's copies is graded."""

import builtins
from collections.abc import Iterable, Sequence
from pathlib import PurePosixPath

from ._files import Files
from ._lists import listed
from ._selection import Source, simplified, sources_of

# What any program has, and what only looks like a method's head, as in "else if (" or "in range(".
_COMMONPLACE = {"if", "init", "main", "tostring", *map(simplified, vars(builtins))}


def which_copy(files: Files, sources: Sequence[Source], main_file: Source, main_class: str) -> str:
    """Says which file was graded, if there was a choice."""
    *spare, graded = files.sent_as[main_file.path]
    for source in sources:
        if source.path != main_file.path and source.declares(main_class):
            spare += files.sent_as[source.path]
    told = []
    if spare:
        others = listed(str(name) if name != graded else f"an earlier {name}" for name in spare)
        told.append(f"There are {len(spare) + 1} copies. {graded} was graded, and not {others}.")
    if alike := _sent_as(files, _look_alikes(sources, main_file, main_class)):
        told.append(f"{graded} was graded as {main_class}.")
        told.append(f"Methods of the same names are in {listed(alike)}.")
    return " ".join(told)


def differing_copies(files: Files, main_class: str | None) -> list[str]:
    """The files of the main class, or without one of any class, if it is there in several forms."""
    sources = [*sources_of(files), *(Source(*each) for each in files.replaced)]
    if main_class:
        own = [source for source in sources if source.declares(main_class)]
        alike = [other for each in own for other in _look_alikes(sources, each, main_class)]
        groups = [own + alike]
    else:
        holders: dict[str, list[Source]] = {}
        for source in sources:
            for name in map(simplified, source.classes):
                holders.setdefault(name, []).append(source)
        groups = list(holders.values())
    for copies in groups:
        if len({tuple(filter(None, map(str.rstrip, c.text.split("\n")))) for c in copies}) > 1:
            return _sent_as(files, copies)
    return []


def _look_alikes(sources: Sequence[Source], main_file: Source, main_class: str) -> list[Source]:
    """The files that may have the work under another name, as beside untouched starter code."""
    methods = main_file.methods - _COMMONPLACE - set(map(simplified, main_file.classes))
    bases = {name for name in main_file.classes if simplified(name) != simplified(main_class)}

    def is_alike(source: Source) -> bool:
        is_part = any(bases.intersection(words) for words in source.classes.values())  # A token.
        if is_part or source.declares(main_class) or "test" in source.path.stem.lower():
            return False
        shared = source.methods & methods
        fills_in = (main_file.leaves_blank(m) and not source.leaves_blank(m) for m in shared)
        return len(shared) > max(len(methods) / 2, 1) or any(fills_in)

    alike = list(filter(is_alike, sources))
    used = _used_by(main_file, sources) if alike else set()
    return [source for source in alike if source.path not in used]


def _used_by(main_file: Source, sources: Sequence[Source]) -> set[PurePosixPath]:
    """The main file, those that it seems to need, those that they need, and so on."""
    used, waiting = {main_file.path}, [main_file]
    while waiting:
        user = waiting.pop()
        needed = [s for s in sources if s.path not in used and user.uses_file(s.path.stem)]
        used.update(source.path for source in needed)
        waiting += needed
    return used


def _sent_as(files: Files, sources: Iterable[Source]) -> list[str]:
    paths = dict.fromkeys(source.path for source in sources)
    return [str(sent) for path in paths for sent in files.sent_as[path]]
