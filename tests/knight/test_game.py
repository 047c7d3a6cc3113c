"""`Game`, step by step and through `play`."""

from unittest import mock

import pytest

import boardwright as bw
from boardwright.players import Scripted
from support.games import Draws


def letters(game):
    return "".join(record.move for record in game.history)


def test_a_new_game():
    game = bw.Game()
    assert game.moves == ("d", "r", "b")
    assert (game.position, game.turn, game.winner, game.history) == ((0, 0), 1, None, ())
    assert game.board.tolist() == [[1] + [0] * 7] + [[0] * 8] * 7


def test_the_board_is_read_only():
    with pytest.raises(ValueError, match="read-only"):
        bw.Game().board[0, 0] = 0


def test_a_round_step_by_step():
    game = bw.Game(rows=3, columns=4)
    assert game.legal_moves() == ["d", "r", "b"]
    assert all(map(game.make_move, "bd"))
    assert str(game) == ". . . .\n. . . .\n. N . ."
    assert game.legal_moves() == ["r"]
    assert not any(map(game.make_move, ["d", "b", "R", "rr", "", "\ud800"]))
    assert all(map(game.make_move, "rr"))
    assert game.history == ((1, "b", 1, 0), (2, "d", 2, 1), (1, "r", 2, 2), (2, "r", 2, 3))
    assert game.history[0]._fields == ("player", "move", "row", "column")
    assert (game.winner, game.legal_moves(), game.make_move("r")) == (2, [], False)
    game.reset()
    assert (game.position, game.turn, game.winner, game.history) == ((0, 0), 1, None, ())


def test_select_player_two_move_is_one_draw_and_no_move():
    game = bw.Game(Draws(2, 0, 1))
    assert [game.select_player_two_move() for _ in range(3)] == ["b", "d", "r"]
    assert (game.rng.bounds, game.history) == ([3, 3, 3], ())


def test_play_finishes_the_round_and_then_starts_a_new_one():
    game = bw.Game(Draws(0, 0, 1, 1, 1))
    assert all(map(game.make_move, "dd"))
    assert (game.play(), letters(game)) == (1, "ddddddd")
    assert (game.play(), letters(game)) == (1, "drrrrrrbbbbbb")


def test_an_override_of_select_player_two_move_counts_except_on_the_edge():
    class AlwaysDown(bw.Game):
        calls = 0

        def select_player_two_move(self):
            self.calls += 1
            return "b"

    game = AlwaysDown()
    assert (game.play(), letters(game), game.calls) == (1, "dbbbbbbrrrrrr", 3)


@pytest.mark.parametrize("on_class", [False, True])
def test_a_patched_method_counts(on_class):
    game = bw.Game(1)
    with mock.patch.object(bw.Game if on_class else game, "select_player_two_move") as select:
        select.return_value = "d"
        game.play()
    assert letters(game) == "ddddddd"


@pytest.mark.parametrize(
    ("player", "message"),
    [
        (Scripted("x"), r"player 2 \(Scripted\(\['x'\]\)\): 'x' is not a move"),
        (Scripted("rrrd"), r"player 2 .*'d' would leave the board: the only move .* is 'b'"),
        (Scripted("d"), "player 2 .*the script has run out"),
        (lambda game, rng: "x", r"player 2 \(<lambda>\): 'x' is not a move"),
        (lambda game, rng: None, "player 2 .*a move must be a str, not NoneType"),
        (lambda game, rng: game.make_move("d"), "player 2 .*must return its move"),
    ],
)
def test_an_illegal_move_names_the_player_and_the_move(player, message):
    with pytest.raises(bw.IllegalMoveError, match=message):
        bw.Game().play(players=(None, player))


def test_one_script_serves_many_games():
    players = (Scripted("dddd"), Scripted(["d", "d", "d"]))
    assert [bw.Game().play(players=players) for _ in range(2)] == [1, 1]


@pytest.mark.parametrize(("rows", "columns"), [(1, 1), (0, 8), (8, -1), (10_001, 8), (8, 10**30)])
def test_a_board_without_a_race_is_refused(rows, columns):
    with pytest.raises(bw.BoardwrightError, match="10000"):
        bw.Game(rows=rows, columns=columns)
