from noughts import Noughts


class Adapter:
    def __init__(self):
        self.game = Noughts()

    def make_move(self, move):
        return self.game.put(*divmod(int(move), 3))

    def winner(self):
        return self.game.won()
