"""Counts the squares that are left, walks one at a time, and picks among the legal moves."""

ROWS, COLUMNS, STEPS, LAST_WINS = 8, 8, {"d": (1, 1), "r": (0, 1), "b": (1, 0)}, True
SAFE = set()


def possible(down, right):
    return [move for move, step in STEPS.items() if step[0] <= down and step[1] <= right]


def safe_moves(down, right):
    return [m for m in possible(down, right) if (down - STEPS[m][0], right - STEPS[m][1]) in SAFE]


for spot in [(down, right) for down in range(ROWS) for right in range(COLUMNS)]:
    if not safe_moves(*spot) and (LAST_WINS or possible(*spot)):
        SAFE.add(spot)


class Game:
    def __init__(self, rng):
        self.rng = rng
        self.moves = "".join(STEPS)
        self.rows_left, self.columns_left = ROWS - 1, COLUMNS - 1

    def select_player_two_move(self):
        options = possible(self.rows_left, self.columns_left)
        return options[self.rng.next_int(len(options))]

    def walk(self, move):
        for _ in range(STEPS[move][1]):
            self.columns_left -= 1
        for _ in range(STEPS[move][0]):
            self.rows_left -= 1
        return not possible(self.rows_left, self.columns_left)

    def play(self):
        while True:
            if self.walk(safe_moves(self.rows_left, self.columns_left)[0]):
                return 1 if LAST_WINS else 2
            if self.walk(self.select_player_two_move()):
                return 2 if LAST_WINS else 1
