"""A TurnGame and an adapter as an assignment."""

import itertools
import random
import re

import pytest

import boardwright as bw
from boardwright.grading import grade
from boardwright.grading._errors import GraderError
from boardwright.grading._turns import survey
from support.submissions import SAMPLES, folder, not_passed, source
from support.turn_games import Graph, Nim, TicTacToe

# The submission is a table: the test decides just where it differs from the game.
TABLE = """
class Walk:
    def __init__(self):
        self.at, self.player = 0, 1

    def go(self, target):
        if target not in EDGES[self.at]:
            return False
        self.at, self.player = target, 3 - self.player
        return True

    def winner(self):
        return 0 if EDGES[self.at] else WINNERS.get(self.at, 3 - self.player)
"""
ADAPTER = """
from walk import Walk

class Adapter:
    def __init__(self):
        self.game = Walk()

    def make_move(self, move):
        return self.game.go(int(move))

    def winner(self):
        return self.game.winner()
"""
FORK = {0: [1, 2], 1: [3], 2: [0, 4], 3: [], 4: []}


@pytest.fixture(autouse=True)
def _less_work(monkeypatch):
    monkeypatch.setattr(survey, "_CALLS", 4_000)


@pytest.fixture
def walked(tmp_path):
    def graded(game, edges, winners=(), edits=(), adapter=ADAPTER, **options):
        text = f"EDGES = {edges}\nWINNERS = {dict(winners)}\n{TABLE}"
        for old, new in dict(edits).items():
            assert old in text
            text = text.replace(old, new)
        folder(tmp_path, {"ada/walk.py": text, "adapter.py": adapter})
        options = {"seeds": [1], "adapter": tmp_path / "adapter.py", **options}
        return grade("walk", tmp_path / "ada", setup=game, **options)

    return graded


@pytest.fixture
def noughts(tmp_path):
    def graded(edits):
        folder(tmp_path, {"noughts.py": source("turns/noughts.py", edits)})
        adapter = SAMPLES / "turns/noughts_adapter.py"
        return grade("noughts", tmp_path, setup=TicTacToe(), adapter=adapter, seeds=[1])

    return graded


def test_java_in_a_package_with_state_that_cannot_be_rewound_has_full_marks(jdk, tmp_path):
    edits = {
        "public class": "package nim; import java.util.concurrent.atomic.*; public class",
        "int moves;": "final LongAdder moves = new LongAdder();",
        "moves++": "moves.increment()",
        "moves %": "moves.intValue() %",
    }
    files = {"src/nim/Heaps.java": source("turns/Heaps.java", edits), "A.java": "class A {}"}
    adapter = SAMPLES / "turns/Adapter.java"
    report = grade("nim", folder(tmp_path, files), setup=Nim(), adapter=adapter, seeds=[1])
    assert (report.assignment, report.verdict, report.score) == ("nim", "correct", 100), report


def test_a_correct_game_with_draws_has_full_marks(noughts):
    report = noughts({})
    assert (report.verdict, report.score, report.max_score) == ("correct", 100, 100), report
    assert "a sample of the positions" in report["accepts"].message


