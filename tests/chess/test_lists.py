"""Lists of moves and squares are filled again, and moves are never freed. Neither may show."""

import gc
import pickle
import random
import sys
import weakref

import chess
import pytest

import boardwright as bw

KIWIPETE = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1"
FENS = [chess.STARTING_FEN, KIWIPETE, "k7/2P5/8/8/8/8/8/K7 w - - 0 1", "k7/2Q5/1K6/8/8/8/8/8 b - -"]


class Mine:
    pass


def ask_for_moves(fen):
    return bw.Position(fen).legal_moves(), sorted(map(str, chess.Board(fen).legal_moves))


def ask_for_squares(fen):
    pawns = chess.Board(fen).pieces(chess.PAWN, chess.WHITE)
    return bw.Position(fen).squares(bw.PAWN, bw.WHITE), sorted(map(str, pawns))


MEDDLING = [
    list.clear,
    list.reverse,
    lambda items: items.extend(range(10**6, 10**6 + 300)),
    lambda items: items.insert(0, Mine()),
    lambda items: items.append(items),
    lambda items: items.extend(bw.Position().legal_moves()),
    lambda items: items.sort(key=lambda _: len(bw.Position().legal_moves())),
    lambda items: gc.collect(0),
]


@pytest.mark.parametrize("ask", [ask_for_moves, ask_for_squares])
def test_a_list_is_right_whatever_was_done_with_those_before(ask):
    rng, held = random.Random(5), []
    for _ in range(1500):
        items, expected = ask(rng.choice(FENS))
        assert sorted(map(str, items)) == expected
        if rng.random() < 0.2:
            held.append((items, expected))
        elif rng.random() < 0.5:
            rng.choice(MEDDLING)(items)
        del items
    assert all(sorted(map(str, items)) == expected for items, expected in held)


@pytest.mark.parametrize("ask", [ask_for_moves, ask_for_squares])
def test_what_was_put_in_a_list_is_let_go_by_the_next_call(ask):
    class Asks(Mine):
        def __del__(self):
            answers.append(ask(KIWIPETE))

    items, answers = ask(KIWIPETE)[0], []
    items[0] = Asks()
    mine = weakref.ref(items[0])
    del items
    answers.append(ask(chess.STARTING_FEN))
    assert (mine(), len(answers)) == (None, 2)
    assert all(sorted(map(str, items)) == expected for items, expected in answers)


@pytest.mark.parametrize(
    "ask", ["legal_moves()", "squares()", "squares(bw.PAWN, bw.WHITE)", "attacks(1)"]
)
def test_the_board_is_free_while_that_happens(ask):
    class Moves:
        def __del__(self):
            board.push("e4")

    board = bw.ChessBoard()
    for mine in (Moves, Mine):
        eval(f"board.{ask}").append(mine())
    assert len(board.history) == 1


def test_a_list_that_has_grown_is_not_handed_out_again():
    board = bw.ChessBoard()
    moves = board.legal_moves()
    moves *= 1000
    del moves
    assert sys.getsizeof(board.legal_moves()) < 3000


def test_an_int_that_was_put_in_a_list_loses_just_that_reference():
    number = int("123456789")
    before = sys.getrefcount(number)
    for _ in range(3):
        bw.Position().squares().__setitem__(0, number)
    bw.Position().squares()
    assert sys.getrefcount(number) == before


def test_there_is_one_object_for_each_move_and_it_outlives_every_reference():
    move = bw.Position(FENS[2]).parse_move("c8=N")
    lists = [bw.Position(FENS[2]).legal_moves() for _ in range(1000)]
    assert all(any(move is other for other in moves) for moves in lists)
    del lists
    gc.collect()
    assert move is bw.Move("c7", "c8", bw.KNIGHT) is pickle.loads(pickle.dumps(move))
    assert (str(move), gc.is_tracked(move), sys.getrefcount(move) > 10**6) == ("c7c8n", False, True)
    with pytest.raises(TypeError):
        object.__new__(bw.Move)
