"""A pytest file as an assignment. Each student gets a pytest of their own, in a child process."""

import functools
import hashlib
import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from boardwright._extras import require
from boardwright.errors import BoardwrightError

from ._errors import GraderError
from ._findings import Fault, General, unverified
from ._judging import check_of
from ._option_checks import portable_options
from ._report import Report
from ._rubric import Item
from ._scratch import Scratch
from ._transport import packed_setup

_POLL_SECONDS = 0.1
_TIDYING_SECONDS = 5
_OUTPUT_TOLD = 2_000


@dataclass(eq=False)
class Job:
    """What the plugin in the child is to do, and then what came of it."""

    harness: Path
    name: str
    paths: Sequence[Path]
    """Empty when the tests are only to be listed."""
    options: Mapping[str, Any]
    """These take the place of the marker's."""
    setup: bytes | None = None
    """One more of them, if it is a game. It stays packed, as its classes cannot be sent back."""
    handout: Mapping[str, str] | None = None
    """Empty to ask for it."""
    report: Report | None = None
    main_class: str | None = None
    files: Sequence[Path] = ()
    """The harness, and then the modules and the markers' files that it needs."""
    terms: Sequence[Mapping[str, str]] = ()
    """Those of each marker's options."""
    error: Exception | None = None

    def overrides(self) -> Mapping[str, Any]:
        """All the options."""
        return {**self.options, "setup": pickle.loads(self.setup)} if self.setup else self.options


class Harness:
    """Grades by running an instructor's test file."""

    def __init__(self, path: Path, options: Mapping[str, Any]) -> None:
        require("pytest", "grading with a harness")
        self._path = path.resolve()
        self._options = portable_options(options)
        is_game = not isinstance(self._options.get("setup"), Path | None)
        self._setup = packed_setup(self._options.pop("setup")) if is_game else None
        self.cancelled = threading.Event()

    @property
    def main_class(self) -> str | None:
        """The class by which a solution is recognised. Raises if the harness is broken."""
        return self._outline.main_class

    @property
    def own_files(self) -> Sequence[Path]:
        """The harness, and then the files that it needs whatever the options are."""
        return self._outline.files

    @property
    def terms(self) -> Mapping[str, str]:
        """What a grade depends on, but for the work: each option and the harness, as text."""
        tasks = self._outline.terms
        terms = {name: ascii([task[name] for task in tasks]) for task in tasks[:1] for name in task}
        for name in "points", "visibility":  # These are of the tests, and not of their markers.
            terms[name] = terms.get(name, "") + ascii(sorted(self._options.get(name, {}).items()))
        contents = [hashlib.sha256(path.read_bytes()).hexdigest() for path in self.own_files]
        return {**terms, "harness": ascii(contents)}

    def grade(self, name: str, paths: Sequence[Path]) -> Report:
        """Grade the files of one student."""
        job = self._run(name, [path.absolute() for path in paths])
        assert job.report is not None
        return job.report

    def ungraded(self, name: str, cause: object, kind: General = General.GRADER_TROUBLE) -> Report:
        """A report in which every test is unverified."""
        outline = self._outline.report
        assert outline is not None
        trouble = unverified(Fault(kind, cause=cause))
        checks = [
            check_of(c.name, Item(c.max_score, c._title), trouble)._with(visibility=c.visibility)
            for c in outline.checks
        ]
        return Report._of(outline.assignment, name, checks, 0)

    def handout(self) -> Mapping[str, str]:
        """The files to hand out for the assignment that its marker names."""
        return self._run("", [], handout={}).handout or {}

    @functools.cached_property
    def _outline(self) -> Job:
        return self._run("", [])

    def _run(self, name: str, paths: Sequence[Path], **asked: Any) -> Job:
        order = Job(self._path, name, paths, self._options, self._setup, **asked)
        with Scratch() as scratch:
            saved, log = scratch.path / "job", scratch.path / "log"
            saved.write_bytes(pickle.dumps(order))
            with log.open("wb") as output:
                status = self._pytest(saved, output, scratch)
            job: Job = pickle.loads(saved.read_bytes())
            told = log.read_text("utf-8", "replace").strip()[-_OUTPUT_TOLD:]
        if job.error:
            raise job.error
        if job.report is None:
            kind = GraderError if status < 0 else BoardwrightError
            raise kind(f"pytest could not run {self._path.name} (status {status}):\n{told}")
        return job

    def _pytest(self, job: Path, output: Any, scratch: Scratch) -> int:
        environment = {
            name: value for name, value in os.environ.items() if name != "PYTEST_ADDOPTS"
        }
        child = subprocess.Popen(
            [sys.executable, "-B", "-P", "-m", "pytest_boardwright._job", job],
            env=environment | {"TMPDIR": str(job.parent)},
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=output,
            start_new_session=True,
        )
        scratch.watch(child.pid)
        try:
            while not self.cancelled.is_set():
                try:
                    return child.wait(_POLL_SECONDS)
                except subprocess.TimeoutExpired:
                    continue
            raise KeyboardInterrupt
        finally:
            child.terminate()  # It ends the submission's process before it goes.
            try:
                child.wait(_TIDYING_SECONDS)
            except subprocess.TimeoutExpired:
                child.kill()
