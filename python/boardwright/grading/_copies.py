"""Says which of a student's copies is graded."""

from collections.abc import Iterable, Sequence

from ._files import Files
from ._selection import Source

_MOST_NAMED = 3


def which_copy(files: Files, sources: Sequence[Source], leader: Source, main_class: str) -> str:
    """Says which file was graded, if there was a choice."""
    *spare, graded = files.sent_as[leader.path]
    for source in sources:
        if source.path != leader.path and source.declares(main_class):
            spare += files.sent_as[source.path]
    if not spare:
        return ""
    others = listed(str(name) if name != graded else f"an earlier {name}" for name in spare)
    return f"There are {len(spare) + 1} copies. {graded} was graded, and not {others}."


def listed(names: Iterable[str]) -> str:
    """Some names in a sentence, with a count in place of many."""
    *first, last = names
    if len(first) > _MOST_NAMED:
        first, last = first[:_MOST_NAMED], f"{len(first) + 1 - _MOST_NAMED} more"
    return f"{', '.join(first)} and {last}" if first else last
