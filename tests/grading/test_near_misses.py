"""A rule that only ever forbids moves is tested too."""

import pytest

import boardwright as bw
from boardwright.grading._turns.near_misses import near_misses
from support.submissions import folder

ADAPTER = """
from slider import Slider

class Adapter:
    def __init__(self):
        self.game = Slider()

    def make_move(self, move):
        return self.game.slide(*map(int, move.split("-")))
"""
SLIDER = """
class Slider:
    at = 0

    def slide(self, start, end):
        if is_legal := start == self.at < 3 and RULE:
            self.at = end
        return is_legal
"""


class Slide(bw.TurnGame):
    start = 0

    def moves_from(self, state, player):
        return [f"{state}-{state + 1}"] if state < 3 else []

    def after(self, state, player, move):
        return state + 1


def test_parts_are_mixed_within_a_form_and_never_merely_swapped():
    assert near_misses(["0-1", "1-2", "2-0", "pass", "7"]) == {"0-0", "1-1", "2-2"}
    assert near_misses(["a1", "b2"]) == {"a2", "b1"}


@pytest.mark.parametrize(
    ("rule", "verdict"), [("end == start + 1", "correct"), ("end > start", "faulty")]
)
def test_a_submission_that_lets_a_piece_fly_is_found_out(rule, verdict, tmp_path):
    folder(tmp_path, {"ada/slider.py": SLIDER.replace("RULE", rule), "adapter.py": ADAPTER})
    options = {"setup": Slide(), "adapter": tmp_path / "adapter.py", "seeds": [1]}
    report = bw.grading.grade("slide", tmp_path / "ada", **options)
    assert report.verdict == verdict
    assert ("At the start, with player 1 to move, it accepts '0-" in report["refuses"].message) == (
        verdict == "faulty"
    )
