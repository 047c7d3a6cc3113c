"""Games as plain values, so that ours can be compared with each other and with python-chess's."""

import io

import chess.pgn

import boardwright as bw


def uci(line):
    return " ".join(move.uci() for move in line.moves)


def only(text, **options):
    (game,) = bw.pgn.parse(text, **options)
    return game


def outline(line):
    """Each move with its glyphs, the words of its comment, and its variations."""
    variations = [[outline(side) for side in sides if side.moves] for sides in line.variations]
    moves = zip(line.moves, line.nags, line.comments, variations, strict=True)
    return [(move.uci(), set(nags), comment.split(), sides) for move, nags, comment, sides in moves]


def their_games(text):
    file = io.StringIO(text, newline=None)
    return list(iter(lambda: chess.pgn.read_game(file), None))


def their_outline(first):
    """The same of the line that starts at a node of python-chess's."""
    moves, node = [], first
    while node is not None:
        siblings = node.parent.variations
        sides = [their_outline(side) for side in siblings[1:]] if node is siblings[0] else []
        moves.append((node.move.uci(), node.nags, " ".join(node.comments).split(), sides))
        node = node.next()
    return moves


def random_board(seed, plies=60, **setup):
    board = bw.ChessBoard(**setup)
    board.play(rng=seed, max_moves=plies)
    return board


def written(games):
    file = io.StringIO()
    bw.pgn.write(games, file)
    return file.getvalue()
