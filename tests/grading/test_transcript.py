"""The funky demo's output, as students save it."""

import re

import pytest

from boardwright.cli import main
from boardwright.grading import check_transcript
from support.submissions import not_passed

ROW = re.compile(r"^\|.*\|$", re.MULTILINE)


@pytest.fixture
def demo(capsys):
    main(["funky", "--seed", "3"])
    return capsys.readouterr().out


@pytest.fixture
def judged(tmp_path):
    def judge(text, encoding="utf-8"):
        (tmp_path / "output.txt").write_bytes(text.encode(encoding))
        return check_transcript(tmp_path / "output.txt")

    return judge


def rows(style):
    return lambda text: ROW.sub(lambda row: style(row[0].strip("|").split("|")), text)


def with_indexes(text):
    def board(match):
        lines = (f"{n} {line}" for n, line in enumerate(match[0].splitlines()))
        return "   0 1 2 3 4 5 6\n  ---------------\n" + "\n".join(lines) + "\n"

    return re.sub(r"(\|.*\|\n){7}", board, text)


STYLES = {
    "as printed": str,
    "spaces": rows(" ".join),
    "nothing between": rows("".join),
    "dots": lambda text: rows(" ".join)(text).replace("-", "."),
    "wide cells, blank when empty": rows(
        lambda cells: f"| {' | '.join(cells)} |".replace("-", " ")
    ),
    "a tilde for empty": lambda text: text.replace("-", "~"),
    "strokes between rows": rows(lambda cells: f"|{'|'.join(cells)}|\n - - - - - - -"),
    "brackets": rows(lambda cells: "".join(f"[{cell}]" for cell in cells)),
    "Arrays.toString": rows(lambda cells: f"[{', '.join(cells)}]"),
    "bars of their own": rows(lambda cells: "".join(f"|{cell}|" for cell in cells)),
    "no closing bar": rows(lambda cells: "|" + "|".join(cells)),
    "index headers": with_indexes,
    "index headers and spaces": lambda text: with_indexes(text).replace("|", " "),
    "a space before move": lambda text: text.replace("move", " move"),
    "a sentence for a move": lambda text: re.sub("(.)move", r"Token \1 moves:", text),
    "moves not announced": lambda text: re.sub(".move\n", "", text),
    "no empty lines": lambda text: text.replace("\n\n", "\n"),
    "double spacing": lambda text: text.replace("\n", " \n\n"),
    "an IDE's lines": lambda text: (
        '"C:\\Program Files\\Java\\bin\\java.exe" -javaagent:C:\\idea_rt.jar=5 Demo\nrun:\n'
        f" ----jGRASP exec: java Demo\n{text}\nBUILD SUCCESSFUL (total time: 0 seconds)\n"
        "Process finished with exit code 0\nme@home:~/winner$ \n"
    ),
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "another way to win": lambda text: re.sub("(.) won!", r"The winner is: \1", text),
    "other symbols": lambda text: text.translate(str.maketrans("@$&", "A#🦆")),
}


@pytest.mark.parametrize("style", STYLES)
def test_a_true_game_is_correct_in_any_style(demo, judged, style):
    report = judged(STYLES[style](demo))
    assert (report.verdict, report.score) == ("correct", 100), str(report)
    assert report["readable"].message == f"{demo.count('move') + 1} boards of 7 were read."


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
def test_it_reads_the_same_in_any_encoding(demo, judged, encoding):
    assert judged(demo.replace("\n", "\r\n"), encoding) == judged(demo)


def test_every_run_in_a_file_is_judged(demo, judged):
    assert judged(demo + "\nSecond run:\n" + demo).verdict == "correct"
    assert not_passed(judged(demo + demo.replace("& won", "@ won"))) == ["winner"]


def game(*steps, ending=""):
    """A transcript on a board of 3, from steps such as "@ -@- --- $-&"."""
    text = "|@|-|-|\n|-|-|-|\n|$|-|&|\n\n"
    for mover, *board in map(str.split, steps):
        text += f"{mover}move\n" + "".join(f"|{'|'.join(row)}|\n" for row in board) + "\n"
    return text + ending


@pytest.mark.parametrize(
    ("text", "check", "evidence"),
    [
        (game("@ @@- --- $-&"), "moves", "line 5, @ moves, and is then shown on (0, 0) and (0, 1)"),
        (game("@ --- --- $-&"), "moves", "shows it nowhere"),
        (game("@ -@- --- --&"), "moves", "$ is gone from (2, 0)"),
        (game("@ -@- --- $-&", "$ -@$ --- --&"), "moves", "not one step"),
        (game("@ --- --- @-&", "$ --- $-- @-&"), "turns", "$ moves, though it is not on the board"),
        (game("@ -@- --- $-&", "@ --@ --- $-&"), "turns", "@ moves again"),
        (game("@ --- --- @-&", ending="@ won!"), "winner", "with @ and & left"),
        (game("@ --- --- @-&", "& --- --- &--", ending="@ won!"), "winner", "@ is said to win"),
        (game("@ --- --- @-&", "& --- --- &--"), "winner", "no line was found that names it"),
        (game("@ --- --- @-&"), "winner", "stops with @ and & still on the board"),
    ],
    ids=lambda value: value if "\n" not in value else "",
)
def test_a_fault_is_found_with_its_line(judged, text, check, evidence):
    report = judged(text)
    assert (report.verdict, report[check].status) == ("faulty", "failed")
    assert evidence in report[check].message


def test_a_token_that_stays_is_no_fault(judged):
    steps = "@ @-- --- $-&", "$ @-- --- -$&", "& @-- --- -&-", "@ --- --- -@-"
    assert not_passed(judged(game(*steps, ending="@ won!"))) == []


@pytest.mark.parametrize("text", ["", "Hello\n", "\0\1\2" * 99, "@ won!"])
def test_a_file_with_no_board_is_unverified(judged, text):
    assert judged(text).verdict == "unverified"


def unannounced(*steps, ending=""):
    return re.sub(".move\n", "", game(*steps, ending=ending))


def test_a_move_that_is_not_announced_is_told_by_the_line_of_its_board(judged):
    text = unannounced("@ -@- --- $-&", "$ -@$ --- --&")
    assert "At line 9, $ goes" in judged(text)["moves"].message


@pytest.mark.parametrize(("boards_before", "faults"), [(1, ["winner"]), (2, []), (3, [])])
def test_the_winner_may_be_named_just_before_the_last_board_and_no_sooner(
    judged, boards_before, faults
):
    boards = unannounced("@ --- --- @-&", "& --- --- &--", "& --- --- &--").split("\n\n")
    boards.insert(boards_before, "& won!")
    assert not_passed(judged("\n\n".join(boards))) == faults
