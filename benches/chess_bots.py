"""What a bot spends its time on, and a whole alpha-beta bot, as each library would have it written.

The functions are like those of chess_libraries.py.
"""

MATE = 100_000
DEPTH = 3
WORTH = (100, 320, 330, 500, 900, 0)
CENTRE = [7 - int(abs(square % 8 - 3.5) + abs(square // 8 - 3.5)) for square in range(64)]
# From White's side: its pawn to king, and then Black's.
TABLES = [[sign * (worth + 4 * near) for near in CENTRE] for sign in (1, -1) for worth in WORTH]


def bot_tasks(material, read, evaluate, captures, alpha_beta):
    """Each answer is held to that of the first library, which `material.answers` remembers."""
    # One library does not count en passant as a capture.
    boards = [read(fen) for fen in material.fens if fen.split()[3] == "-"]
    works = {
        "evaluate": lambda: [evaluate(board) for board in boards],
        "captures": lambda: [len(captures(board)) for board in boards],
        "bot": lambda: [alpha_beta(read(fen), DEPTH, -MATE, MATE) for fen in material.fens[20:28]],
    }
    for task, work in works.items():
        answer = work()
        assert answer == material.answers.setdefault(task, answer), task
        yield task, lambda work=work: len(work())


def boardwright(material):
    import boardwright as bw

    kinds = [(kind, colour) for colour in bw.Colour for kind in bw.PieceType]
    tables = [(*kind, table) for kind, table in zip(kinds, TABLES, strict=True)]

    def evaluate(position):
        total = 0
        for kind, colour, table in tables:
            for square in position.squares(kind, colour):
                total += table[square]
        return total if position.turn is bw.WHITE else -total

    def captures(position):
        return [move for move in position.legal_moves() if position.is_capture(move)]

    def alpha_beta(position, depth, alpha, beta):
        if not depth:
            return evaluate(position)
        moves = sorted(position.legal_moves(), key=position.is_capture, reverse=True)
        if not moves:
            return max(alpha, min(beta, -MATE if position.is_check() else 0))
        for move in moves:
            alpha = max(alpha, -alpha_beta(position.after(move), depth - 1, -beta, -alpha))
            if alpha >= beta:
                return beta
        return alpha

    yield from bot_tasks(material, bw.Position, evaluate, captures, alpha_beta)


def python_chess(material):
    import chess

    kinds = [(kind, colour) for colour in chess.COLORS for kind in chess.PIECE_TYPES]
    tables = [(*kind, table) for kind, table in zip(kinds, TABLES, strict=True)]

    def evaluate(board):
        total = 0
        for kind, colour, table in tables:
            for square in board.pieces(kind, colour):
                total += table[square]
        return total if board.turn else -total

    def captures(board):
        return [move for move in board.legal_moves if board.is_capture(move)]

    def alpha_beta(board, depth, alpha, beta):
        if not depth:
            return evaluate(board)
        moves = sorted(board.legal_moves, key=board.is_capture, reverse=True)
        if not moves:
            return max(alpha, min(beta, -MATE if board.is_check() else 0))
        for move in moves:
            board.push(move)
            alpha = max(alpha, -alpha_beta(board, depth - 1, -beta, -alpha))
            board.pop()
            if alpha >= beta:
                return beta
        return alpha

    yield from bot_tasks(material, chess.Board, evaluate, captures, alpha_beta)


def bulletchess(material):
    from bulletchess import BLACK, CHECK, PIECE_TYPES, WHITE, Board

    kinds = [(colour, kind) for colour in (WHITE, BLACK) for kind in PIECE_TYPES]
    tables = list(zip(kinds, TABLES, strict=True))

    def evaluate(board):
        total = 0
        for kind, table in tables:
            for square in board[kind]:
                total += table[square.index()]
        return total if board.turn == WHITE else -total

    def captures(board):
        return [move for move in board.legal_moves() if move.is_capture(board)]

    def alpha_beta(board, depth, alpha, beta):
        if not depth:
            return evaluate(board)
        moves = sorted(board.legal_moves(), key=lambda move: move.is_capture(board), reverse=True)
        if not moves:
            return max(alpha, min(beta, -MATE if board in CHECK else 0))
        for move in moves:
            board.apply(move)
            alpha = max(alpha, -alpha_beta(board, depth - 1, -beta, -alpha))
            board.undo()
            if alpha >= beta:
                return beta
        return alpha

    yield from bot_tasks(material, Board.from_fen, evaluate, captures, alpha_beta)


def rust_chess(material):
    from rust_chess import PIECES, WHITE, Board

    tables = list(zip(PIECES, TABLES, strict=True))

    def evaluate(board):
        total = 0
        for piece, table in tables:
            for square in board.get_piece_bitboard(piece):
                total += table[square.get_index()]
        return total if board.turn == WHITE else -total

    def captures(board):
        board.reset_move_generator()
        return [move for move in board.generate_legal_moves() if board.is_capture(move)]

    def alpha_beta(board, depth, alpha, beta):
        if not depth:
            return evaluate(board)
        moves = sorted(board.generate_legal_moves(), key=board.is_capture, reverse=True)
        if not moves:
            return max(alpha, min(beta, -MATE if board.is_check() else 0))
        for move in moves:
            after = board.make_move_new(move, False)
            alpha = max(alpha, -alpha_beta(after, depth - 1, -beta, -alpha))
            if alpha >= beta:
                return beta
        return alpha

    yield from bot_tasks(material, Board, evaluate, captures, alpha_beta)


LIBRARIES = [boardwright, python_chess, bulletchess, rust_chess]
