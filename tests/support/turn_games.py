"""Small games written in Python, whose answers are known."""

import boardwright as bw

LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]


class Nim(bw.TurnGame):
    start = (3, 4, 5)

    def moves_from(self, state, player):
        return [f"{heap} {n}" for heap, size in enumerate(state) for n in range(1, size + 1)]

    def after(self, state, player, move):
        heap, count = map(int, move.split())
        return (*state[:heap], state[heap] - count, *state[heap + 1 :])


class TicTacToe(bw.TurnGame):
    start = "........."

    def moves_from(self, state, player):
        if self.winner_at(state, player):
            return []
        return [str(square) for square, mark in enumerate(state) if mark == "."]

    def after(self, state, player, move):
        square = int(move)
        return state[:square] + "XO"[player - 1] + state[square + 1 :]

    def winner_at(self, state, player):
        has_line = any(state[a] == state[b] == state[c] != "." for a, b, c in LINES)
        return 3 - player if has_line else None

    def grid(self, state):
        return [state[:3], state[3:6], state[6:]]


class Graph(bw.TurnGame):
    """Any game at all: `edges[state]` lists where a move may go, and `winners` who wins where."""

    start = 0

    def __init__(self, edges, winners=(), rng=None):
        super().__init__(rng)
        self.edges, self.winners = edges, dict(winners)

    def moves_from(self, state, player):
        return [str(target) for target in self.edges[state]]

    def after(self, state, player, move):
        return int(move)

    def winner_at(self, state, player):
        return self.winners.get(state, 3 - player)
