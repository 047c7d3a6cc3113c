"""The widget without a browser: the page's messages go in, and what it is to show comes out."""

import random
import sys

import chess
import pytest
from IPython.core.events import EventManager, available_events

import boardwright as bw
from boardwright._widget import view
from boardwright.players import Scripted, Search
from support.drawings import chess_game, finished, funky_game, texts
from support.turn_games import Nim, TicTacToe


class Page:
    def __init__(self, game, opponent=None):
        self.widget = game.widget(opponent)

    def __getattr__(self, name):
        state = self.widget.get_state()
        return {**state["_board"], **state["_play"]}[name]

    def click(self, *names):
        squares = {name: square and list(square) for square, name in self.cells}
        for name in names:
            self.widget._handle_custom_msg({"square": squares[str(name)]}, [])

    def press(self, label):
        self.widget._handle_custom_msg({"button": label}, [])

    @property
    def marked(self):
        names = dict(self.cells)
        return {names[square] for square in self.targets}

    @property
    def labels(self):
        return [label for label, _ in self.buttons]


@pytest.mark.parametrize(
    ("fen", "rules"),
    [
        ("r3k2r/1P4P1/8/3pP3/8/8/1p4p1/R3K2R w KQkq d6 0 1", "standard"),
        ("1r2k1r1/pppppppp/8/8/8/8/PPPPPPPP/1R2K1R1 w GBgb - 0 1", "chess960"),
    ],
)
@pytest.mark.parametrize("seed", range(3))
def test_clicks_make_the_moves_that_python_chess_allows(fen, rules, seed):
    rng, board = random.Random(seed), bw.ChessBoard(fen, rules=rules)
    peer, page = chess.Board(fen, chess960=rules == "chess960"), Page(board)
    while peer.ply() < 20 and not peer.is_game_over():
        moves = list(peer.legal_moves)
        rare = [m for m in moves if m.promotion or peer.is_castling(m) or peer.is_en_passant(m)]
        move = rng.choice(rare or moves)
        page.click(move.uci()[:2])
        assert page.marked == {m.uci()[2:4] for m in moves if m.from_square == move.from_square}
        page.click(move.uci()[2:4])
        if move.promotion:
            assert sorted(page.labels) == ["Bishop", "Knight", "Queen", "Rook"]
            page.press(chess.piece_name(move.promotion).capitalize())
        peer.push(move)
        assert board.history[-1].uci() == move.uci()
        assert (page.svg, page.labels) == (board.picture().svg, [])


@pytest.mark.parametrize(
    ("clicks", "words"),
    [
        ("a1 a5", "The pawn on a2 blocks the way"),
        ("e2 e5", "A pawn does not move from e2 to e5"),
        ("e7", "Click one of White's pieces first"),
        ("e2 e2 e4", "Click one of White's pieces first"),
    ],
)
def test_an_illegal_try_gets_its_reason(clicks, words):
    board = bw.ChessBoard()
    page = Page(board)
    page.click(*clicks.split())
    assert (page.words, page.refused, page.selected, board.history) == (words, True, None, ())
    page.click("e2", "g1")
    assert (page.refused, page.marked) == (False, {"f3", "h3"})


def test_a_promotion_can_be_called_off():
    board = bw.ChessBoard("7k/P7/8/8/8/8/8/K7 w - - 0 1")
    page = Page(board)
    page.click("a7", "a8", "a1")
    page.press("Queen")
    assert (page.labels, board.history) == ([], ())


def test_black_sits_at_the_bottom_and_the_opponent_replies():
    board = chess_game("f3")
    page = Page(board, Scripted("f3 g4"))
    assert page.cells[0][1] == "h1"
    page.click("e7", "e5", "d8", "h4", "a2", "a3")
    assert (board.winner, page.words) == (bw.BLACK, "The game is over")
    assert page.svg == board.picture(flipped=True).svg


def test_the_move_is_shown_while_the_opponent_thinks():
    seen = []

    def opponent(game, rng):
        seen.append((page.busy, texts(page.svg)[-1]))
        return Search(1)(game, rng)

    page = Page(bw.ChessBoard(), opponent)
    page.click("e2", "e4")
    assert (seen, page.busy) == ([(True, "1. e4 · Black to move")], False)


@pytest.mark.parametrize("fault", ["e4", RuntimeError("out of tea")])
def test_an_opponent_that_fails_is_reported_and_asked_again(fault):
    answers = ["e5", fault]

    def opponent(game, rng):
        if isinstance(answer := answers.pop(), Exception):
            raise answer
        return answer

    board = bw.ChessBoard()
    page = Page(board, opponent)
    page.click("e2", "e4")
    assert page.refused
    assert str(fault) in page.words
    page.click("a7")
    assert board.fen() == chess_game("e4 e5").fen()


