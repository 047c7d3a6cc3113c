"""Says which of a student's copies is graded, and what could not be read."""

from collections.abc import Iterable, Sequence

from ._files import Files, UnreadableError, is_source
from ._selection import Source, simplified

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


def what_is_unread(files: Files) -> str:
    """Says why files were left out, if any were."""
    causes = listed(map(str, files.unread.values())) if files.unread else ""
    return causes and f"Not all that was handed in was read: {causes}."


def unread_work(
    files: Files, sources: Sequence[Source], main_file: Source, main_class: str | None
) -> UnreadableError | None:
    """Why a file was not read that may be needed, or may be a later copy than the one at hand."""
    is_doubtful = main_file.spare_words or (main_class and not main_file.declares(main_class))
    for name, error in files.unread.items():
        stem = name.name.partition(".")[0]
        is_copy = simplified(main_file.path.stem) in simplified(stem) or main_file.declares(stem)
        is_wanted = is_copy or any(source.uses_file(stem) for source in sources)
        if is_doubtful or (is_wanted and is_source(name.name)):
            return error
    return None


def listed(names: Iterable[str]) -> str:
    """Some names in a sentence, with a count in place of many."""
    *first, last = names
    if len(first) > _MOST_NAMED:
        first, last = first[:_MOST_NAMED], f"{len(first) + 1 - _MOST_NAMED} more"
    return f"{', '.join(first)} and {last}" if first else last
