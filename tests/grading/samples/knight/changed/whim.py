"""One number for the square, put back at the end, and a player 1 that takes any good move."""

import random

ROWS, COLUMNS, STEPS, LAST_WINS = 8, 8, {"d": (1, 1), "r": (0, 1), "b": (1, 0)}, True
NEXT = {}
WON = {}
for number in range(ROWS * COLUMNS - 1, -1, -1):
    NEXT[number] = {
        letter: number + down * COLUMNS + right
        for letter, (down, right) in STEPS.items()
        if number // COLUMNS + down < ROWS and number % COLUMNS + right < COLUMNS
    }
    WON[number] = not all(map(WON.get, NEXT[number].values())) if NEXT[number] else not LAST_WINS


class Game:
    def __init__(self, rng):
        self.rng = rng
        self.moves = list(STEPS)
        self.square = 0

    def select_player_two_move(self):
        while (letter := self.rng.choice(self.moves)) not in NEXT[self.square]:
            pass
        return letter

    def play(self):
        mine = True
        while NEXT[self.square]:
            if mine:
                self.square = random.choice([n for n in NEXT[self.square].values() if not WON[n]])
            else:
                self.square = NEXT[self.square][self.select_player_two_move()]
            mine = not mine
        self.square = 0
        return 2 if mine == LAST_WINS else 1
