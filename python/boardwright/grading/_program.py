"""A submission, loaded in a child process, whose classes judges and instructors' tests can call."""

import itertools
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from . import _jdk
from ._classes import Class
from ._compilers import compile_with
from ._errors import GraderError, LoadError, UnverifiableError
from ._findings import Fault, General
from ._mishaps import Cause, Mishap, Place, Problem
from ._options import Options
from ._process import Child, ChildError
from ._protocol import RESTART, Answer, Command
from ._scratch import Scratch
from ._selection import simplified
from ._workspace import Project

LOAD_SECONDS = 60.0
TIMEOUTS_IN_ALL = 60
_PYTHON_PROBE = Path(__file__).with_name("_python_probe") / "start.py"
_BATCH = 400
_DONE = Answer()
# A submission may leave a thread behind in every game. Past this many, it gets a new process.
_MAX_THREADS = 40


class Program:
    """The running submission. A child that has to be ended is replaced when next needed."""

    def __init__(self, project: Project, scratch: Scratch, options: Options) -> None:
        self.project = project
        self.is_java = project.is_java
        self.classes: list[Class] = []
        """Those that have been loaded so far."""
        self.unwatched: list[Place] = []
        """The methods in which changes cannot be watched."""
        self.timeouts = 0
        """How many calls have ended with the process lost to the clock or to the system."""
        self._scratch = scratch
        self._options = options
        self._child: Child | None = None
        self._crowded = False
        self._batch = _BATCH
        self._loaded: list[int] = []
        self._seconds = 0.0
        self._paths = project.write(scratch.path)
        self._folder = project.working_folder(scratch.path)
        self._command = (
            _jdk.probe_command(scratch)
            if self.is_java
            else [sys.executable, "-B", "-P", str(_PYTHON_PROBE)]
        )

    def load(self, names: Sequence[str]) -> None:
        """Compile and load the files that declare these classes, or else the leading file."""
        sources = self.project.sources
        found = (self._file_of(name) for name in names)
        numbers = [number for number in found if number is not None]
        numbers = numbers or [
            n for n, s in enumerate(sources) if s.path == self.project.main_file.path
        ]
        if wanted := [n for n in dict.fromkeys(numbers) if n not in self._loaded]:
            unwatched = self._places(self._compile(wanted))
            self._load(wanted)
            self.unwatched += unwatched
            self._loaded += wanted

    def find(self, name: str) -> Class | None:
        """The class of that name, in any case. Its file is loaded if it has not been."""
        if not self._known(name) and self._file_of(name) is not None:
            self.load([name])
        return self._known(name)

    def run(self, *commands: Command) -> list[Answer]:
        """An answer for each command. From a fatal mishap on, they are all that mishap."""
        if self._crowded and commands[:1] == (RESTART,):
            self.close()
        answers: list[Answer] = []
        while (start := len(answers)) < len(commands):
            answers += self._run(commands[start : start + self._batch])
            if answers[-1].fatal:
                break
        return answers + answers[-1:] * (len(commands) - len(answers))

    def run_each(self, groups: Sequence[Sequence[Command]]) -> list[Answer]:
        """Run lists of commands. For each list: its first mishap, or else its last answer."""
        answers, chosen, end = self.run(*itertools.chain.from_iterable(groups)), [], 0
        for group in groups:
            start, end = end, end + len(group)
            while start < end - 1 and not answers[start].error:
                start += 1
            chosen.append(answers[start])
        return chosen

    def reset(self) -> None:
        """Start again as if just loaded, with a clean working folder and the whole time allowed."""
        self._seconds, self.timeouts = 0, 0
        self.project.working_folder(self._scratch.path)
        if self._child and self._run([("unload",)])[0].error is None and not self._crowded:
            self._load(self._loaded)
        else:
            self.close()

    def place(self, file: int, line: int) -> Place:
        """A line, as a probe numbers it."""
        source = self.project.sources[file]
        return Place(source.path, line, source.given)

    def close(self) -> None:
        """End the child."""
        if self._child:
            self._child.close()
        self._child, self._crowded = None, False

    def _known(self, name: str) -> Class | None:
        found = [kind for kind in self.classes if simplified(kind.name) == simplified(name)]
        return min(found, key=lambda kind: kind.name != name, default=None)

    def _file_of(self, name: str) -> int | None:
        sources = self.project.sources
        numbers = (number for number, source in enumerate(sources) if source.declares(name))
        return min(numbers, key=lambda number: name not in sources[number].classes, default=None)

    def _run(self, commands: Sequence[Command]) -> list[Answer]:
        allowed = self._options.timeout * TIMEOUTS_IN_ALL
        if self._seconds > allowed:
            raise UnverifiableError(Fault(General.TOO_SLOW, seconds=allowed))
        child = self._child or self._start()
        began = child.seconds
        answers = self._ask(child, commands, self._options.timeout)
        self._seconds += child.seconds - began
        if (error := answers[-1].error) and error.kind is Cause.MEMORY:
            self.close()  # Static fields may still hold it all.
        return answers

    def _ask(self, child: Child, commands: Sequence[Command], timeout: float) -> list[Answer]:
        try:
            reply = child.ask(commands, timeout)
        except ChildError as error:
            self.close()
            # A lost child does not say which command it was on, so from now on they go singly.
            # That outlasts `reset`, for the second try at a time-out to find the command.
            self._batch = 1
            self.timeouts += error.mishap.kind in (Cause.TIMEOUT, Cause.KILLED)
            return [Answer(error=error.mishap)]
        self._crowded = reply["threads"] > _MAX_THREADS
        return [self._answer(answer) if answer else _DONE for answer in reply["answers"]]

    def _answer(self, answer: dict[str, Any]) -> Answer:
        if "error" in answer:
            answer["error"] = self._mishap(**answer["error"])
        return Answer(**answer)

    def _start(self) -> Child:
        try:
            child = self._child = Child(
                self._command, self._scratch, self._folder, self._options.cancelled
            )
        except OSError as error:
            raise GraderError(f"{self._command[0]} cannot be run: {error.strerror}") from error
        [answer] = self._ask(child, [self._opening], LOAD_SECONDS)
        if answer.error:
            raise GraderError(f"{self._command[0]} did not start: it {answer.error}")
        if self._loaded:
            self._load(self._loaded)
        return child

    @property
    def _opening(self) -> Command:
        given = sum(source.given for source in self.project.sources)
        jars = list(map(str, self.project.given.jars))
        return "open", str(self._folder), self._paths, given, jars

    def _compile(self, numbers: Sequence[int]) -> Any:
        command = "compile", numbers
        if not self.is_java:
            return self._prepare(command, LOAD_SECONDS)
        java, cancelled = self._command[0], self._options.cancelled
        try:
            reply = compile_with(java, [self._opening, command], LOAD_SECONDS, cancelled)
        except OSError as error:
            raise GraderError(f"{java} cannot be run: {error.strerror}") from error
        except ChildError as error:
            return self._value(command, Answer(error=error.mishap))
        return self._value(command, self._answer(reply))

    def _load(self, numbers: Sequence[int]) -> None:
        described = self._prepare(("load", numbers), 2 * self._options.timeout)
        self.classes = [Class.from_json(json) for json in described]
        self._prepare(("mark", "loaded"), LOAD_SECONDS)

    def _prepare(self, command: Command, timeout: float) -> Any:
        [answer] = self._ask(self._child or self._start(), [command], timeout)
        return self._value(command, answer)

    def _value(self, command: Command, answer: Answer) -> Any:
        if not (mishap := answer.error):
            return answer.value
        if mishap.kind is Cause.COMPILE:
            raise self._blame(mishap)
        if command[0] != "load":  # Only loading runs the submission's code.
            raise GraderError(f"in the step {command[0]!r}, {self._command[0]} {mishap}")
        if mishap.is_the_students:
            raise LoadError(Fault(General.CRASH_WHILE_LOADING, mishap=mishap))
        raise UnverifiableError(Fault(General.CAUSE_UNKNOWN, mishap=mishap))

    def _blame(self, mishap: Mishap) -> Exception:
        """A compile error is the student's, unless what is missing here could explain it."""
        given = {name for s in self.project.sources if s.given for name in s.classes}
        for problem in mishap.problems:
            place, name = problem.place, problem.name
            if problem is mishap.problems[0] and not problem.lacks:
                break  # Nothing that is missing came before it.
            if problem.lacks == "version":
                return UnverifiableError(Fault(General.NEWER_JAVA, problem=problem))
            if problem.lacks == "import" and not name.startswith("java."):
                return UnverifiableError(Fault(General.MISSING_LIBRARY, name=name, place=place))
            if problem.owner in given or (given and problem.lacks == "name" and name.isupper()):
                name = f"{problem.owner}.{name}".removeprefix(".")
                return UnverifiableError(
                    Fault(General.MISSING_FROM_GIVEN, name=name, problem=problem)
                )
        if any(place and not place.given for place, *_ in mishap.problems):
            return LoadError(Fault(General.COMPILE_ERROR, mishap=mishap))
        return UnverifiableError(Fault(General.GIVEN_DOES_NOT_FIT, problem=mishap.problems[0]))

    def _mishap(
        self, kind: str, places: Sequence[Any] = (), problems: Sequence[Any] = (), **rest: Any
    ) -> Mishap:
        listed = tuple(
            Problem(**problem | {"place": next(iter(self._places([problem["place"]])), None)})
            for problem in problems
        )
        found = self._places(places) or [problem.place for problem in listed if problem.place]
        return Mishap(Cause(kind), places=tuple(dict.fromkeys(found)), problems=listed, **rest)

    def _places(self, places: Sequence[Sequence[int]]) -> list[Place]:
        return [self.place(file, line) for file, line in places if file >= 0]
