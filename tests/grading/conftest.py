import subprocess
from pathlib import Path

import pytest

from boardwright.grading import grade
from boardwright.grading._chess import lines
from boardwright.grading._funky import plans
from support.submissions import hand_in


@pytest.fixture
def graded(request, tmp_path):
    """A function that grades an edited sample, and asks for a JDK only for Java."""

    def grade_sample(sample, edits=None, **options):
        if sample.endswith(".java"):
            request.getfixturevalue("jdk")
        return grade(Path(sample).parent.name, hand_in(tmp_path, sample, edits), **options)

    return grade_sample


@pytest.fixture
def fewer_funky_games(monkeypatch):
    """Shortens the whole games. The drills still count every kind of move."""
    monkeypatch.setattr(plans, "_SMALL_MOVES", 100)
    monkeypatch.setattr(plans, "_MOVES_A_SQUARE", 10)
    monkeypatch.setattr(plans, "_WINS", 3)


@pytest.fixture
def only_chess_lines(monkeypatch):
    """A function that leaves the grader the usual mates, and the prepared lines of these names."""
    prepared = lines._PREPARED

    def keep(*names):
        kept = ("the opening position", "fool's mate", "mate by a guarded queen", *names)
        monkeypatch.setattr(lines, "_PREPARED", {name: prepared[name] for name in kept})

    return keep


@pytest.fixture
def fewer_chess_lines(only_chess_lines):
    """For tests of how a board is called, which need only one line for each kind of move."""
    only_chess_lines(
        "after en passant",
        "after castling short",
        "promotion",
        "a promoted N",
        "a check that the king must take",
        "stalemate",
    )


@pytest.fixture
def run_java(jdk, tmp_path_factory):
    """A function that compiles a folder with nothing of ours, and gives what a class prints."""

    def output(folder, main):
        classes, sources = tmp_path_factory.mktemp("classes"), sorted(Path(folder).glob("*.java"))
        quick = ["-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"]
        javac = ["javac", *(f"-J{flag}" for flag in quick), "-proc:none"]
        subprocess.run([*javac, "-d", classes, *sources], check=True, timeout=120)
        command = [jdk, *quick, "-cp", classes, main]
        return subprocess.check_output(command, timeout=120, encoding="utf-8")

    return output


@pytest.fixture
def newest_jdk(newest_jdk_home, monkeypatch):
    """Makes the grader use the second JDK."""
    monkeypatch.setenv("JAVA_HOME", str(newest_jdk_home))
    return newest_jdk_home


@pytest.fixture(params=["usual JDK", "newest JDK"])
def each_jdk(request, jdk, monkeypatch):
    """The home of the JDK that the grader is using."""
    if request.param == "newest JDK":
        return request.getfixturevalue("newest_jdk")
    monkeypatch.delenv("JAVA_HOME", raising=False)
    return Path(jdk).resolve().parent.parent
