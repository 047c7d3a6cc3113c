"""One JVM compiles for many students, and none of them is the worse for it."""

import os
import signal

from boardwright.grading import Submission, _compilers
from support.children import linux_only, run_child
from support.submissions import folder


def answer(place, text):
    folder(place, {"Box.java": f"class Box {{ int answer = {text}; }}"})
    with Submission("boxes", place) as submission:
        try:
            return submission.new("Box").answer
        except AssertionError as error:
            return str(error)


def waiting():
    return [each.child._process.pid for idle in _compilers._idle.values() for each in idle]


def test_nothing_of_one_student_reaches_the_next(jdk, tmp_path):
    folder(tmp_path, {"ada/Helper.java": "class Helper { static final int N = 7; }"})
    assert answer(tmp_path / "ada", "Helper.N") == 7
    first = waiting()
    assert "cannot find symbol" in answer(tmp_path / "bea", "Helper.N")
    assert answer(tmp_path / "cy", "8") == 8
    assert first == waiting() != []


@linux_only
def test_a_compiler_that_has_died_is_replaced(jdk, tmp_path):
    answer(tmp_path / "ada", "1")
    for pid in waiting():
        os.kill(pid, signal.SIGKILL)
    assert answer(tmp_path / "bea", "2") == 2


@linux_only
def test_a_class_shares_a_compiler_and_leaves_nothing_behind(jdk, tmp_path):
    folder(tmp_path, {f"class/{name}/Game.java": f"class Game {{ {name} }}" for name in "ab"})
    (scratch := tmp_path / "scratch").mkdir()
    code = f"""
        import os, sys
        started = []
        sys.addaudithook(lambda event, told: event == "subprocess.Popen" and started.append(told))
        book = bw.grading.grade_class("knight", {str(tmp_path / "class")!r}, jobs=1)
        assert [report["loads"].kind for report in book.values()] == ["compile error"] * 2
        try:
            os.waitpid(-1, os.WNOHANG)
        except ChildProcessError:
            print(sum("boardwright.Probe" in told[1] for told in started))
    """
    assert run_child(code, env={"TMPDIR": str(scratch)}) == "1"
    assert not list(scratch.iterdir())
