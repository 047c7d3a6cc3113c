"""Each chess library's own quickest way to do the tasks of chess_peers.py.

A function here takes the material and yields `(task, work)`. The work returns a number that every
library must agree on. Loops are written out for each library, so that no adapter is timed.
"""

import random

import numpy as np

LONGEST_PLAYOUT = 400
BATCH_GAMES, BATCH_STEPS = 1024, 32


def playouts(play, games=100):
    def work():
        choose = random.Random(7).choice
        return sum(play(choose) for _ in range(games))

    return "playout", work


def fen_tasks(material, read, write):
    boards = [read(fen) for fen in material.fens]
    wanted = [fen.partition(" ")[0] for fen in material.fens]
    assert [write(board).partition(" ")[0] for board in boards] == wanted
    yield "fen_read", calls(read, material.fens)
    yield "fen_write", calls(write, boards)


def array_task(task, material, read, convert):
    boards = [read(fen) for fen in material.fens]
    pieces = sum(letter.isalpha() for fen in material.fens for letter in fen.partition(" ")[0])
    assert sum(np.count_nonzero(convert(board)[:12]) for board in boards) == pieces
    return task, calls(convert, boards)


def calls(function, arguments):
    def work():
        for argument in arguments:
            function(argument)
        return len(arguments)

    return work


def perft_tasks(material, perft):
    yield "perft_start", lambda: perft(material.start, 5)
    yield "perft_kiwipete", lambda: perft(material.kiwipete, 4)


def boardwright(material):
    import boardwright as bw

    def search(node, depth):
        if not depth:
            return 1
        total = 0
        for move in node.legal_moves():
            total += search(node.after(move), depth - 1)
        return total

    def count(node, depth):
        if depth == 1:
            return node.count_legal_moves()
        return sum([count(node.after(move), depth - 1) for move in node.legal_moves()])

    def play(choose):
        board = bw.ChessBoard()
        for ply in range(LONGEST_PLAYOUT):
            if board.outcome():
                return ply
            board.make_move(choose(board.legal_moves()))
        return LONGEST_PLAYOUT

    def san():
        for game in material.games:
            board = bw.ChessBoard()
            for text in game:
                board.make_move(text)
            assert len(board.history) == len(game)
        return material.plies

    planned, batch, rng = [], bw.ChessBatch(BATCH_GAMES), np.random.default_rng(7)
    for _ in range(BATCH_STEPS):
        planned.append(np.array([rng.choice(row.nonzero()[0]) for row in batch.action_mask()]))
        batch.step(planned[-1])

    def step_batch():
        batch = bw.ChessBatch(BATCH_GAMES)
        for actions in planned:
            batch.action_mask()
            batch.step(actions)
        return BATCH_GAMES * BATCH_STEPS

    yield "search", lambda: search(bw.Position(material.kiwipete), 3)
    yield "count", lambda: count(bw.Position(material.kiwipete), 3)
    yield playouts(play)
    yield "simulate", lambda: bw.simulate(bw.ChessBoard(), 1000, seed=7, threads=1).length.sum()
    yield from fen_tasks(material, bw.Position, bw.Position.fen)
    yield "san", san
    yield array_task("array", material, bw.ChessBoard, bw.ChessBoard.to_numpy)
    yield array_task("planes", material, bw.ChessBoard, bw.ChessBoard.to_planes)
    yield from perft_tasks(material, lambda fen, depth: bw.Position(fen).perft(depth))
    yield "pgn_games", lambda: sum(len(game.moves) for game in bw.pgn.read(material.pgn))
    yield "pgn_table", lambda: bw.pgn.table(material.pgn, threads=1).plies.sum()
    yield "batch", step_batch


def python_chess(material):
    import chess

    def search(board, depth):
        if not depth:
            return 1
        total = 0
        for move in board.legal_moves:
            board.push(move)
            total += search(board, depth - 1)
            board.pop()
        return total

    def play(choose):
        board = chess.Board()
        while board.ply() < LONGEST_PLAYOUT and not board.outcome():
            board.push(choose([*board.legal_moves]))
        return board.ply()

    yield "search", lambda: search(chess.Board(material.kiwipete), 3)
    yield playouts(play, games=10)
    yield from fen_tasks(material, chess.Board, chess.Board.fen)


