"""With the real judge: work that may have been passed over or spoilt on its way gets no final 0."""

import pytest

from boardwright.grading import grade_class
from support.submissions import folder, source, zipped

WORK = source("knight/marker.py")
STARTER = """
class Game:
    def __init__(self, rng):
        self.rng = rng

    def select_player_two_move(self):
        return "d"

    def play(self):
        return 1
"""
RACE = WORK.replace("Game", "Race")
DRIVER = "from game import Game\n\ndef main():\n    for _ in range(9):\n        Game(None).play()"


@pytest.mark.parametrize(
    ("other", "is_alike"),
    [(RACE, True), (RACE.replace("select_player_two", "pick"), True), (DRIVER, False)],
    ids=["work", "with a method renamed", "driver"],
)
def test_starter_code_beside_work_of_another_name_needs_a_person(tmp_path, other, is_alike):
    folder(tmp_path, {"ada_1_10_game.py": STARTER, "ada_1_11_race.py": other})
    grades = grade_class("knight", tmp_path)
    assert grades.to_pandas().loc["ada", "needs_person"] == is_alike
    assert ("same names are in race.py" in grades["ada"].to_html()) == is_alike


def test_so_does_starter_code_beside_a_file_that_is_not_opened(tmp_path):
    files = {"ada/game.py": STARTER, "ada/hw.rar": "", "cy/game.py": STARTER, "cy/work.txt": ""}
    files |= {"dee/game.py": "class Game: pass", "dee/notes.txt": ""}
    files["ben/hw.zip"] = zipped({"game.py": STARTER, "hw.ipynb": "{}"})
    grades = grade_class("knight", folder(tmp_path, files))
    assert grades.to_pandas()["needs_person"].tolist() == [True, True, True, False]
    assert "hw.ipynb is not opened" in str(grades)


def test_a_part_of_the_work_or_a_test_of_it_is_no_copy(tmp_path):
    files = {"game.py": f"import factory\n{STARTER}", "factory.py": "import engine"}
    files |= dict.fromkeys(["engine.py", "test_game.py"], RACE)
    files["game.py"] += "\nclass Piece:\n    def move(self):\n        pass"
    files["knight.py"] = "class Knight(Piece):\n    def move(self):\n        self.row += 1"
    grades = grade_class("knight", folder(tmp_path / "ada", files).parent)
    assert not grades.to_pandas().loc["ada", "needs_person"]
    assert "was graded" not in grades["ada"].to_html()


@pytest.mark.parametrize("name", ["20_hw.zip", "20_report.pdf", "link.html"])
def test_a_later_upload_with_no_code_leaves_the_earlier_grade_to_a_person(tmp_path, name):
    grade_class("knight", folder(tmp_path / "1", {"ada_1_10_game.py": WORK}), out=tmp_path / "out")
    later = folder(tmp_path / "2", {f"ada_LATE_1_{name}": "damaged"})
    for _ in range(2):
        row = grade_class("knight", later, out=tmp_path / "out").to_pandas().loc["ada"]
        assert (row.score, row.late, row.needs_person) == (100, True, True)
    assert "may be of an earlier upload" in (tmp_path / "out/ada/feedback.html").read_text("utf-8")