def test_a_seed_gives_the_game_that_play_gives():
    moves = {"r": (0, 1), "b": (1, 0), "J": (2, 1)}
    game, twin = bw.Game(5, moves=moves), bw.Game(5, moves=moves)
    page = Page(game, bw.players.random)
    assert page.marked == {"(0, 1)", "(1, 0)", "(2, 1)"}
    page.click((0, 0), (1, 1))
    assert page.words == "The knight cannot reach (1, 1): it can go to (0, 1), (1, 0) or (2, 1)"
    while page.marked:
        page.click(min(page.marked))
    twin.play(players=(lambda game, rng: game.legal_moves()[0], bw.players.random))
    page.click((0, 1))
    assert game.history == twin.history


def test_a_board_too_large_for_squares_has_buttons():
    game = bw.Game(rows=100, columns=100)
    page = Page(game)
    page.click("Board")
    assert page.labels == ["d", "r", "b"]
    page.press("b")
    assert game.position == (1, 0)


@pytest.mark.parametrize(("size", "square"), [(3, (1, 1)), (40, "Board")])
def test_a_click_moves_the_next_token(size, square):
    board = funky_game(size=size)
    page = Page(board)
    page.click(*[square] * 20)
    assert page.svg == finished(funky_game(size=size), max_moves=20).picture().svg


class Hop(bw.TurnGame):
    """A piece steps right, or jumps and takes the next one. It may also be crowned, or pass."""

    start = "xo.x."

    def moves_from(self, state, player):
        return {"xo.x.": ["..xx.", "xo..x", "xo.X.", "xo.x."]}.get(state, [])

    def after(self, state, player, move):
        return move

    def grid(self, state):
        return [state]


def test_a_turn_games_squares_are_told_from_its_grid():
    game = TicTacToe()
    page = Page(game, bw.players.perfect)
    page.click((0, 2), (0, 2))
    assert game.history == ("2", "4")
    assert "the legal moves are '0', '1', '3'" in page.words

    for clicks, state in [([(0, 0), (0, 2)], "..xx."), ([(0, 3), (0, 4)], "xo..x")]:
        game = Hop()
        page = Page(game)
        assert page.labels == ["xo.X.", "xo.x."]
        page.click(*clicks)
        assert game.state == state


def test_a_turn_game_without_a_grid_has_a_button_a_move():
    game = Nim()
    page = Page(game)
    assert page.labels == game.legal_moves()
    page.press("2 5")
    page.press("2 5")
    assert game.history == ("2 5",)


def test_a_click_on_a_stale_board_only_redraws_it():
    game = bw.Game()
    page = Page(game)
    game.make_move("r")
    page.click((1, 1))
    assert (game.position, page.marked) == ((0, 1), {"(0, 2)", "(1, 1)", "(1, 2)"})


def test_it_follows_the_cells_that_run_until_it_is_closed(monkeypatch):
    class Shell:
        events = EventManager(None, available_events)

    monkeypatch.setattr(view, "get_ipython", Shell)
    game = Nim()
    game.make_move("0 1")
    page = Page(game)
    game.reset()
    game.make_move("0 2")
    Shell.events.trigger("post_run_cell", None)
    assert page.svg == game.picture().svg
    page.widget.close()
    assert Shell.events.callbacks["post_run_cell"] == []


def test_a_subclass_keeps_its_own_make_move_and_its_own_widget():
    class Strict(bw.ChessBoard):
        def make_move(self, move):
            return move.from_square == "d2" and super().make_move(move)

    board = Strict()
    page = Page(board)
    board.widget = "mine"
    page.click("e2", "e4")
    assert "make_move turned down e2e4" in page.words
    page.click("d2", "d4")
    assert (len(board.history), board.copy().widget) == (1, "mine")


def test_refusals(monkeypatch):
    with pytest.raises(TypeError, match="opponent must be a callable"):
        bw.Game().widget("perfect")
    with pytest.raises(bw.BoardwrightError, match="takes no opponent"):
        funky_game().widget(bw.players.random)
    monkeypatch.setitem(sys.modules, "anywidget", None)
    with pytest.raises(ModuleNotFoundError, match="pip install anywidget"):
        bw.Game().widget()


def test_on_a_finished_game_the_seat_is_chosen_once_there_is_a_move():
    (game := bw.Game(1)).play()
    page = Page(game, bw.players.random)
    game.reset()
    page.click((1, 1))
    assert (page.words, game.history) == ("Player 1: click a marked square", ())
    with pytest.raises(TypeError, match="not the class Search"):
        bw.ChessBoard().widget(Search)
