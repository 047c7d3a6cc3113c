"""A game that is shown is the game that was played, whatever its players drew on."""

import pickle
import random
from concurrent.futures import ProcessPoolExecutor

import pytest

import boardwright as bw
from support.games import ALL_KINDS, plain, snapshot

FOR_TWO = ["knight", "changed knight", "chess", "tic-tac-toe"]


def unseeded(game, rng):
    return random.choice(game.legal_moves())


@pytest.mark.parametrize("name", FOR_TWO)
def test_a_bot_that_draws_elsewhere_is_shown_and_not_asked_again(name):
    games = []

    def bot(game, rng):
        if not games or games[-1] is not game:
            games.append(game)
        return unseeded(game, rng)

    results = bw.simulate(ALL_KINDS[name].under_way(), 12, players=(bot, None), max_moves=40)
    played = [snapshot(game) for game in games]
    for run in (results, pickle.loads(pickle.dumps(results))):
        assert [snapshot(run.game(number)) for number in range(12)] == played
    assert len(games) == 12


def test_moves_come_back_from_other_processes():
    with ProcessPoolExecutor(2) as pool:
        results = bw.simulate(bw.Game(), 200, players=[unseeded] * 2, executor=pool)
    shown = [results.game(number) for number in range(200)]
    assert [(game.winner, len(game.history)) for game in shown] == [
        *zip(results.winner, results.length, strict=True)
    ]


def test_tokens_that_draw_elsewhere_pass_and_breed_are_shown():
    boards = []

    class Wild(bw.FunkyToken):
        def move(self, board):
            if not boards or boards[-1] is not board:
                boards.append(board)
            square, luck = (random.randrange(4), random.randrange(4)), random.random()
            if luck < 0.2 and not board.token_at(*square):
                board.place_token(bw.RandomToken(chr(0x4E00 + len(board.tokens))), *square)
            elif luck < 0.8:
                board.move_token(self, *square)

    setup = bw.FunkyBoard(4)
    setup.place_token(Wild("🐺"), 0, 0)
    setup.place_token(bw.MoveOneToken("$"), 3, 3)
    results = bw.simulate(setup, 40, max_moves=30)
    played = [snapshot(board) for board in boards]
    assert [snapshot(results.game(number)) for number in range(40)] == played
    assert any(len(board.tokens) > 2 for board in boards[:40])


def test_what_a_subclass_keeps_comes_back_if_the_game_goes_the_same_way():
    class Counting(bw.Game):
        count = 0

        def make_move(self, move):
            self.count += 1
            return super().make_move(move)

    results = bw.simulate(
        Counting(), 3, players=[lambda game, rng: bw.players.random(game, rng)] * 2
    )
    assert results.game(2).count == results.length[2]


def noting(board, rng):
    board.notes.append(len(board.history))
    return rng.choice(board.legal_moves())


def test_what_a_player_notes_on_the_game_comes_back_and_the_moves_do_without_the_player(
    monkeypatch,
):
    board = bw.ChessBoard()
    board.notes = []
    results = bw.simulate(board, 1, players=(noting, None), max_moves=4)
    shown, saved = results.game(0), pickle.dumps(results)
    assert shown.notes == pickle.loads(saved).game(0).notes == [0, 2]
    monkeypatch.delitem(globals(), "noting")
    assert pickle.loads(saved).game(0).history == shown.history


def test_a_game_that_a_player_has_reset_is_shown_as_it_stood():
    def vandal(game, rng):
        if len(game.history) > 3:
            game.reset()
        return game.legal_moves()[0]

    results = bw.round_robin(bw.Game(), [vandal, bw.players.perfect], 1).results(
        "vandal", "perfect"
    )
    assert (len(plain(results.game(0).history)), results.length[0]) == (4, 4)


def test_a_built_in_game_is_seven_bytes_and_ones_own_two_more_a_move():
    def size(games, players):
        results = bw.simulate(bw.ChessBoard(), games, seed=1, players=players, max_moves=10)
        return len(pickle.dumps(results))

    assert size(2000, None) - size(1000, None) == 7000
    assert size(2000, [unseeded] * 2) - size(1000, [unseeded] * 2) == pytest.approx(
        43_000, rel=0.01
    )
