class Noughts:
    def __init__(self):
        self.cells = [[0] * 3 for _ in range(3)]
        self.player = 1

    def put(self, row, column):
        if self.won():
            return False
        if self.cells[row][column]:
            return False
        self.cells[row][column] = self.player
        self.player = 3 - self.player
        return True

    def won(self):
        lines = [*self.cells, *zip(*self.cells, strict=True)]
        lines.append([self.cells[i][i] for i in range(3)])
        lines.append([self.cells[i][2 - i] for i in range(3)])
        return next((a for a, b, c in lines if a and a == b == c), 0)
