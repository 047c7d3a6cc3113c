"""An answer to the exam is ChessBoard alone, however it keeps its pieces and tells the end."""

import re

import pytest

from boardwright.grading import grade
from support.submissions import not_passed, source

ANSWER = source("exam/ChessBoard.java")
STORAGE = re.search(r"    private void add.*?\n\n", ANSWER, re.DOTALL)[0]
RESULT = re.search(r"    public String result.*", ANSWER)[0]
MATED = "(attacked() && stuck())"
KEY = '"" + p.getColumn() + p.getRow()'
FIND = (
    "for (ChessPiece p : squares) if ({}square(p.getRow(), "
    "p.getColumn()) == square) return p; return null;"
)


def stored(kind, new, add, remove, at, more=""):
    return {
        "private ChessPiece[][] squares;": f"private {kind} squares; {more}",
        "new ChessPiece[8][8]": new,
        STORAGE: f"void add(ChessPiece p) {{ {add} }} void remove(ChessPiece p) {{ {remove} }}"
        f"ChessPiece at(int square) {{ {at} }}",
    }


SHAPES = {
    "rows from the top, and a sentence": {},
    "a list, and one int with 0 for nobody": stored(
        "List<ChessPiece>",
        "new ArrayList<>()",
        "squares.add(p);",
        "squares.remove(p);",
        FIND.format(""),
    )
    | {
        RESULT: f"public int checkmate() {{ return !{MATED} ? 0 : turn == WHITE ? BLACK : WHITE; }}"
    },
    "a list that keeps captured pieces, and a test for each colour": stored(
        "Set<ChessPiece>",
        "new LinkedHashSet<>()",
        "squares.add(p); p.color = -7;",
        "p.color = -8;",
        FIND.format("p.color == -7 && "),
    )
    | {RESULT: f"public boolean isCheckmated(int colour) {{ return colour == turn && {MATED}; }}"},
    "a map, and a winner that is printed": stored(
        "Map<String, ChessPiece>",
        "new HashMap<>()",
        f"squares.put({KEY}, p);",
        f"squares.remove({KEY});",
        'return squares.get("" + (char) (97 + square % 8) + (square / 8 + 1));',
    )
    | {
        RESULT: f"public boolean isMate() {{ if (!{MATED}) return false;"
        ' System.out.println(turn == WHITE ? "Black wins" : "White wins"); return true; }'
    },
    "one row of cells, a column as a number, and a package": stored(
        "Cell[]",
        "java.util.stream.Stream.generate(Cell::new).limit(64).toArray(Cell[]::new)",
        "squares[square(p.row, p.column)].piece = p;",
        "squares[square(p.row, p.column)].piece = null;",
        "return squares[square].piece;",
        "static class Cell { ChessPiece piece; }",
    )
    | {
        "p.makeMove(row, column)": "p.makeMove(row, column - 'a')",
        "import java": "package q3; import java",
    },
    "values in a comment, and only one of its own": {
        "private int turn;": (
            "private int turn; static final int KING = 3; // WHITE = 0, BLACK = 1\n"
        )
    },
    "constants of its own, and castling left to the piece": {
        "private int turn;": (
            "private int turn; static final int WHITE = 5, BLACK = 0, KING = 7, PAWN = 2;"
        ),
        "castles(p, row, column) || ": "",
    },
}


@pytest.fixture
def graded(jdk, tmp_path):
    def grade_answer(edits, **options):
        (path := tmp_path / "ChessBoard.java").write_text(source("exam/ChessBoard.java", edits))
        return grade("chess", path, seeds=[], **options)

    return grade_answer


@pytest.mark.parametrize("shape", SHAPES)
def test_a_right_answer_has_full_marks_with_no_options(graded, shape, request):
    if STORAGE in SHAPES[shape]:  # How pieces are kept has no bearing on the finer rules.
        request.getfixturevalue("fewer_chess_lines")
    report = graded(SHAPES[shape])
    assert (report.verdict, report.score) == ("correct", 100), str(report)


@pytest.mark.usefixtures("fewer_chess_lines")
def test_a_fault_is_the_students_under_every_reading_of_the_exam(graded):
    report = graded({'"Black wins" : "White wins"': '"White wins" : "Black wins"'})
    assert (report.verdict, not_passed(report)) == ("faulty", ["winner"])


@pytest.mark.parametrize(
    ("edits", "member"),
    [({"p.getColour()": "p.getSide()"}, "ChessPiece.getSide"), ({"== CASTLE": "== ROOK"}, "ROOK")],
)
def test_an_invented_member_is_named_and_left_to_a_person(graded, edits, member):
    report = graded(edits)
    assert report.verdict == "unverified"
    assert f"It uses {member} in a way" in report["loads"].message


def test_an_undo_that_loses_a_piece_shows_in_refusals_as_well_as_in_checkmates(
    graded, only_chess_lines
):
    only_chess_lines()
    report = graded(
        {
            "if (taken != null) add(taken);": (
                "if (taken != null && moved.getType() != KING) add(taken);"
            )
        }
    )
    assert report["refusal_changes_nothing"].status == "failed", str(report)


def test_a_constant_whose_value_cannot_be_read_is_left_to_a_person(graded):
    report = graded({"private int turn;": "int turn; static int WHITE = 0, BLACK = 1 - WHITE;"})
    assert (report.verdict, report["loads"].kind) == ("unverified", "constant not read")


def test_an_ordinary_compile_error_is_the_students(graded):
    report = graded({"return safe;": "return save;"})
    assert (report.verdict, report["loads"].kind) == ("faulty", "compile error")


def test_pieces_that_cannot_be_found_are_our_trouble(graded):
    hidden = stored(
        "Optional<ChessPiece[]>",
        "Optional.of(new ChessPiece[64])",
        "squares.get()[square(p.row, p.column)] = p;",
        "squares.get()[square(p.row, p.column)] = null;",
        "return squares.get()[square];",
    )
    report = graded(hidden)
    assert report.verdict == "unverified"
    assert "could not find the pieces" in report["accepts"].message