def bulletchess(material):
    from bulletchess import CHECKMATE, FORCED_DRAW, Board, Move
    from bulletchess.pgn import PGNFile
    from bulletchess.utils import count_moves

    def search(board, depth):
        if not depth:
            return 1
        total = 0
        for move in board.legal_moves():
            board.apply(move)
            total += search(board, depth - 1)
            board.undo()
        return total

    def count(board, depth):
        if depth == 1:
            return count_moves(board)
        total = 0
        for move in board.legal_moves():
            board.apply(move)
            total += count(board, depth - 1)
            board.undo()
        return total

    def play(choose):
        board = Board()
        for ply in range(LONGEST_PLAYOUT):
            if board in CHECKMATE or board in FORCED_DRAW:
                return ply
            board.apply(choose(board.legal_moves()))
        return LONGEST_PLAYOUT

    def san():
        for game in material.games:
            board = Board()
            for text in game:
                board.apply(Move.from_san(text, board))
        return material.plies

    def read_games():
        plies = 0
        with PGNFile.open(str(material.pgn)) as file:
            while (game := file.next_game()) is not None:
                plies += len(game.moves)
        return plies

    yield "search", lambda: search(Board.from_fen(material.kiwipete), 3)
    yield "count", lambda: count(Board.from_fen(material.kiwipete), 3)
    yield playouts(play)
    yield from fen_tasks(material, Board.from_fen, Board.fen)
    yield "san", san
    yield "pgn_games", read_games


def rust_chess(material):
    from rust_chess import Board, BoardStatus

    ongoing = BoardStatus.ONGOING

    def search(node, depth):
        if not depth:
            return 1
        total = 0
        for move in node.generate_legal_moves():
            total += search(node.make_move_new(move, False), depth - 1)
        return total

    def count(node, depth):
        moves = node.generate_legal_moves()
        if depth == 1:
            return len(moves)
        return sum([count(node.make_move_new(move, False), depth - 1) for move in moves])

    def play(choose):
        board = Board()
        for ply in range(LONGEST_PLAYOUT):
            if board.get_status() != ongoing:
                return ply
            board.make_move(choose([*board.generate_legal_moves()]), False)
        return LONGEST_PLAYOUT

    yield "search", lambda: search(Board(material.kiwipete), 3)
    yield "count", lambda: count(Board(material.kiwipete), 3)
    yield playouts(play)


def cozy_chess_py(material):
    from cozy_chess import Board, GameStatus

    ongoing = GameStatus.Ongoing

    def play(choose):
        board = Board()
        for ply in range(LONGEST_PLAYOUT):
            if board.status() != ongoing:
                return ply
            board.play_unchecked(choose(board.generate_moves()))
        return LONGEST_PLAYOUT

    yield playouts(play)
    yield from fen_tasks(material, Board.from_fen, Board.fen)


def fastchess(material):
    from fastchess import Board

    yield from fen_tasks(material, Board, Board.fen)
    yield array_task("planes", material, Board, Board.to_tensor)


def nchess(material):
    from nchess import Board

    yield from fen_tasks(material, Board, Board.fen)
    yield array_task("array", material, Board, lambda board: board.as_table((8, 8)))
    yield array_task("planes", material, Board, lambda board: board.as_array((12, 8, 8)))
    yield from perft_tasks(material, lambda fen, depth: Board(fen).perft(depth, no_print=True))


def chessmg(material):
    from chessmg import ChessPosition

    yield from perft_tasks(material, lambda fen, depth: ChessPosition(fen).perft(depth))


def esca(material):
    from esca.pgn import read

    yield "pgn_games", lambda: sum(len(game.mainline()) for game in read(str(material.pgn)))


def rust_pgn_reader(material):
    from rust_pgn_reader_python_binding import parse_games_from_strings

    texts = ["[Event " + text for text in material.pgn.read_text().split("[Event ")[1:]]
    yield "pgn_table", lambda: parse_games_from_strings(texts, num_threads=1).num_moves


def open_spiel(material):
    import pyspiel

    chess, choose = pyspiel.load_game("chess"), random.Random(7).choice

    def step_batch():
        states = [chess.new_initial_state() for _ in range(BATCH_GAMES)]
        for _ in range(BATCH_STEPS):
            masks = np.zeros((BATCH_GAMES, chess.num_distinct_actions()), np.int8)
            states = [chess.new_initial_state() if s.is_terminal() else s for s in states]
            for state, mask in zip(states, masks, strict=True):
                legal = state.legal_actions()
                mask[legal] = 1
                state.apply_action(choose(legal))
        return BATCH_GAMES * BATCH_STEPS

    yield "batch", step_batch


PEERS = [
    python_chess,
    bulletchess,
    rust_chess,
    cozy_chess_py,
    fastchess,
    nchess,
    chessmg,
    esca,
    rust_pgn_reader,
    open_spiel,
]
