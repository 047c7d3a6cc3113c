"""Says which of a student's copies is graded."""

from collections.abc import Iterable, Sequence

from ._files import Files
from ._selection import Source, simplified, sources_of

_MOST_NAMED = 3


def which_copy(files: Files, sources: Sequence[Source], main_file: Source, main_class: str) -> str:
    """Says which file was graded, if there was a choice."""
    *spare, graded = files.sent_as[main_file.path]
    for source in sources:
        if source.path != main_file.path and source.declares(main_class):
            spare += files.sent_as[source.path]
    if not spare:
        return ""
    others = listed(str(name) if name != graded else f"an earlier {name}" for name in spare)
    return f"There are {len(spare) + 1} copies. {graded} was graded, and not {others}."


def differing_copies(files: Files, main_class: str | None) -> list[str]:
    """The files that have the main class, unless they are all alike. None stands for any class."""
    holders: dict[str, list[Source]] = {}
    for source in [*sources_of(files), *(Source(*each) for each in files.replaced)]:
        for name in map(simplified, source.classes):
            if main_class is None or name == simplified(main_class):
                holders.setdefault(name, []).append(source)
    for copies in holders.values():
        if len({tuple(filter(None, map(str.rstrip, c.text.split("\n")))) for c in copies}) > 1:
            paths = dict.fromkeys(copy.path for copy in copies)
            return [str(name) for path in paths for name in files.sent_as[path]]
    return []


def listed(names: Iterable[str]) -> str:
    """Some names in a sentence, with a count in place of many."""
    *first, last = names
    if len(first) > _MOST_NAMED:
        first, last = first[:_MOST_NAMED], f"{len(first) + 1 - _MOST_NAMED} more"
    return f"{', '.join(first)} and {last}" if first else last
