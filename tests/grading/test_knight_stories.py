"""What the knight judge tells of a game must be the game that was played."""

import re

import pytest

import boardwright as bw
from boardwright.grading import grade
from support.submissions import not_passed, source

MOVES = {"d": (1, 1), "r": (0, 1), "b": (1, 0), "k": (2, 1)}
SETUP = bw.Game(rows=6, columns=9, moves=MOVES, last_mover_wins=False)
# It plays as if the last mover won. The parameters named s wander over the board ahead of it.
SEARCHER = """
import java.util.*;

public class Game {
    private record Sq(int r, int c) {
        Sq go(char m) { return new Sq(r + (m == 'k' ? 2 : m == 'r' ? 0 : 1), m == 'b' ? c : c+1); }
        boolean on() { return r < 6 && c < 9; }
    }
    private final int[][] board = new int[6][9];
    private final char[] moves = {'d', 'r', 'b', 'k'};
    private final Map<Sq, Boolean> memo = new HashMap<>();
    private final Random rng;
    private Sq at = new Sq(0, 0);

    public Game(Random generator) { rng = generator; board[0][0] = 1; }

    public char selectPlayerTwoMove() { return moves[rng.nextInt(4)]; }

    private List<Character> legal(Sq s) {
        List<Character> found = new ArrayList<>();
        for (char m : moves) if (s.go(m).on()) found.add(m);
        return found;
    }

    private boolean wins(Sq s) {
        if (memo.containsKey(s)) return memo.get(s);
        boolean w = false;
        for (char m : legal(s)) if (!wins(s.go(m))) w = true;
        memo.put(s, w);
        return w;
    }

    public int play() {
        int turn = 1;
        for (; !legal(at).isEmpty(); turn = 3 - turn) {
            char pick = legal(at).get(0);
            if (turn == 2) do pick = selectPlayerTwoMove(); while (!at.go(pick).on());
            else for (char m : legal(at)) if (!wins(at.go(m))) pick = m;
            board[at.r()][at.c()] = 0;
            at = at.go(pick);
            board[at.r()][at.c()] = 1;
        }
        return 3 - turn;
    }
}
"""


def only_fault(path):
    report = grade("knight", path, setup=SETUP)
    assert (report.verdict, not_passed(report)) == ("faulty", ["every_line"]), report
    return next(check for check in report.checks if check.name == "every_line")


def miscoded(tmp_path, steps, rows=6, columns=9):
    """The fault of a program with other steps, and its (square, letter, square) for that seed."""
    usual = '8, 8, {"d": (1, 1), "r": (0, 1), "b": (1, 0)}, True'
    text = source("knight/changed/table.py", {usual: repr((rows, columns, MOVES | steps, False))})
    (tmp_path / "Game.py").write_text(text, encoding="utf-8")
    check = only_fault(tmp_path / "Game.py")
    names, played = {}, []
    exec(text, names)
    game = names["Game"](bw.JavaRandom(int(re.match(r"With seed (\d+)", check.message)[1])))
    move = game.go

    def go(letter):
        square = game.row, game.col
        move(letter)
        played.append((square, letter, (game.row, game.col)))

    game.go = go
    game.play()
    return check, played


@pytest.mark.usefixtures("jdk")
def test_a_search_is_not_taken_for_a_badly_played_knight(tmp_path):
    (tmp_path / "Game.java").write_text(SEARCHER, encoding="utf-8")
    message = only_fault(tmp_path / "Game.java").message
    assert message.startswith("With seed 1, player 1 plays 'b' on (0, 0), which lets player 2")
    assert "The moves were b b b d d r r r r r r, to (5, 8)." in message


def test_a_miscoded_move_is_shown_where_it_is_made(tmp_path):
    check, played = miscoded(tmp_path, {"k": (1, 2)})
    letters = [letter for _, letter, _ in played]
    square, _, target = played[letters.index("k")]
    assert f"goes from {square} to {target}, which is not one move" in check.message
    assert f"The game began {' '.join(letters[: letters.index('k')])}, to" in check.message


def test_swapped_letters_are_named(tmp_path):
    check, played = miscoded(tmp_path, {"r": (1, 0), "b": (0, 1)})
    square, letter, target = next(move for move in played[1::2] if move[1] in "rb")
    assert f"{letter!r} is picked for player 2" in check.message
    assert f"goes from {square} to {target}" in check.message
    assert f"but {letter!r} is 1 {'right' if letter == 'r' else 'down'}." in check.message


def test_a_board_with_its_sides_swapped_is_left(tmp_path):
    check, played = miscoded(tmp_path, {}, rows=9, columns=6)
    inside = [letter for _, letter, (row, _) in played if row < 6]
    assert check.kind == "off the board"
    assert f"The game began {' '.join(inside)}, to" in check.message
