"""The cases in the shared folder: one for each kind of mistake that a grader has made."""

import json
import os
import re
import shutil
from pathlib import Path

import pytest

from boardwright.grading import grade

FOLDER = Path(os.environ.get("BOARDWRIGHT_SHARED", os.devnull), "grading")
CASES = json.loads((FOLDER / "cases.json").read_text("utf-8")) if FOLDER.is_dir() else []


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["id"])
def test_the_verdict_the_score_and_the_words(case, jdk, tmp_path, request):
    handed_in = tmp_path / "work"
    shutil.copytree(FOLDER / case["path"], handed_in, copy_function=shutil.copyfile)
    handed_in.chmod(0o700)
    for path in case.get("with", ()):
        shutil.copyfile(FOLDER / path, handed_in / Path(path).name)
    options = case.get("options", {})
    options = options | {name: FOLDER / options[name] for name in options.keys() & {"adapter"}}
    if case["assignment"] == "chess" and case["id"] != "chess-control":
        # These differ from the control in how they are called, or in what a prepared line shows.
        options = {"seeds": []} | options
        if "adapter" in options:
            request.getfixturevalue("fewer_chess_lines")
    report = grade(case["assignment"], handed_in, **options)

    def is_said(pattern):
        return any(re.search(pattern, check.message) for check in report.checks)

    assert report.verdict in case["verdicts"], report
    assert case.get("min_score", 0) <= report.score <= case.get("max_score", 100), report
    assert is_said(case.get("says", "")), report
    assert not any(map(is_said, case.get("never_says", ()))), report


def test_the_guides_harness_grades_another_years_assignment(shared, jdk, tmp_path, monkeypatch):
    guide = (Path(__file__).parents[2] / "docs" / "harnesses.md").read_text("utf-8")
    [example] = re.findall(r'```python\n(Path\("moves.txt"\).*?)```', guide, re.DOTALL)
    monkeypatch.chdir(tmp_path)
    exec(example, {"Path": Path})
    report = grade(
        "test_file_of_moves.py", shared / "grading/submissions/knight/file-of-moves-variant"
    )
    assert (report.verdict, report.score, report.max_score) == ("correct", 50, 50)
