"""Says which of a student's copies is graded."""

from collections.abc import Sequence

from ._files import Files
from ._lists import listed
from ._selection import Source, simplified, sources_of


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


def differing_copies(files: Files) -> dict[str, list[str]]:
    """By its simplified name, the files of each class that is there in more than one form."""
    holders: dict[str, list[Source]] = {}
    for source in [*sources_of(files), *(Source(*each) for each in files.replaced)]:
        for name in map(simplified, source.classes):
            holders.setdefault(name, []).append(source)
    differing = {}
    for name, copies in holders.items():
        if len({tuple(filter(None, map(str.rstrip, c.text.split("\n")))) for c in copies}) > 1:
            paths = dict.fromkeys(copy.path for copy in copies)
            differing[name] = [str(sent) for path in paths for sent in files.sent_as[path]]
    return differing