TAKEN = "if self.cells[row][column]:\n"
FAULTS = {
    "a taken square": (["refuses"], r"After '(.)', .* accepts '\1'", 1, {TAKEN: "if False:\n"}),
    "play after the end": (
        ["refuses"],
        "the game is over, but it accepts",
        5,
        {"if self.won():": "if False:"},
    ),
    "a draw given to a player": (
        ["winner"],
        r"the game is drawn and nobody has won, but winner\(\) gives 2",
        9,
        {"c), 0)": "c), 2 * all(map(all, self.cells)))"},
    ),
    "a refusal that passes the turn": (
        ["refusal_changes_nothing"],
        "is tried and refused",
        7,
        {TAKEN: f"{TAKEN}            self.player = 3 - self.player\n"},
    ),
    "a crash": (
        ["refuses"],
        "given the illegal move '.', it raised ZeroDivisionError at noughts.py:10",
        1,
        {TAKEN: f"{TAKEN}            1 / 0\n"},
    ),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_a_fault_is_shown_in_a_few_moves_with_a_picture(noughts, fault):
    checks, evidence, most_moves, edits = FAULTS[fault]
    report = noughts(edits)
    assert (report.verdict, not_passed(report)) == ("faulty", checks), report
    check = report[checks[0]]
    assert re.search(evidence, check.message), report
    assert isinstance(check.game, TicTacToe)
    assert len(check.game.history) <= most_moves, report
    assert "<img" in report.to_html()


def distances(edges):
    found = {0: 0}
    for node in (queue := [0]):
        for target in set(edges[node]) - found.keys():
            found[target] = found[node] + 1
            queue.append(target)
    return found


@pytest.mark.parametrize("seed", range(3))
def test_one_wrong_entry_in_a_random_game_with_cycles_is_found_by_a_shortest_line(walked, seed):
    chance = random.Random(seed)
    edges = {n: sorted({n + 1, *chance.sample(range(9), chance.randrange(2))}) for n in range(7)}
    edges |= {6: [7, 8], 7: [], 8: []}
    winners = {7: None, 8: chance.choice([1, 2])}
    theirs, their_winners, node = dict(edges), dict(winners), chance.randrange(1, 6)
    if seed % 3 == 0:
        check, theirs[node] = "accepts", [n for n in edges[node] if n != node + 1] or [9]
    elif seed % 3 == 1:
        check, theirs[node] = "refuses", [*edges[node], max({*range(1, 9)} - {*edges[node]})]
    else:
        check, node = "winner", chance.choice([7, 8])
        their_winners[node] = 1 if winners[node] == 2 else 2
    report = walked(Graph(edges, winners), theirs, their_winners)
    game = report[check].game
    assert (report[check].status, game.state) == ("failed", node), report
    assert len(game.history) == distances(edges)[node]


def test_a_game_with_a_cycle_is_tried_in_every_position(walked):
    report = walked(Graph(FORK, {4: None}), FORK, {4: None})
    assert report.score == 100, report
    assert "every position" in report["accepts"].message


def test_a_refusal_after_the_end_that_changes_the_winner_is_found(walked):
    edits = {"    return False": "    self.player ^= 3 * (not EDGES[self.at]); return False"}
    report = walked(Graph(FORK), FORK, edits=edits)
    assert not_passed(report) == ["refusal_changes_nothing"]
    assert report["refusal_changes_nothing"].message == (
        "After '1', '3', ('3' is tried and refused), player 2 has won, but winner() gives 1."
    )


def test_a_game_in_which_nothing_is_illegal_has_no_checks_of_refusals(walked):
    edges = {0: [0, 1], 1: [0, 1]}
    report = walked(Graph(edges), edges)
    assert [check.name for check in report.checks] == ["loads", "accepts", "winner"]
    assert report.verdict == "correct"
    assert "no game that was tried came to an end" in report["winner"].message


class Sums(bw.TurnGame):
    """Every line leads to a state of its own, so there are billions."""

    start = ()

    def moves_from(self, state, player):
        return [] if len(state) == 40 else [str(n) for n in range(3) if (n,) != state[-1:]]

    def after(self, state, player, move):
        return (*state, int(move))

    def winner_at(self, state, player):
        return sum(state) % 3 or None


SUMS = """
class Walk(list):
    def go(self, n):
        return len(self) < 40 and [n] != self[-1:] and not self.append(n)

    def winner(self):
        return sum(self) % 3 if len(self) == 40 else 0
"""


def test_a_game_too_large_to_search_is_played_to_its_end(walked, monkeypatch):
    monkeypatch.setattr(survey, "_STEPS", 2_000)
    assert walked(Sums(), {}, edits={TABLE: SUMS}).score == 100
    report = walked(Sums(), {}, edits={TABLE: SUMS.replace("% 3 if", "% 3 or 1 if")})
    assert not_passed(report) == ["winner"]
    assert re.search(r"10 more moves, .* is drawn", report["winner"].message)
    assert sum(report["winner"].game.state) % 3 == 0


def test_the_one_illegal_move_of_a_long_game_is_tried(walked):
    edges = {n: [0, 1] for n in range(300)} | {300: [0], 301: []}
    game = type("Ladder", (Graph,), {"after": lambda self, state, *_: state + 1})(edges)
    edits = {"= target,": "= self.at + 1,"}
    report = walked(game, edges | {300: [0, 1]}, edits=edits)
    assert (not_passed(report), report["refuses"].game.state) == (["refuses"], 300)


def test_an_endless_loop_is_laid_at_the_move_that_starts_it(walked):
    edits = {
        "        if target not": "        while target == 4 == self.at: pass\n        if target not"
    }
    report = walked(Graph(FORK), FORK, edits=edits, timeout=0.3)
    assert report["refuses"].message.startswith(
        "After '2', '4', given the illegal move '4', it timed out"
    ), report


def test_the_checks_are_those_that_the_adapter_allows(walked):
    report = walked(Graph(FORK), FORK, adapter=ADAPTER.partition("    def winner")[0])
    assert (report.verdict, report.max_score) == ("correct", 80)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("return self.game.go", "self.game.go"),
        ("go(int(move))", "go(int(move)) or 'no'"),
        ("go(int(move))", "went(int(move))"),
        ("def winner(self)", "def winner(self, player)"),
    ],
)
def test_a_faulty_adapter_is_not_held_against_the_student(walked, old, new):
    report = walked(Graph(FORK), FORK, adapter=ADAPTER.replace(old, new))
    assert report.verdict == "unverified", report


