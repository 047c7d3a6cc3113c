"""The chess grader, on correct boards with different signatures and on faults planted in them."""

import re
from types import SimpleNamespace

import pytest

import boardwright as bw
from boardwright.grading._chess import lines
from boardwright.grading._chess.endings import Calibration, Endings
from boardwright.grading._chess.questions import Question
from boardwright.grading._mishaps import Cause, Mishap
from boardwright.grading._protocol import Answer
from support.submissions import not_passed

EXAM, STANDARD = "chess/Exam.java", "chess/standard.py"
HIDE = {"public boolean makeMove(": "private boolean play(", "return makeMove(": "return play("}


def with_method(method):
    """The exam's board, with its moves made only through this method."""
    return EXAM, HIDE | {"public int getWinner": f"{method}\n public int getWinner"}


def quickly(graded, sample, edits, **options):
    rules = "standard" if sample == STANDARD else "exam"
    return graded(sample, edits, **{"rules": rules, "seeds": [], **options})


@pytest.mark.parametrize(("sample", "rules"), [(EXAM, "exam"), (STANDARD, "standard")])
def test_a_correct_board_has_full_marks(graded, sample, rules):
    report = graded(sample, rules=rules)
    assert (report.verdict, report.score) == ("correct", 100), str(report)


@pytest.mark.parametrize(("sample", "rules"), [(EXAM, "standard"), (STANDARD, "exam")])
def test_the_other_rules_are_told_apart(graded, sample, rules, only_chess_lines):
    only_chess_lines("en passant", "castling after a check", "castling across an attack")
    assert not_passed(graded(sample, rules=rules, seeds=[])) == ["accepts", "refuses"]


SIGNATURES = {
    "array indices from the top, column first": with_method(
        "public boolean go(int x, int y, int toX, int toY) {"
        " return play(8 - y, (char) ('a' + x), 8 - toY, (char) ('a' + toX)); }"
    ),
    "two strings, and an exception to refuse": with_method(
        "public void move(String a, String b) { if (!play(a.charAt(1) - '0', a.charAt(0),"
        " b.charAt(1) - '0', b.charAt(0))) throw new IllegalArgumentException(); }"
    ),
    "the piece itself": with_method(
        "public boolean movePiece(ChessPiece p, int r, char c) {"
        " return play(p.row, p.column, r, c); }"
    ),
    "a test for the end of the game, stalemate included": (
        EXAM,
        {
            "isCheckmate": "lost",
            "public int getWinner": (
                "public boolean gameOver() { for (int i = 0; i < 4096; i++) if (isMovePossible("
                "i % 8 + 1, (char) ('a' + i / 8 % 8), i / 64 % 8 + 1, (char) ('a' + i / 512)))"
                " return false; return true; } public int getWinner"
            ),
        },
    ),
    "square objects, and a letter for promotion": with_method(
        "static class Square { int r; char c; Square(char c, int r) { this.r = r; this.c = c; } }"
        "public boolean makeMove(Square a, Square b, char to) {"
        ' return play(a.r, a.c, b.r, b.c, " PNBRQ".indexOf(to)); }'
    ),
    "boardwright's own signature and constants": (
        STANDARD,
        {
            "import enum": "import enum\nfrom boardwright import BISHOP, KNIGHT, QUEEN, ROOK",
            "def make_move(self, text):": (
                "def make_move(self, from_row, from_column, to_row, to_column,"
                " promotion=None):\n"
                "        text = f'{from_column}{from_row}{to_column}{to_row}'\n"
                "        text += ' pnbrq'[promotion] if promotion else ''"
            ),
        },
    ),
}


@pytest.mark.parametrize("signature", SIGNATURES)
@pytest.mark.usefixtures("fewer_chess_lines")
def test_the_move_method_is_found_by_its_signature(graded, signature):
    quickly(graded, *SIGNATURES[signature]).assert_correct()


@pytest.mark.usefixtures("fewer_chess_lines")
def test_methods_with_other_names_are_found_by_what_they_do(graded):
    edits = {
        "isCheckmate": "over",
        "getWinner": "victor",
        "undoLastMove": "back",
        "ChessBoard": "Brett",
    }
    names = {"ChessBoard": "Brett"}
    report = quickly(graded, EXAM, edits, names=names)
    assert report.score == 100, report


