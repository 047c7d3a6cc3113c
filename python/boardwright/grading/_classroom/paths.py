"""Grades the paths of the command, which may be one student's, several students' or a class."""

import contextlib
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from boardwright.errors import BoardwrightError

from .._class_signs import has_duplicate_classes, refuse_a_class, sign_of_a_class
from .._funky.transcript import check_transcript
from .._graders import grader_for
from .._options import existing
from . import layouts
from .gradebook import Gradebook
from .marking import Marking


def grade_paths(
    assignment: str,
    paths: Sequence[Path],
    options: Mapping[str, Any],
    *,
    out: Path | None,
    as_class: bool,
    as_upload: bool,
    jobs: int | None,
) -> tuple[Gradebook, Exception | None]:
    """The grades, saved if there is a folder for them, and any trouble with this machine.

    An upload is one student's, however many copies it has.
    """
    paths = [existing(each) for each in paths]
    if assignment == "transcript":
        _check_count(len(paths), as_upload)
        grades = Gradebook({str(each): check_transcript(each) for each in paths})
        if out:
            grades.write(out)
        return grades, None
    grader = grader_for(assignment, options)
    # A harness has to be run to learn its main class.
    is_needed = out or as_class or any(map(has_duplicate_classes, paths))
    main_class = grader.main_class if is_needed else None
    whole_class = len(paths) == 1 and bool(
        as_class or (not as_upload and sign_of_a_class(paths[0], main_class))
    )
    for each in [] if whole_class else paths:
        refuse_a_class(each, main_class, upload=as_upload or len(paths) > 1)
    with (
        layouts.opened(paths[0], main_class, out)
        if whole_class
        else contextlib.nullcontext(layouts.named(paths, main_class))
    ) as download:
        _check_count(len(download.students), as_upload)
        marking = Marking(grader, download, out, whole_class=whole_class)
        return marking.run(jobs, None), next(iter(marking.troubles), None)


def _check_count(students: int, as_upload: bool) -> None:
    if as_upload and students > 1:
        raise BoardwrightError("--results is for one student; --out writes one for each")