def test_the_adapter_in_the_refusal_can_be_filled_in(walked):
    game = type("Walk", (Graph,), {})(FORK)
    with pytest.raises(bw.BoardwrightError, match="needs an adapter") as refusal:
        grade("walk", SAMPLES / "turns/noughts.py", setup=game)
    form = str(refusal.value).partition("adapter.py:")[2]
    form = form.replace("...", "self.game.go(int(move))", 1).replace("...", "self.game.winner()")
    assert walked(game, FORK, adapter=form).score == 100


def test_rules_that_fail_are_refused_before_grading(walked):
    with pytest.raises(bw.RulesError, match=r"moves_from\(3, 1\) raised KeyError"):
        walked(Graph({0: [1], 1: [3]}), FORK)
    calls = itertools.count()
    fickle = type("Fickle", (Graph,), {"after": lambda *_: 1 if next(calls) else 2})
    with pytest.raises(bw.RulesError, match="different answers"):
        walked(fickle({0: [1], 1: [], 2: [1]}), FORK)


def test_rules_that_fail_only_during_grading_are_our_trouble(walked):
    class Shy(Graph):
        def grid(self, state):
            return 1 / 0 if self.history else None  # Only a picture of a fault asks.

    with pytest.raises(GraderError, match=r"not the submission's.*Shy\.grid"):
        walked(Shy(FORK), FORK | {1: [4]})


def played(game):
    game.make_move(game.legal_moves()[0])
    return game


@pytest.mark.parametrize(
    ("name", "setup", "told"),
    [
        ("chess", Nim(), "takes no setup"),
        ("chess", bw.ChessBoard(), "takes no setup"),
        ("nim", bw.Game(), "must be a TurnGame, not a Game"),
        ("nim", Nim, "not the class Nim"),
        ("nim", None, "needs a TurnGame as setup"),
        ("nim", played(Nim()), "has had moves"),
        ("nim", Graph({0: []}), "a first move"),
    ],
)
def test_a_set_up_that_cannot_be_set_is_refused(name, setup, told):
    with pytest.raises((TypeError, bw.BoardwrightError), match=told):
        grade(
            name, SAMPLES / "turns/Heaps.java", setup=setup, adapter=SAMPLES / "turns/Adapter.java"
        )
