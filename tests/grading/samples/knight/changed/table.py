"""One marker, a table made in the constructor, and no draw for a forced move."""

ROWS, COLUMNS, STEPS, LAST_WINS = 8, 8, {"d": (1, 1), "r": (0, 1), "b": (1, 0)}, True


def legal(r, c):
    return [move for move, (a, b) in STEPS.items() if r + a < ROWS and c + b < COLUMNS]


class Game:
    def __init__(self, rng):
        self.rng = rng
        self.moves = list(STEPS)
        self.board = [[0] * COLUMNS for _ in range(ROWS)]
        self.board[0][0] = 1
        self.row = self.col = 0
        self.good = [[""] * COLUMNS for _ in range(ROWS)]
        for r in reversed(range(ROWS)):
            for c in reversed(range(COLUMNS)):
                self.good[r][c] = "" if legal(r, c) or LAST_WINS else "!"
                for move in legal(r, c):
                    if not self.good[r + STEPS[move][0]][c + STEPS[move][1]]:
                        self.good[r][c] += move

    def select_player_two_move(self):
        return self.moves[self.rng.next_int(len(self.moves))]

    def go(self, move):
        self.board[self.row][self.col] = 0
        self.row += STEPS[move][0]
        self.col += STEPS[move][1]
        self.board[self.row][self.col] = 1

    def play(self):
        player = 1
        while options := legal(self.row, self.col):
            if player == 1:
                move = (self.good[self.row][self.col] or options)[0]
            else:
                move = options[0] if len(options) == 1 else None
                while move not in options:
                    move = self.select_player_two_move()
            self.go(move)
            player = 3 - player
        return 3 - player if LAST_WINS else player
