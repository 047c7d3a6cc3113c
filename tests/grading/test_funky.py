"""The funky grader, on correct submissions of many shapes and on faults planted in them."""

import itertools
import math
import re
import sys

import pytest

import boardwright as bw
from boardwright.grading._funky import frequencies, plans
from boardwright.grading._funky.display import read_board
from boardwright.grading._funky.rules import USUAL
from support.submissions import not_passed

PLAIN, LISTED, PYTHON = "funky/Plain.java", "funky/Listed.java", "funky/funky.py"
JUMP = "square = board.rng.next_int(board.size), board.rng.next_int(board.size)"

CORRECT = {
    "plain": (PLAIN,),
    "a list, x before y, from 1": (LISTED,),
    "python": (PYTHON,),
    "a fixed seed, the token last, a char as winner, cells in brackets": (
        PLAIN,
        {
            "Random rand = new Random();": "",
            "int row, col;": "int row, col; Random rand = new Random(42);",
            "placeToken(FunkyToken token, int row, int col)": (
                "placeToken(int row, int col, FunkyToken token)"
            ),
            "placeToken(token, row, col)": "placeToken(row, col, token)",
            "public FunkyToken getWinner": "public char getWinner",
            "? last : null": "? last.token : ' '",
            "\"|\" + (cell == null ? '-' : cell.token)": (
                '"[" + (cell == null ? \' \' : cell.token) + "]"'
            ),
            'System.out.println("|");': "System.out.println();",
        },
    ),
    "fields set by the driver, and the tokens passed to getWinner": (
        PLAIN,
        {
            "Token(char token) {": "Token() {",
            "this.token = token;": "",
            "super(token);": "",
            "active = true": "active",
            "getWinner() {": (
                "getWinner(FunkyToken a, FunkyToken b, FunkyToken c) { if (a.active == b.active"
                " && b.active == c.active) return null;"
            ),
        },
    ),
    "a generator from the clock, and one passed to move": (
        PLAIN,
        {
            "new Random()": "new Random(System.currentTimeMillis())",
            "move(FunkyBoard board)": "move(FunkyBoard board, Random given)",
            "(int) (Math.random() * board.size)": "given.nextInt(board.size)",
        },
    ),
    "a move that is given the grid, and a board that then takes note": (
        PLAIN,
        {
            "move(FunkyBoard board)": "move(FunkyToken[][] grid)",
            "board.size": "grid.length",
            "board.moveToken(this, r, c);": "toRow = r; toCol = c;",
            "int row, col;": "int row, col, toRow, toCol;",
            "moveToken(FunkyToken token, int row, int col) {": (
                "update(FunkyToken token) { int row = token.toRow, col = token.toCol;"
            ),
        },
    ),
    "a token with another name": (PLAIN, {"MoveOneToken": "Stepper"}),
    "a square as an object, returned by move, and an Optional winner": (
        PLAIN,
        {
            "public class FunkyBoard {": (
                "record Spot(int row, int col) {}\npublic class FunkyBoard {"
            ),
            "void move(FunkyBoard board)": "Spot move(FunkyBoard board)",
            "board.moveToken(this, r, c);": "return new Spot(r, c);",
            "public void placeToken(FunkyToken token, int row, int col) {": (
                "public void placeToken(FunkyToken token, Spot to) { "
                "int row = to.row(), col = to.col();"
                " if (grid[token.row][token.col] == token) grid[token.row][token.col] = null;"
                " if (grid[row][col] != null) grid[row][col].active = false;"
            ),
            "placeToken(token, row, col);": "",
            "public FunkyToken getWinner": "public java.util.Optional<FunkyToken> getWinner",
            "return count == 1 ? last : null;": (
                "return java.util.Optional.ofNullable(count == 1 ? last : null);"
            ),
        },
    ),
    "python with the random module and other names": (
        PYTHON,
        {
            "board.rng.next_int": "__import__('random').randrange",
            "size, rng=None": "n",
            "self.size = size": "self.size = n",
            "self.rng = rng": "pass",
            "symbol": "ch",
            "def place_token(self, token, row, column):": (
                "def place_token(self, t, y, x):\n        token, row, column = t, y, x"
            ),
        },
    ),
}


@pytest.mark.parametrize("variety", CORRECT)
def test_a_correct_submission_has_full_marks(graded, variety, request):
    if len(CORRECT[variety]) > 1:  # An edited one differs in how it is called, not how it plays.
        request.getfixturevalue("fewer_funky_games")
    report = graded(*CORRECT[variety])
    assert (report.verdict, report.score) == ("correct", 100), str(report)