@pytest.mark.usefixtures("fewer_chess_lines")
def test_what_is_neither_named_nor_seen_to_work_is_for_a_person(graded):
    edits = {"public int getWinner()": "public int champion(int a, int b)"}
    report = quickly(graded, EXAM, edits)
    assert (report.verdict, not_passed(report)) == ("unverified", ["winner"])
    assert "class Adapter" in report["winner"].message


@pytest.mark.usefixtures("fewer_chess_lines")
def test_a_board_that_leaves_the_turn_to_its_caller_is_for_a_person(graded):
    edits = {
        "        if not self._is_possible(origin, target):\n            return False\n": (
            "        turn, self.side = self.side, getattr(self.pieces.get(origin), 'side', 1)\n"
            "        if not self._is_possible(origin, target):\n"
            "            self.side = turn\n            return False\n"
        )
    }
    report = quickly(graded, STANDARD, edits)
    assert (report.verdict, not_passed(report)) == ("unverified", ["refuses"])


@pytest.mark.usefixtures("fewer_chess_lines")
def test_a_public_move_test_and_undo_cost_only_their_points(graded):
    edits = {"private boolean isMove": "public boolean isMove", "private void undo": "void undo"}
    report = quickly(graded, EXAM, edits)
    assert (report.verdict, not_passed(report)) == (
        "correct",
        ["private_move_test", "private_undo"],
    )
    assert "isMovePossible(" in report.to_html()
    assert "undoLastMove() is package-private" in report.to_html()


@pytest.mark.usefixtures("fewer_chess_lines")
def test_a_public_helper_with_a_likely_name_fails_no_private_method(graded):
    helpers = "public boolean isValidPlace(int n) { return n > 0; } public void restoreRights() {}"
    edits = {
        "isMovePossible": "tryOut",
        "undoLastMove": "goBack",
        "public int getWinner": f"{helpers} public int getWinner",
    }
    assert quickly(graded, EXAM, edits).score == 100


FAULTS = {
    "a pawn that jumps": (
        "refuses",
        r"accepts [cf][27]-[cf][45]",
        2,
        STANDARD,
        {
            (
                'if piece.kind == "p" and (x, y + piece.side) not in self.pieces:\n'
                "            yield x, y + piece.side"
            ): (
                'if piece.kind == "p":\n'
                "            yield from {(x, y + piece.side)} - self.pieces.keys()"
            )
        },
    ),
    "no double step": (
        "accepts",
        "In the opening position, it refuses the legal move .2-.4",
        0,
        STANDARD,
        {"if origin not in self.touched and (x": "if origin in self.touched and (x"},
    ),
    "a move into check": (
        "refuses",
        "pinned|check",
        4,
        EXAM,
        {"return safe;": "return true;"},
    ),
    "a crash on an empty square": (
        "refuses",
        "NullPointerException at ChessBoard.java",
        0,
        EXAM,
        {"piece == null || piece.colour != turn": "piece.colour != turn"},
    ),
    "castling after a check": (
        "refuses",
        "accepts e[18]-g[18]",
        11,
        EXAM,
        {"king.hasMoved || king.hasBeenInCheck": "king.hasMoved || inCheck(king.colour)"},
    ),
    "castling leaves the rook behind": (
        "refuses",
        "accepts [dg][18]-f[18], though the rook on f[18]",
        9,
        EXAM,
        {"if (rook != null) rook.column = column == 'g' ? 'f' : 'd';": ""},
    ),
    "no promotion": (
        "accepts",
        "refuses the legal move",
        10,
        EXAM,
        {"piece.type = promotion;": ";"},
    ),
    "en passant leaves the pawn": (
        "refuses",
        "there is no piece on d[45]",
        8,
        STANDARD,
        {"del self.pieces[target[0], origin[1]]": "pass"},
    ),
    "a refusal passes the turn": (
        "refusal_changes_nothing",
        "is tried and refused",
        0,
        STANDARD,
        {
            "target):\n            return False\n        double": (
                "target):\n            self.side = -self.side\n            return False\n"
                "        double"
            )
        },
    ),
    "a refused move of the king forfeits castling": (
        "refusal_changes_nothing",
        r"\(e[18]-.. is tried and refused\)",
        7,
        STANDARD,
        {
            "target):\n            return False\n        double": (
                "target):\n            self.touched |= {origin} & {(4, 0), (4, 7)}\n"
                "            return False\n        double"
            )
        },
    ),
    "stalemate taken for checkmate": (
        "checkmate",
        r"it is stalemate, but isCheckmate\(\) gives true",
        19,
        EXAM,
        {"if (!inCheck(turn)) return false;": ""},
    ),
    "only the king's moves save it from mate": (
        "checkmate",
        r"it is only check, but is_checkmate\(\) gives true",
        3,
        STANDARD,
        {
            "if piece.side == self.side]\n        return not": (
                "if (piece.side, piece.kind) == (self.side, 'k')]\n        return not"
            ),
        },
    ),
    "the loser named as winner": (
        "winner",
        r"Black has won, but getWinner\(\) gives 1, which stands for White",
        5,
        EXAM,
        {"isCheckmate() ? 3 - turn": "isCheckmate() ? turn"},
    ),
    "a reset that keeps the turn": (
        "reset",
        "then reset.*refuses the legal move e2-e4",
        0,
        EXAM,
        {"private int turn;": "private int turn = 1;", "turn = ChessPiece.WHITE;": ""},
    ),
}


