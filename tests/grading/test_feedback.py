"""What a student reads."""

import base64
import dataclasses
import html
import json
import pickle
import re

import pytest

from boardwright.grading import Check, grade
from support.submissions import hand_in

PYTHON = "knight/marker.py"
LOSES = {
    "            if self._move(move):\n                return 1": (
        "            move = 'r' if self.position == (0, 0) else move\n"
        "            move = 'r' if self.position[0] == 7 else 'b' "
        "if self.position[1] == 7 else move\n"
        "            if self._move(move):\n                return 1"
    ),
    '("d", "r", "b")': '["d", "r", "b", "<b>"]',
}


@pytest.fixture(scope="module")
def losing(tmp_path_factory):
    return hand_in(tmp_path_factory.mktemp("ada"), PYTHON, LOSES)


@pytest.fixture(scope="module")
def report(losing):
    return grade("knight", losing)


def pictures(page):
    return [base64.b64decode(data).decode() for data in re.findall(r"base64,([^\"]+)", page)]


def words(page):
    return html.unescape(re.sub(r"<[^>]*>", " ", page))


def test_the_first_fault_is_on_top_and_told_once(report):
    for text in (words(report.to_html()), str(report), json.dumps(report.to_gradescope())):
        assert text.count("lets player 2 force a win") == 1
        assert text.index("lets player 2 force") < text.index("char array d, r, b")
        assert text.index("lets player 2 force") < text.index("The code compiles")


def test_it_has_the_students_lines_and_the_bad_move_marked(report, losing):
    check = report["driver_cases"]
    assert "if self._move(move):" in losing.read_text().splitlines()[check.line - 1]
    assert f"> {check.line:>3}" in words(report.to_html())
    [picture] = pictures(report.to_html())
    assert 'transform="rotate(0)"' in picture, "an arrow to the right"
    assert "<b>" not in report.to_html().replace("<b style", "")


def test_it_has_no_names_of_ours(report):
    tests = report.to_gradescope()["tests"]
    read = words(report.to_html()) + "".join(test["name"] + test["output"] for test in tests)
    assert not [check.name for check in report.checks if "_" in check.name and check.name in read]


def test_the_strategy_is_given_away_only_with_hints(report, losing):
    for page, told in (
        (report.to_html(), False),
        (grade("knight", losing, hints=True).to_html(), True),
    ):
        assert ("only 'd' wins" in words(page)) == told
        assert ("land here to win" in pictures(page)[0]) == told


def test_nor_by_a_game_that_breaks_off_before_its_first_move(tmp_path):
    edits = {"def play(self):": "def play(self):\n        1 / self.rng.next_int(9)"}
    page = grade("knight", hand_in(tmp_path, PYTHON, edits), seeds=range(40)).to_html()
    assert "ZeroDivisionError" in page
    assert not any("land here to win" in picture for picture in pictures(page))


def test_what_is_hidden_leaks_nowhere(losing):
    hidden = dict.fromkeys(["driver_cases", "other_seeds", "every_line"], "hidden")
    report = grade("knight", losing, visibility=hidden)
    results = report.to_gradescope()
    visible = [test for test in results["tests"] if test["visibility"] == "visible"]
    for text in (words(report.to_html()), results["output"] + json.dumps(visible)):
        assert "force a win" not in text
        assert "wins" not in text
    assert f"{report.score:g}" not in results["output"]
    assert "force a win" in report._repr_html_()


def test_unverified_reads_as_waiting_for_a_person(tmp_path):
    report = grade(
        "knight", hand_in(tmp_path, PYTHON, {"STEPS =": "import no_such_library\nSTEPS ="})
    )
    page, results = words(report.to_html()), report.to_gradescope()
    assert "100 points are waiting for a person" in page
    assert "100 points are waiting for a person" in results["output"]
    assert not re.search("unverified|failed|For the instructor", page)
    assert "failed" not in json.dumps(results)
    assert not any("For the instructor" in test["output"] for test in results["tests"])


def test_a_check_is_made_again_from_its_fields(report):
    check = report["move_array"]
    assert Check(**dataclasses.asdict(check)) == check


def test_a_pickle_keeps_the_feedback(report):
    assert pickle.loads(pickle.dumps(report)).to_html() == report.to_html()


def test_the_page_fits_a_phone_and_shows_its_picture(report, chromium, tmp_path):
    from playwright.sync_api import sync_playwright

    (path := tmp_path / "feedback.html").write_text(report.to_html(), encoding="utf-8")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium)
        page = browser.new_page(viewport={"width": 375, "height": 700})
        page.goto(path.as_uri())
        assert page.evaluate("document.images[0].naturalWidth") > 300
        assert page.evaluate("document.documentElement.scrollWidth") <= 375
        browser.close()
