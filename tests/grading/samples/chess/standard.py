"""The standard rules, with a dictionary of letters and moves given as text."""

import enum

LINES = {"r": [(0, 1), (1, 0), (0, -1), (-1, 0)], "b": [(1, 1), (1, -1), (-1, 1), (-1, -1)]}
LINES["q"] = LINES["k"] = LINES["r"] + LINES["b"]
LINES["n"] = [(a, b) for a in (-2, -1, 1, 2) for b in (-2, -1, 1, 2) if abs(a) != abs(b)]


class Colour(enum.Enum):
    WHITE = 1
    BLACK = -1


class ChessPiece:
    def __init__(self, kind, side):
        self.kind, self.side = kind, side

    def attacks(self, square, pieces):
        steps = [(-1, self.side), (1, self.side)] if self.kind == "p" else LINES[self.kind]
        for right, up in steps:
            x, y = square[0] + right, square[1] + up
            while 0 <= x < 8 and 0 <= y < 8:
                yield x, y
                if (x, y) in pieces or self.kind in "pnk":
                    break
                x, y = x + right, y + up


class ChessBoard:
    def __init__(self):
        self.reset()

    def reset(self):
        self.pieces, self.side, self.touched, self.passed = {}, 1, set(), None
        for x, kind in enumerate("rnbqkbnr"):
            for y, side, what in ((0, 1, kind), (1, 1, "p"), (6, -1, "p"), (7, -1, kind)):
                self.pieces[x, y] = ChessPiece(what, side)

    def _attacked(self, square):
        for at, piece in self.pieces.items():
            if piece.side != self.side:
                files, ranks = abs(at[0] - square[0]), abs(at[1] - square[1])
                in_line = piece.kind in "qrb" and (files == ranks or not files * ranks)
                if (in_line or files + ranks <= 3) and square in piece.attacks(at, self.pieces):
                    return True
        return False

    def _in_check(self):
        kings = (at for at, p in self.pieces.items() if (p.kind, p.side) == ("k", self.side))
        return self._attacked(next(kings))

    def _targets(self, origin):
        piece, (x, y) = self.pieces[origin], origin
        for target in piece.attacks(origin, self.pieces):
            if target in self.pieces:
                if self.pieces[target].side != piece.side:
                    yield target
            elif piece.kind != "p" or target == self.passed:
                yield target
        if piece.kind == "p" and (x, y + piece.side) not in self.pieces:
            yield x, y + piece.side
            if origin not in self.touched and (x, y + 2 * piece.side) not in self.pieces:
                yield x, y + 2 * piece.side
        if piece.kind == "k" and origin not in self.touched:
            for rook, between in ((7, (5, 6)), (0, (3, 2, 1))):
                free = (rook, y) not in self.touched and all(
                    (b, y) not in self.pieces for b in between
                )
                if free and not self._in_check() and not self._attacked((between[0], y)):
                    yield between[1], y

    def _apply(self, origin, target, promotion):
        self._before = dict(self.pieces)
        piece = self.pieces[target] = self.pieces.pop(origin)
        if piece.kind == "p" and target == self.passed:
            del self.pieces[target[0], origin[1]]
        if piece.kind == "p" and target[1] in (0, 7):
            self.pieces[target] = ChessPiece(promotion, piece.side)
        if piece.kind == "k" and abs(target[0] - origin[0]) == 2:
            rook = self.pieces.pop((7 if target[0] == 6 else 0, origin[1]))
            self.pieces[(origin[0] + target[0]) // 2, origin[1]] = rook

    def _undo(self):
        self.pieces = self._before

    def _is_possible(self, origin, target):
        if origin not in self.pieces or self.pieces[origin].side != self.side:
            return False
        if target not in self._targets(origin):
            return False
        self._apply(origin, target, "q")
        safe = not self._in_check()
        self._undo()
        return safe

    def make_move(self, text):
        origin, target = ((ord(text[i]) - ord("a"), int(text[i + 1]) - 1) for i in (0, 2))
        if not self._is_possible(origin, target):
            return False
        double = self.pieces[origin].kind == "p" and abs(target[1] - origin[1]) == 2
        self._apply(origin, target, text[4:])
        self.passed = (origin[0], origin[1] + self.side) if double else None
        self.touched |= {origin, target}
        self.side = -self.side
        return True

    def is_checkmate(self):
        if not self._in_check():
            return False
        own = [at for at, piece in self.pieces.items() if piece.side == self.side]
        return not any(self._is_possible(at, to) for at in own for to in list(self._targets(at)))

    @property
    def winner(self):
        return Colour(-self.side) if self.is_checkmate() else None
