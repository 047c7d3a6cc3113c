"""Playing and drawing a `TurnGame`, and what is said when its own methods go wrong."""

import pickle
from xml.etree import ElementTree

import pytest

import boardwright as bw
from boardwright.players import Scripted, perfect, random
from support.turn_games import Graph, Nim, TicTacToe


def nim_with(**members):
    return type("Odd", (Nim,), members)(1)


def texts(drawing):
    return [each.text for each in ElementTree.fromstring(drawing.svg).iter() if each.text]


def test_a_game_is_played_by_hand():
    game = Nim()
    assert (game.make_move("0 3"), game.make_move("0 1")) == (True, False)
    assert (game.state, game.turn, game.history, str(game)) == ((0, 4, 5), 2, ("0 3",), "(0, 4, 5)")
    assert game.play(players=(Scripted(["0 3", "2 5"]), Scripted(["1 4"]))) == 1
    assert (game.legal_moves(), repr(game)) == ([], "<Nim: player 1 has won>")
    assert (game.play(), len(game.history)) == (1, 3)
    game.reset()
    assert (game.state, game.turn, game.winner) == (Nim.start, 1, None)


@pytest.mark.parametrize(
    ("player", "message"),
    [
        (Scripted("9"), r"player 1 \(Scripted.*'9' cannot be played: the legal moves are '0', '1'"),
        (lambda game, rng: 4, r"player 1 \(<lambda>\): a move must be a str, not int"),
        (lambda game, rng: game.make_move("0") and "1", "must return its move"),
    ],
)
def test_a_foul_names_the_player(player, message):
    with pytest.raises(bw.IllegalMoveError, match=message):
        TicTacToe().play(players=(player, None))


def test_a_tournament_has_draws_and_forfeits():
    players = {"perfect": perfect, "again": perfect, "wild": lambda game, rng: "x"}
    tournament = bw.round_robin(TicTacToe(), players, 2, seed=1)
    assert tournament.results("perfect", "again").winner.tolist() == [0, 0]
    assert len(tournament.forfeits) == 8


def fail_late(self, state, player, move):
    return 1 / 0 if (state, move) == ((3, 0, 5), "2 2") else Nim.after(self, state, player, move)


@pytest.mark.parametrize(
    ("members", "message"),
    [
        ({"after": fail_late}, r"Odd.after\(\(3, 0, 5\), [12], '2 2'\) raised ZeroDivisionError"),
        (
            {"after": lambda *_: [1]},
            r"5\), 1, '0 1'\) returned \[1\], but a state must be hashable",
        ),
        ({"after": lambda *_: None}, "returned None, not the new state"),
        ({"moves_from": lambda *_: None}, r"moves_from\(\(3, 4, 5\), 1\) returned None"),
        ({"moves_from": lambda *_: [1]}, "gave the move 1, but a move must be a str"),
        (
            {"winner_at": lambda *_: 0},
            r"winner_at\(\(0, 0, 0\), [12]\) returned 0, not 1, 2 or None",
        ),
        ({"start": [3]}, r"Odd.start is \[3\], but a state must be hashable"),
    ],
)
def test_a_fault_in_the_rules_names_the_state_and_the_move(members, message):
    for call in (bw.exact, lambda game: bw.simulate(game, 10)):
        with pytest.raises(bw.RulesError, match=message):
            call(nim_with(**members))


def test_a_fault_in_the_rules_keeps_its_cause_changes_nothing_and_is_no_forfeit():
    game = nim_with(after=fail_late, start=(3, 0, 5))
    with pytest.raises(bw.RulesError) as caught:
        game.make_move("2 2")
    assert (type(caught.value.__cause__), game.history) == (ZeroDivisionError, ())
    with pytest.raises(bw.RulesError):
        bw.round_robin(game, [Scripted(["2 2"]), lambda game, rng: "0 1"], 1)


def test_a_rules_error_that_is_not_the_games_own_is_a_forfeit():
    def bot(game, rng):
        return nim_with(after=fail_late, start=(3, 0, 5)).make_move("2 2")

    assert len(bw.round_robin(TicTacToe(), [bot, random], 1).forfeits) == 2


def test_kept_moves_do_not_rest_on_the_order_of_the_legal_ones(monkeypatch):
    results = bw.simulate(Nim(), 1, players=[lambda game, rng: game.legal_moves()[0]] * 2)
    history, moves_from = results.game(0).history, Nim.moves_from
    monkeypatch.setattr(Nim, "moves_from", lambda *arguments: moves_from(*arguments)[::-1])
    assert results.game(0).history == history


def test_a_class_that_lacks_something_is_told_what():
    with pytest.raises(TypeError, match="after"):
        type("Half", (bw.TurnGame,), {"moves_from": Nim.moves_from})()
    with pytest.raises(bw.RulesError, match="Bare has no start"):
        type("Bare", (bw.TurnGame,), {"moves_from": print, "after": print})().play()
    with pytest.raises(TypeError, match=r"must call super\(\).__init__"):
        nim_with(__init__=lambda self, rng: None).play()
    with pytest.raises(TypeError, match="not the class Nim"):
        bw.simulate(Nim, 1)


def test_a_set_of_moves_is_put_in_order():
    game = nim_with(moves_from=lambda *arguments: set(Nim.moves_from(*arguments)))
    assert game.legal_moves() == Nim().legal_moves()


def test_an_override_of_make_move_is_called_by_simulate_and_refused_by_exact():
    made = []
    game = nim_with(make_move=lambda self, move: made.append(move) or Nim.make_move(self, move))
    assert bw.simulate(game, 5).length.sum() == len(made)
    with pytest.raises(bw.BoardwrightError, match="use simulate instead"):
        bw.exact(game)


def test_a_pickle_is_checked_against_the_rules_as_they_now_are(monkeypatch):
    game = Nim()
    game.make_move("2 5")
    saved = pickle.dumps(game)
    monkeypatch.setattr(Nim, "start", (1, 1, 1))
    with pytest.raises(bw.BoardwrightError, match="'2 5' cannot be played"):
        pickle.loads(saved)


def test_a_grid_may_be_ragged_and_hold_numbers():
    game = nim_with(grid=lambda self, state: [["o"] * 2, [12], [".", " ", "x"]])
    assert game.to_numpy().tolist() == [[111, 111, 0], [12, 0, 0], [0, 0, 120]]
    assert str(game).splitlines() == [" o  o  .", "12  .  .", " .  .  x"]
    with pytest.raises(bw.BoardwrightError, match="give it a method grid"):
        Nim().to_numpy()


def test_a_picture_has_the_symbols_or_else_the_state_and_keeps_them_as_text():
    game = TicTacToe()
    game.play(players=(Scripted("0 1 2"), Scripted("3 4")))
    shown = texts(game.picture())
    assert (shown.count("X"), shown.count("O")) == (3, 2)
    assert "Move 5: player 1 plays 2 · player 1 has won" in shown
    assert "(3, 4, 5)" in texts(Nim().picture())
    assert "<b>&" in texts(nim_with(grid=lambda *_: [["<b>&"]]).picture())


def test_a_replay_of_a_long_game_has_its_last_moves():
    game = Graph([[1], [2], [0]])
    game.play(players=(random, random), max_moves=1500)
    shown = texts(game.replay())
    assert "The last 1,000 of 1,500 moves" in shown
    assert sum(text.startswith("Move ") for text in shown) == 1001
