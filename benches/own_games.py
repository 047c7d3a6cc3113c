"""Games of one's own: a `TurnGame` beside OpenSpiel's C++, and changed rules beside the usual ones.

    python benches/own_games.py

Needs the dependency group `peers`. Exits 1 when a target is missed.
"""

import subprocess
import sys

import pyspiel
from simulate import COMPASS
from timing import best_seconds, check

import boardwright as bw

LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]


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


class Columns(bw.TurnGame):
    """The moves of Connect Four, which has far too many states."""

    start = ((),) * 7

    def moves_from(self, state, player):
        return [str(column) for column in range(7) if len(state[column]) < 6]

    def after(self, state, player, move):
        column = int(move)
        return (*state[:column], (*state[column], player), *state[column + 1 :])


def against_open_spiel(games=1_000_000, their_games=20_000):
    def ours():
        # A new game each time, so that tabulating is timed too.
        return (bw.simulate(TicTacToe(), games, seed=1, threads=1).winner == 1).mean()

    def theirs():
        game = pyspiel.load_game("tic_tac_toe")
        bots = [pyspiel.make_uniform_random_bot(seat, seat + 1) for seat in (0, 1)]
        play = pyspiel.evaluate_bots
        returns = (play(game.new_initial_state(), bots, seed)[0] for seed in range(their_games))
        return sum(score > 0 for score in returns) / their_games

    for rate in (ours(), theirs()):
        assert abs(rate - 737 / 1260) < 0.02, "they play different games"
    seconds = best_seconds({"ours": ours, "theirs": theirs})
    rate, their_rate = games / seconds["ours"], their_games / seconds["theirs"]
    print(f"tic-tac-toe: {rate:,.0f} games a second, and OpenSpiel {their_rate:,.0f}")
    return check("  OpenSpiel", rate / their_rate, 25)


def moves_a_second(setups, games):
    def run(setup):
        return lambda: bw.simulate(setup, games, seed=1, threads=1).length.sum()

    jobs = {name: run(setup) for name, setup in setups.items()}
    return {name: jobs[name]() / seconds for name, seconds in best_seconds(jobs).items()}


def two_tokens(make):
    board = bw.FunkyBoard(8)
    board.place_token(make("a"), 0, 0)
    board.place_token(make("b"), 7, 7)
    return board


def step_tokens():
    makers = {
        "MoveOneToken": bw.MoveOneToken,
        "the same steps": lambda symbol: bw.StepToken(symbol, COMPASS),
        "wrapped round": lambda symbol: bw.StepToken(symbol, COMPASS, wrap=True),
    }
    rates = moves_a_second({name: two_tokens(make) for name, make in makers.items()}, 100_000)
    usual = rates.pop("MoveOneToken")
    print(f"MoveOneToken: {usual:,.0f} moves a second")
    return [check(f"  StepToken, {name}", rate / usual, 0.5) for name, rate in rates.items()]


def changed_knight():
    changed = bw.Game(rows=10, columns=12, moves=bw.Game.steps | {"R": (0, 2)})
    rates = moves_a_second({"usual": bw.Game(rows=10, columns=12), "changed": changed}, 1_000_000)
    print(f"a knight with a fourth move: {rates['changed'] / rates['usual']:.2f}x the usual speed")


def too_many_states():
    script = (
        "import time, own_games, timing\n"
        "start = time.process_time()\n"
        "try: own_games.bw.exact(own_games.Columns())\n"
        "except own_games.bw.BoardwrightError:\n"
        "    print(time.process_time() - start, timing.peak_bytes())"
    )
    output = subprocess.check_output([sys.executable, "-c", script], cwd=sys.path[0])
    seconds, peak = map(float, output.split())
    print(f"too many states are found out in {seconds:.1f} s and {peak / 1e6:.0f} MB")


if __name__ == "__main__":
    met = [against_open_spiel(), *step_tokens()]
    changed_knight()
    too_many_states()
    sys.exit(not all(met))