def test_a_turn_that_only_the_students_driver_can_complete_is_unverified(graded):
    edits = {
        "void move(FunkyBoard board)": "int[] move(FunkyBoard board)",
        "board.moveToken(this, r, c);": "return new int[] {r, c};",
    }
    report = graded(PLAIN, edits)
    assert report.verdict == "unverified"
    assert "no way to complete a turn" in report["moves"].message


FAULTS = {
    "a captured token stays active": (
        "captures",
        "has been captured but stays active",
        PLAIN,
        {"grid[row][col].active = false;": ";"},
    ),
    "a ghost is left behind": (
        "moves",
        r"is then shown on \(3, 1\) and",
        PLAIN,
        {"grid[token.row][token.col] = null;": ""},
    ),
    "a captured token is still shown": (
        "captures",
        "which has been captured, is shown on",
        LISTED,
        {"if (t.isActive() && t.x == x": 'if ((t.isActive() || cell == ".") && t.x == x'},
    ),
    "a RandomToken never reaches row 0": (
        "frequencies",
        "RandomToken never reaches row 0",
        PLAIN,
        {
            "r = (int) (Math.random() * board.size)": (
                "r = 1 + (int) (Math.random() * (board.size - 1))"
            ),
        },
    ),
    "a MoveOneToken never reaches column 0": (
        "frequencies",
        "MoveOneToken never steps straight into column 0",
        PYTHON,
        {"0 <= column": "0 < column"},
    ),
    "a token that stays erases itself": (
        "moves",
        "the board then shows it nowhere",
        LISTED,
        {"t != mover && ": ""},
    ),
    "a board fixed at 7": (
        "other_sizes",
        "board of 4, .* displayed as 7 rows of 7",
        PYTHON,
        {"self.size = size": "self.size = 7"},
    ),
    "a RandomToken fixed at 7": (
        "other_sizes",
        "board of 4, .*ArrayIndexOutOfBounds",
        PLAIN,
        {"Math.random() * board.size": "Math.random() * 7"},
    ),
    "a MoveOneToken fenced in at 7": (
        "other_sizes",
        "board of 10, .*endless loop",
        PYTHON,
        {"row < board.size": "row < min(board.size, 7)"},
    ),
    "a RandomToken never captures": (
        "frequencies",
        "RandomToken never captures",
        PYTHON,
        {"while square == self.position": "while square in board.squares"},
    ),
    "a MoveOneToken never goes left": (
        "frequencies",
        "MoveOneToken never",
        LISTED,
        {"{-1, 0}}": "{0, 1}}"},
    ),
    "a RandomToken with one draw for both coordinates": (
        "frequencies",
        "RandomToken never reaches the square",
        PYTHON,
        {JUMP: "square = (board.rng.next_int(board.size),) * 2"},
    ),
    "a MoveOneToken wraps round": (
        "moves",
        "which is not one step",
        PYTHON,
        {"if 0 <= row <": "row %= board.size\n            if 0 <= row <"},
    ),
    "a winner too soon": (
        "winner",
        r"2 tokens are left, but getWinner\(\) gives the token",
        PLAIN,
        {"count == 1 ?": "count <= 2 ?"},
    ),
    "no winner ever": (
        "winner",
        r"only . is left, but get_winner\(\) gives nothing",
        PYTHON,
        {"len(self.squares) == 1": "len(self.squares) == 0"},
    ),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_a_fault_is_found_and_named(graded, fault, request):
    check, evidence, *sample = FAULTS[fault]
    if check not in ("frequencies", "other_sizes"):  # The others show in a single move.
        request.getfixturevalue("fewer_funky_games")
    report = graded(*sample)
    assert (report.verdict, report[check].status) == ("faulty", "failed"), report
    assert re.search(evidence, report[check].message), report
    assert check == "frequencies" or isinstance(report[check].game, bw.FunkyBoard)


@pytest.mark.parametrize(
    ("doubt", "edits"),
    [
        (
            "stayed where it was",
            (
                PYTHON,
                {
                    "(self, row, column)\n\n\nclass": (
                        "(self, row, column)\n            return\n\n\nclass"
                    ),
                },
            ),
        ),
        (
            "row or column that it came from",
            (PLAIN, {"} while (r == row && c == col);": "} while (r == row || c == col);"}),
        ),
    ],
    ids=["a turn lost at the wall", "never along its own row"],
)
def test_what_the_assignment_leaves_open_is_for_a_person(graded, doubt, edits):
    report = graded(*edits)
    assert (report.verdict, not_passed(report)) == ("unverified", ["frequencies"])
    assert doubt in report["frequencies"].message


@pytest.mark.usefixtures("fewer_funky_games")
def test_a_capture_that_the_board_makes_in_its_own_round_is_for_a_person(graded):
    edits = {
        "abstract void move(FunkyBoard b);": "abstract void move(int size);",
        "move(FunkyBoard b)": "move(int size)",
        "b.getSize()": "size",
        "move(b)": "move(size)",
        "b.land(this, toX, toY);": "{ x = toX; y = toY; }",
        "b.land(this, random.nextInt(size) + 1, random.nextInt(size) + 1);": (
            "x = random.nextInt(size) + 1; y = random.nextInt(size) + 1;"
        ),
    }
    assert graded(LISTED, edits).verdict == "unverified"


@pytest.mark.usefixtures("fewer_funky_games")
def test_a_missing_field_costs_only_its_points(graded):
    report = graded(PYTHON, {"active": "in_play"})
    assert (report.verdict, not_passed(report)) == ("correct", ["token_fields"])


def test_classes_that_cannot_be_called_are_unverified(graded):
    report = graded(PLAIN, {"public FunkyBoard(int size)": "public FunkyBoard(int size, Thread t)"})
    assert report.verdict == "unverified"
    assert "FunkyBoard(int, Thread)" in report["moves"].message


@pytest.mark.parametrize("diagonals", [True, False])
@pytest.mark.parametrize("may_stay", [True, False])
def test_the_engines_own_tokens_raise_no_alarm(diagonals, may_stay):
    tally = frequencies.Tally(USUAL.kinds)
    for plan in itertools.chain(
        plans.demo_plans(USUAL, None, tally), plans.other_plans(USUAL, tally)
    ):
        board = bw.FunkyBoard(plan.size, plan.seed)
        for symbol, square in plan.squares.items():
            stepper = bw.MoveOneToken(symbol, diagonals=diagonals)
            jumper = bw.RandomToken(symbol, may_stay=may_stay)
            board.place_token(stepper if symbol == "$" else jumper, *square)
        tokens = {token.token: token for token in board.tokens}
        for mover in itertools.takewhile(lambda _, game=board: not game.winner, plan.order):
            before = {symbol: token.position for symbol, token in tokens.items() if token.active}
            if mover in before:
                tokens[mover].move(board)
                tally.record(plan.size, mover, before, tokens[mover].position)
    assert tally.finding().status == "passed"
    assert len(tally.expected) * frequencies.LEVEL < 1e-6


@pytest.mark.parametrize(("trials", "chance"), [(1_000, 1 / 49), (500, 1 / 9), (60, 0.7)])
def test_the_false_alarm_bound_is_above_the_exact_binomial_tail(trials, chance):
    tail = 0
    for observed in range(int(trials * chance)):
        tail += math.comb(trials, observed) * chance**observed * (1 - chance) ** (trials - observed)
        assert tail <= frequencies._chance_of_so_few(observed, trials * chance)


def test_a_fault_on_other_boards_does_not_hide_what_the_demo_shows(graded):
    edits = {
        "self.size = size": "self.size = 7",
        "(self, row, column)\n\n\nclass": "(self, row, column)\n            return\n\n\nclass",
    }
    report = graded(PYTHON, edits)
    assert [report[check].kind for check in not_passed(report)] == ["wrong size", "token stays"]


@pytest.mark.usefixtures("fewer_funky_games")
def test_a_check_of_structure_names_the_class_and_its_flaw(graded):
    edits = {
        "abstract class": "class",
        "abstract void move(FunkyBoard board);": "void move(FunkyBoard board) {}",
    }
    report = graded(PLAIN, edits)
    assert (report.verdict, not_passed(report)) == ("correct", ["token_classes"])
    assert report["token_classes"].message == "FunkyToken should be abstract."


def test_a_long_output_is_read_but_not_kept():
    text = "|a|-|\n|-|-|\n" + "log " * 1000
    before = sys.getrefcount(text)
    assert read_board(text, ("a",)) == read_board("|a|-|\n|-|-|\n", ("a",))
    assert sys.getrefcount(text) == before


def test_a_move_that_is_never_made_is_told_with_the_moves_of_that_class():
    tally = frequencies.Tally(USUAL.kinds)
    for _ in range(1000):
        tally.record(7, "@", {"@": (0, 0), "$": (6, 6)}, (3, 3))
    tally.record(7, "$", {"@": (0, 0), "$": (6, 6)}, (6, 5))
    assert tally.finding().faults[0].told().startswith("In 1000 moves, a RandomToken never")
