"""Says what could not be read of a student's files, and whether the work may be in it."""

from collections.abc import Sequence

from ._files import Files, UnreadableError, is_source
from ._lists import listed
from ._selection import Source, simplified


def what_is_unread(files: Files) -> str:
    """Says why files were left out, if any were."""
    causes = listed(map(str, files.unread.values())) if files.unread else ""
    return causes and f"Some of what was handed in was not graded, as {causes}."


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
