"""A trail on board[x][y], from 1; a search that takes the last good move; a draw on every turn."""

import functools

ROWS, COLUMNS, STEPS, LAST_WINS = 8, 8, {"d": (1, 1), "r": (0, 1), "b": (1, 0)}, True


def fits(x, y, letter):
    return x + STEPS[letter][1] <= COLUMNS and y + STEPS[letter][0] <= ROWS


@functools.cache
def good(x, y):
    return [m for m in STEPS if fits(x, y, m) and lost(x + STEPS[m][1], y + STEPS[m][0])]


def lost(x, y):
    return not good(x, y) if any(fits(x, y, m) for m in STEPS) else LAST_WINS


lost(1, 1)


class Game:
    def __init__(self, dice):
        self.dice = dice
        self.letters = tuple(STEPS)
        self.grid = [[0] * (ROWS + 1) for _ in range(COLUMNS + 1)]

    def select_player_two_move(self):
        return self.letters[self.dice.next_int(len(STEPS))]

    def play(self):
        x = y = 1
        count = 0
        while any(fits(x, y, m) for m in STEPS):
            letter = self.select_player_two_move() if count % 2 else good(x, y)[-1]
            if fits(x, y, letter):
                dy, dx = STEPS[letter]
                x += dx
                y += dy
                count += 1
                self.grid[x][y] = count
        return 1 if count % 2 == LAST_WINS else 2