SHOWN_BY = {
    "a pawn that jumps": ["a knight in front of a pawn"],
    "a move into check": ["a check that can only be blocked", "a capture by a pinned piece"],
    "castling after a check": ["castling after a check"],
    "castling leaves the rook behind": ["after castling short"],
    "no promotion": ["promotion", "a promoted Q"],
    "en passant leaves the pawn": ["after en passant"],
    "a refused move of the king forfeits castling": ["castling short"],
    "stalemate taken for checkmate": ["stalemate"],
    "only the king's moves save it from mate": ["a check that can only be blocked"],
}
"""The lines that are there to catch a fault. The others show in any line."""


@pytest.mark.parametrize("fault", FAULTS)
def test_a_fault_is_found_and_shown_in_a_few_moves(graded, fault, only_chess_lines):
    only_chess_lines(*SHOWN_BY.get(fault, ()))
    check, evidence, most_moves, *sample = FAULTS[fault]
    report = quickly(graded, *sample)
    assert (report.verdict, report[check].status) == ("faulty", "failed"), report
    assert re.search(evidence, report[check].message), report
    assert len(report[check].game.history) <= most_moves, report


def test_a_fault_that_only_a_random_game_meets_is_shrunk(graded, only_chess_lines):
    only_chess_lines()
    shy = "(target == null || target.type != KNIGHT || toColumn < 'g')"
    report = graded(EXAM, {"rows * columns == 2": f"rows * columns == 2 && {shy}"})
    assert "refuses the legal move" in report["accepts"].message
    assert len(report["accepts"].game.history) <= 10, report


def test_every_prepared_line_is_legal_and_the_endings_are_what_they_claim():
    for name, line in lines._PREPARED.items():
        board = bw.ChessBoard()
        board.push(*line.split())
        assert board.is_checkmate() == line.endswith("#"), name
        assert board.is_stalemate() == (name == "stalemate"), name
    assert len(lines.prepared("standard")) >= 2 * len(lines._PREPARED) - 1


@pytest.mark.usefixtures("fewer_chess_lines")
def test_one_fault_does_not_hide_another(graded):
    edits = {
        "piece == null || piece.colour != turn": "piece.colour != turn",
        "return safe;": "return true;",
        "isCheckmate() ? 3 - turn": "isCheckmate() ? turn",
    }
    refuses = quickly(graded, EXAM, edits)["refuses"].message
    assert "NullPointerException" in refuses
    assert "it accepts" in refuses


def test_a_board_that_cannot_reach_a_checkmate_earns_nothing_for_seeing_none(graded):
    report = quickly(graded, EXAM, {"turn = 3 - turn;": ""})
    assert report.verdict == "faulty"
    assert [report[check].score for check in ("checkmate", "winner", "refuses")] == [0, 0, 0]
    assert report["checkmate"].kind == "not tried"


