"""One student's work under one assignment: its files, and the programs that are made of them."""

import contextlib
import functools
from collections.abc import Sequence
from pathlib import Path

from ._compilers import keep_compilers
from ._copies import which_copy
from ._errors import GraderError, LoadError, UnverifiableError
from ._files import Files, UnreadableError, read_sources
from ._findings import Fault, General
from ._options import Options
from ._program import Program
from ._rubric import Assignment
from ._scratch import Scratch
from ._selection import find_main_file, ranked, sources_of
from ._unread import unread_work, what_is_unread
from ._workspace import Project


class Session(contextlib.ExitStack):
    """Compiles once, however many judges and tests then call the submission. Close it after use."""

    def __init__(self, assignment: Assignment, paths: Sequence[Path], options: Options) -> None:
        super().__init__()
        self.assignment = assignment
        self.options = options
        self._paths = paths
        self._programs: dict[int, Program] = {}
        self._failures: dict[int, Exception] = {}

    @functools.cached_property
    def files(self) -> Files:
        """The source files that were handed in."""
        try:
            return read_sources(self._paths)
        except UnreadableError as error:
            raise LoadError(Fault(General.UNREADABLE_FILES, cause=error)) from error

    @functools.cached_property
    def projects(self) -> Sequence[Project]:
        """The ways to put the program together. There is nearly always just one."""
        assignment, options = self.assignment, self.options
        sources = sources_of(self.files)
        if not sources:
            cause = "it has no Java or Python source file"
            raise LoadError(Fault(General.UNREADABLE_FILES, cause=cause))
        if options.adapter:
            sources = [s for s in sources if s.path.suffix == options.adapter.path.suffix]
            if not sources:
                problem = f"{options.adapter.path.name} is in another language"
                raise UnverifiableError(Fault(General.GIVEN_DOES_NOT_FIT, problem=problem))
        main_file = None
        if options.main_class:
            method = next((options.names[name] for name in assignment.methods), "make_move")
            main_file = find_main_file(sources, options.main_class, method)
        project = Project.of(ranked(sources, main_file), options.given)
        if unread := self.files.unread:
            if options.main_class and not main_file:
                raise LoadError(Fault(General.UNREADABLE_FILES, cause=next(iter(unread.values()))))
            if error := unread_work(self.files, sources, project.main_file, options.main_class):
                raise UnverifiableError(Fault(General.WORK_NOT_READ, cause=error))
        return assignment.supply(project)

    @property
    def remark(self) -> str:
        """Says which copy is graded, if there are several, and what could not be read."""
        try:
            main_file = self.projects[0].main_file
        except (LoadError, UnverifiableError):
            return ""
        name = self.options.main_class or main_file.path.stem
        copies = which_copy(self.files, sources_of(self.files), main_file, name)
        return f"{copies} {what_is_unread(self.files)}".strip()

    def program(self, number: int = 0) -> Program:
        """One of the projects, running as if it had just been loaded."""
        if number in self._failures:
            raise self._failures[number]
        if number in self._programs:
            self._programs[number].reset()
            return self._programs[number]
        try:
            program = self._programs[number] = self._start(self.projects[number])
        except (LoadError, UnverifiableError) as error:
            self._failures[number] = error
            raise
        return program

    def _start(self, project: Project) -> Program:
        self.enter_context(keep_compilers())
        try:
            program = Program(project, self.enter_context(Scratch()), self.options)
        except OSError as error:
            raise GraderError(f"a scratch folder cannot be written: {error}") from error
        self.callback(self._programs.clear)
        self.callback(program.close)
        names = [self.options.names[name] for name in self.assignment.classes]
        if names := ["Adapter"] if self.options.adapter else names:
            try:
                program.load(names)
            except (LoadError, UnverifiableError):
                if not program.timeouts:
                    raise
                program.timeouts = 0  # The machine may only have been busy.
                program.load(names)
        return program
