"""Results that must be the same in every release and on every CPU, as plain text."""

import hashlib

import boardwright as bw
from support.games import ALL_KINDS, KINDS, plain
from support.positions import KIWIPETE

RULES = ("standard", "chess960", "exam")
GENERATORS = (bw.ChaCha, bw.JavaRandom)

POSITIONS = {
    "opening": None,
    "kiwipete": KIWIPETE,
    "pins": "k7/4r3/8/q7/7b/4R3/3Q1B2/1N2K2R w K - 0 1",
    "promotions": "k7/8/8/8/4pPp1/8/1p1p4/2N1N2K b - f3 0 1",
    "check": "4k3/8/8/8/1b6/8/P1P3N1/RN1QK2R w KQ - 0 1",
}


def digest(value):
    return hashlib.sha256(repr(value).encode()).hexdigest()[:16]


def text(moves):
    return " ".join(map(str, moves))


def knight_game(rng):
    game = bw.Game(rng, rows=9, columns=12)
    game.play(players=[bw.players.random] * 2)
    return "".join(record.move for record in game.history)


def funky_game(rng):
    board = KINDS["funky"].new(rng)
    board.place_token(bw.MoveOneToken("+", diagonals=False), 6, 6)
    board.place_token(bw.RandomToken("?", may_stay=True), 0, 6)
    board.play()
    return text(f"{token}{row}{column}" for token, row, column, _ in plain(board.history))


def chess_game(rng, rules="standard"):
    board = bw.ChessBoard(KIWIPETE, rules=rules)
    board.play(rng=rng, max_moves=400)
    return text(board.history)


def positions_of(moves, rules):
    position = bw.Position(KIWIPETE, rules=rules)
    for move in moves.split():
        yield position
        position = position.after(move)


def own_game(name, rng):
    game = ALL_KINDS[name].new(rng)
    game.play()
    return plain(game.history)


def vectors():
    found = {}
    for name, fen in POSITIONS.items():
        found[f"moves: {name}"] = text(bw.Position(fen).legal_moves())
        found[f"keys: {name}"] = text(f"{bw.Position(fen, rules=r).key:016x}" for r in RULES)
    for name, play in [("knight", knight_game), ("funky", funky_game), ("chess", chess_game)]:
        for make in GENERATORS:
            games = [play(make(seed)) for seed in range(1, 101)]
            found[f"{name}: {make.__name__}(1) begins"] = games[0][:59]
            found[f"{name}: {make.__name__}(1 to 100)"] = digest(games)
    for name in ("changed knight", "step tokens", "tic-tac-toe"):
        for make in GENERATORS:
            games = [own_game(name, make(seed)) for seed in range(1, 101)]
            found[f"{name}: {make.__name__}(1 to 100)"] = digest(games)
    for rules in RULES:
        met = [at for seed in range(20) for at in positions_of(chess_game(seed, rules), rules)]
        found[f"{rules}: moves in 20 games"] = digest([text(at.legal_moves()) for at in met])
        found[f"{rules}: keys in 20 games"] = digest([at.key for at in met])
        found[f"{rules}: FENs in 20 games"] = digest([at.fen() for at in met])
        found[f"{rules}: counts in 20 games"] = digest([at.perft(2) for at in met])
    return found