def test_moves_that_the_course_left_out_are_neither_asked_for_nor_tried(graded, only_chess_lines):
    edits = {
        'if piece.kind == "k" and origin not in self.touched:': "if False:",
        'elif piece.kind != "p" or target == self.passed:': 'elif piece.kind != "p":',
        'if piece.kind == "p" and target[1] in (0, 7):': "if False:",
    }
    without = ["castling", "en passant", "promotion"]
    assert quickly(graded, STANDARD, edits, without=without, seeds=[1]).score == 100
    only_chess_lines("castling short", "en passant", "a promoted Q")
    for rule in without:
        rest = [other for other in without if other != rule]
        assert quickly(graded, STANDARD, edits, without=rest).verdict != "correct", rule


OTHER_SHAPE = {"def make_move(self, text):": "def make_move(self, *, text):"}


@pytest.mark.usefixtures("fewer_chess_lines")
def test_the_adapter_that_is_printed_can_be_filled_in(graded, tmp_path_factory):
    doubt = quickly(graded, STANDARD, OTHER_SHAPE)
    assert doubt.verdict == "unverified"
    form = doubt["accepts"].message.partition("adapter='adapter.py':")[2]
    for filling in (
        "self.board.make_move(text=move)",
        "self.board.is_checkmate()",
        "{None: 0, 'WHITE': 1, 'BLACK': 2}[getattr(self.board.winner, 'name', None)]",
    ):
        form = form.replace("...", filling, 1)
    (adapter := tmp_path_factory.mktemp("course") / "adapter.py").write_text(form)
    report = quickly(graded, STANDARD, OTHER_SHAPE, adapter=adapter)
    assert (report.verdict, report.score, report.max_score) == ("correct", 80, 80)

    adapter.write_text(form.replace("'WHITE': 1, 'BLACK': 2", "'WHITE': 2, 'BLACK': 1"))
    assert not_passed(quickly(graded, STANDARD, OTHER_SHAPE, adapter=adapter)) == ["winner"]

    adapter.write_text(form.partition("    def is_checkmate")[0])
    checks = quickly(graded, STANDARD, OTHER_SHAPE, adapter=adapter).checks
    assert [c.name for c in checks] == ["loads", "accepts", "refuses", "refusal_changes_nothing"]


@pytest.mark.parametrize(
    ("answer", "faults"),
    [
        (Answer(None), 0),
        (Answer(0), 0),
        (Answer(error=Mishap(Cause.EXCEPTION, "ValueError", deliberate=True)), 0),
        (Answer(1), 1),
    ],
)
def test_an_adapter_may_name_nobody_as_it_may_in_any_game(answer, faults):
    endings = Endings.__new__(Endings)
    endings._driver, endings._constants = SimpleNamespace(adapted=True), {"White": 1, "Black": 2}
    endings.mate, endings.winner = (
        None,
        Calibration(Question("winner()", "winner", [("call",)]), {}),
    )
    board = bw.ChessBoard()
    assert len(list(endings.faults(board, Answer(True), [answer]))) == faults
    for move in lines.uci(lines.BLACK_MATES, "exam"):
        board.make_move(move)
    assert len(list(endings.faults(board, Answer(True), [answer]))) == 1


def test_a_board_that_cannot_be_rewound_is_played_again(graded, monkeypatch):
    monkeypatch.setattr(lines, "prepared", lambda rules: [["e2e4"]])
    # The probe restores nothing in an object of a library's class.
    kept = (
        "import types\nclass Kept:\n"
        "    def __get__(self, board, _): return board and board.kept.side\n"
        "    def __set__(self, board, side):\n"
        "        vars(board).setdefault('kept', types.SimpleNamespace()).side = side\n"
        "class ChessBoard:\n    side = Kept()"
    )
    report = quickly(graded, STANDARD, {"class ChessBoard:": kept})
    assert report["refusal_changes_nothing"].status == "passed", str(report)


def test_an_adapter_that_does_not_fit_is_not_the_students_fault(graded, tmp_path_factory):
    (adapter := tmp_path_factory.mktemp("course") / "Adapter.java").write_text(
        "class Adapter { boolean makeMove(String move) { return new ChessBoard().go(move); } }"
    )
    report = quickly(graded, EXAM, {}, adapter=adapter)
    assert (report.verdict, report["loads"].kind) == ("unverified", "given does not fit")
