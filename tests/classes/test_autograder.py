"""The zip for Gradescope. tools/try_autograder.sh runs both its scripts in a bare system."""

import json
import shlex
import subprocess
import sys
import tomllib
import zipfile
from pathlib import Path

import pytest

from boardwright.cli import main
from support.submissions import folder, hand_in, zipped

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs bash")

WHEEL = "boardwright-0.2.0-cp311-cp311-manylinux_2_34_x86_64.whl"
GRADER = f"{shlex.quote(sys.executable)} -m boardwright"
PROJECT = Path(__file__).parent.parent.parent
HARNESS = """
from pathlib import Path
import pytest
from helper import WINNER

@pytest.mark.points(7)
@pytest.mark.assignment("knight", given="../data")
def test_wins(submission, seed):
    here, words = Path(__file__).parent, ["class", "長" * 90]
    assert (here / "./cases.txt").read_text() == (here / "more" / "1.txt").read_text()
    assert submission.new("Game", submission.generator(seed)).play() == WINNER
"""
COURSE = {
    "course/my tests/test_it.py": HARNESS,
    "course/my tests/conftest.py": "import pytest\n@pytest.fixture\ndef seed(): return 1",
    "course/my tests/helper.py": "WINNER = 1",
    "course/my tests/cases.txt": "1",
    "course/my tests/more/1.txt": "1",
    "course/my tests/class/marks.csv": "private",
    "course/data/board.txt": "",
}


@pytest.fixture(autouse=True)
def _here(tmp_path, monkeypatch):
    monkeypatch.chdir(folder(tmp_path, {WHEEL: zipped({"a": ""}), **COURSE}))


def made(*arguments, package=WHEEL):
    assert main(["autograder", *arguments, "--package", str(package), "--out", "a.zip"]) == 0
    return zipfile.ZipFile("a.zip")


def run(archive, grader=GRADER):
    """Run the script with this Python, and with its folders under the current one."""
    root = Path("autograder").absolute()
    archive.extractall(root / "source")
    Path("course").rename("gone")
    script = (
        archive.read("run_autograder").decode().replace("/autograder/venv/bin/boardwright", "@@")
    )
    script = script.replace("/autograder/", f"{root}/").replace("@@", grader)
    subprocess.run(["bash", "-c", script], check=True, capture_output=True)
    return json.loads((root / "results" / "results.json").read_text())


def test_the_scripts_are_executable_and_well_formed():
    with made("knight") as archive:
        assert set(archive.namelist()) == {"setup.sh", "run_autograder", f"package/{WHEEL}"}
        for name in "setup.sh", "run_autograder":
            assert archive.getinfo(name).external_attr >> 16 & 0o111 == 0o111
            subprocess.run(["bash", "-n"], input=archive.read(name), check=True)


def test_options_arrive_as_they_were_given():
    hand_in(Path("autograder/submission"), "knight/marker.py")
    Path(odd := "it's $(touch ran) `x`.txt").write_text("")
    options = ["--points", "loads=15", "--visibility", "loads=hidden", "--given", odd, "--hints"]
    with made("knight", "--seeds", "-1", "2", "--name", "Game=Game", *options) as archive:
        results = run(archive)
    assert (results["score"], results["tests"][0]["visibility"]) == (110, "hidden")
    assert not list(Path().rglob("ran"))


def test_a_harness_brings_what_it_needs_and_no_more():
    hand_in(Path("autograder/submission"), "knight/marker.py")
    with made("course/my tests/test_it.py") as archive:
        assert not [name for name in archive.namelist() if "marks" in name]
        assert run(archive)["score"] == 7


def test_a_harness_with_a_path_of_this_machine_is_refused(capsys):
    harness = Path("course/my tests/test_it.py")
    harness.write_text(HARNESS.replace("../data", str(Path("course/data").absolute())))
    assert main(["autograder", str(harness), "--package", WHEEL, "--out", "a.zip"]) == 2
    assert "Gradescope will not have" in capsys.readouterr().err


COUNTDOWN = {
    "course/game.py": "from rules import Countdown\nsetup = Countdown()",
    "course/rules.py": (
        "import pathlib, boardwright\n"
        "class Countdown(boardwright.TurnGame):\n"
        "    start = int(pathlib.Path(__file__).with_name('start.txt').read_text())\n"
        "    def moves_from(self, state, player): return ['1'] * (state > 0)\n"
        "    def after(self, state, player, move): return state - 1"
    ),
    "course/start.txt": "3",
    "course/adapter.py": "from pile import Pile\nclass Adapter(Pile):\n"
    "    def make_move(self, move): return self.take()",
    "course/test_it.py": "import pytest\n"
    "@pytest.mark.assignment('countdown', setup='game.py', adapter='adapter.py')\n"
    "def test_check(graded_check): graded_check.assert_passed()",
    "autograder/submission/pile.py": "class Pile:\n    left = 3\n"
    "    def take(self):\n        self.left -= 1\n        return self.left >= 0",
}
SET_UP = ["countdown", "--setup", "course/game.py", "--adapter", "course/adapter.py"]


@pytest.mark.parametrize("arguments", [SET_UP, ["course/test_it.py"]], ids=["flag", "marker"])
def test_a_set_up_brings_its_modules_and_its_data(arguments):
    folder(Path(), COUNTDOWN)
    with made(*arguments) as archive:
        assert (b"pytest" in archive.read("setup.sh")) == (arguments != SET_UP)
        assert run(archive)["score"] == 80


def test_a_set_up_that_needs_this_folder_is_refused(capsys):
    text = "open('course/start.txt').close()\n" + COUNTDOWN["course/game.py"]
    folder(Path(), COUNTDOWN | {"course/game.py": text})
    assert main(["autograder", *SET_UP, "--package", WHEEL, "--out", "a.zip"]) == 2
    assert "on Gradescope" in capsys.readouterr().err


def test_a_grader_that_dies_still_leaves_results():
    with made("knight") as archive:
        assert "has not been graded" in run(archive, grader="false")["output"]


def test_the_source_is_packed_without_what_was_built_or_our_samples():
    with made("knight", package=PROJECT) as archive:
        names, script = archive.namelist(), archive.read("setup.sh").decode()
    rust = tomllib.loads((PROJECT / "Cargo.toml").read_text())["package"]["rust-version"]
    assert f" ge {rust};" in script
    assert {"package/Cargo.lock", "package/build.rs", "package/src/lib.rs"} <= set(names)
    assert not [name for name in names if name.endswith((".so", ".pyc")) or "/samples/" in name]


@pytest.mark.parametrize(
    ("name", "status", "told"),
    [
        (WHEEL.replace("manylinux_2_34_x86_64", "macosx_11_0_arm64"), 2, "wheel for Linux"),
        (WHEEL.replace("boardwright", "numpy"), 2, "wheel for Linux"),
        (WHEEL.replace("311", "313"), 0, "too old"),
        (WHEEL.replace("2_34", "2_39"), 0, "too old"),
    ],
)
def test_a_wheel_that_will_not_install_is_named(name, status, told, capsys):
    Path(WHEEL).rename(name)
    assert main(["autograder", "knight", "--package", name, "--out", "a.zip"]) == status
    assert told in capsys.readouterr().err
