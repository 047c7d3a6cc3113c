"""No board, and a redraw at the edge."""


class Game:
    def __init__(self, rng=None):
        self._dice = rng

    def select_player_two_move(self):
        return "drb"[self._dice.next_int() % 3]

    def play(self):
        x = y = turn = 0
        while (x, y) != (7, 7):
            if turn % 2 == 0:
                move = "d" if x % 2 == y % 2 else "r" if y % 2 else "b"
            else:
                move = self.select_player_two_move()
            if (move != "b" and x == 7) or (move != "r" and y == 7):
                continue
            x += move != "b"
            y += move != "r"
            turn += 1
            print("the knight is on", x, y)
        return 2 - turn % 2
