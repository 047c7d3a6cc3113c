"""Other steps, and the last mover losing, against a model that searches the whole game."""

import pickle
import random
from fractions import Fraction
from functools import cache

import pytest

import boardwright as bw
from boardwright.players import Scripted, perfect
from boardwright.players import random as at_random
from support.games import CHANGED_MOVES, Draws

STEPS = [(down, right) for down in range(4) for right in range(4)][1:]


class Model:
    def __init__(self, seed):
        rng = random.Random(seed)
        self.rows, self.columns = rng.randint(1, 11), rng.randint(4, 11)
        first = (0, rng.randint(1, 3))
        steps = [first, *rng.sample([step for step in STEPS if step != first], rng.randint(0, 5))]
        rng.shuffle(steps)
        self.moves = dict(zip(rng.sample("abcdXYZé", len(steps)), steps, strict=True))
        self.last_mover_wins = rng.random() < 0.5
        self.wins, self.odds = cache(self.wins), cache(self.odds)

    def game(self, rng=None):
        rules = {"moves": self.moves, "last_mover_wins": self.last_mover_wins}
        return bw.Game(rng, rows=self.rows, columns=self.columns, **rules)

    def reach(self, square):
        ends = {move: (square[0] + a, square[1] + b) for move, (a, b) in self.moves.items()}
        return {move: at for move, at in ends.items() if at[0] < self.rows and at[1] < self.columns}

    def wins(self, square):
        ends = self.reach(square).values()
        return not all(map(self.wins, ends)) if ends else not self.last_mover_wins

    def best(self, square):
        ends = self.reach(square)
        return next((move for move in ends if not self.wins(ends[move])), next(iter(ends)))

    def odds(self, square, mover, other):
        """The chance that the mover wins, and the mean length."""
        ends = self.reach(square)
        if not ends:
            return Fraction(not self.last_mover_wins), Fraction(0)
        chosen = [ends[self.best(square)]] if mover is perfect else ends.values()
        chances, lengths = zip(*(self.odds(end, other, mover) for end in chosen), strict=True)
        return 1 - sum(chances) / len(chosen), 1 + sum(lengths) / len(chosen)

    def play(self, rng):
        square, moves = (0, 0), []
        while ends := self.reach(square):
            move = self.best(square) if len(moves) % 2 == 0 or len(ends) == 1 else None
            while move not in ends:
                move = list(self.moves)[rng.next_int(len(self.moves))]
            moves.append(move)
            square = ends[move]
        return moves, square


MODELS = [Model(seed) for seed in range(300)]


def test_the_solver_agrees_with_brute_force():
    for model in MODELS:
        expected = [[model.wins((r, c)) for c in range(model.columns)] for r in range(model.rows)]
        assert model.game().winning_squares().tolist() == expected, vars(model)


def test_a_round_is_the_models_in_rust_in_python_and_in_simulate():
    class Slow(bw.ChaCha):
        def next_int(self, bound):
            return super().next_int(bound)

    endings = set()
    for seed, model in enumerate(MODELS):
        expected_rng = bw.ChaCha(seed)
        moves, square = model.play(expected_rng)
        winner = 2 - (len(moves) + (not model.last_mover_wins)) % 2
        following = expected_rng.next_long()
        for game in (model.game(seed), model.game(Slow(seed))):
            assert (game.play(), [record.move for record in game.history]) == (winner, moves)
            assert (game.position, game.rng.next_long()) == (square, following)
        results = bw.simulate(model.game(), 1, seed=seed)
        ending = "CORNER" if square == (model.rows - 1, model.columns - 1) else "NO_MOVES"
        row = results.winner[0], results.length[0], results.termination[0]
        assert row == (winner, len(moves), bw.Termination[ending])
        assert results.game(0).position == square
        endings.add(ending)
    assert len(endings) == 2


@pytest.mark.parametrize("players", [(perfect, None), (at_random, perfect), (at_random, at_random)])
def test_exact_odds_are_the_models(players):
    for model in MODELS:
        chance, length = model.odds((0, 0), *players)
        odds = bw.exact(model.game(), players=players)
        assert [*odds.win_probability, odds.mean_length] == pytest.approx(
            [chance, 1 - chance, length], abs=1e-12
        )


def test_player_two_draws_until_a_move_fits_and_not_at_all_for_the_only_one():
    rng = Draws(0, 0, 2)
    game = bw.Game(rng, rows=1, columns=7, moves={"b": (1, 0), "r": (0, 1), "R": (0, 2)})
    game.play(players=(Scripted("rR"), None))
    assert ("".join(record.move for record in game.history), rng.bounds) == ("rRRr", [3, 3, 3])


def test_a_selector_that_never_fits_is_an_error_and_not_a_hang():
    class Stuck(bw.Game):
        def select_player_two_move(self):
            return "b"

    with pytest.raises(bw.BoardwrightError, match="no move that fits in 3000 tries"):
        Stuck(rows=1, moves={"b": (1, 0), "r": (0, 1), "R": (0, 2)}).play()


def test_the_rules_can_be_read_back_and_the_class_keeps_the_usual_ones():
    game = pickle.loads(pickle.dumps(bw.Game(moves=CHANGED_MOVES, last_mover_wins=False)))
    assert (game.moves, game.steps, game.last_mover_wins) == (tuple("drbRé"), CHANGED_MOVES, False)
    assert (bw.Game.moves, bw.Game.last_mover_wins) == (("d", "r", "b"), True)


def test_a_subclass_may_keep_its_own_things_under_the_rules_names():
    class Counting(bw.Game):
        def __init__(self):
            super().__init__(1)
            self.steps, self.moves = 0, []

    game = Counting()
    assert (game.play(), game.steps, game.moves) == (1, 0, [])
    assert "and wins" in game.picture().svg


def test_a_refusal_names_the_moves_of_these_rules():
    game = bw.Game(rows=2, moves=CHANGED_MOVES)
    with pytest.raises(bw.IllegalMoveError, match=r"moves from \(0, 0\) are 'd', 'r', 'b' and 'R'"):
        game.play(players=(Scripted("é"), None))
    with pytest.raises(bw.IllegalMoveError, match="the moves are 'd', 'r', 'b', 'R' and 'é'"):
        game.play(players=(Scripted("x"), None))


def test_the_picture_tells_the_step_and_who_lost():
    game = bw.Game(rows=3, columns=2, moves={"L": (2, 1)}, last_mover_wins=False)
    assert game.play() == 2
    assert "player 1 goes 2 down, 1 right and loses" in game.picture().svg


@pytest.mark.parametrize(
    ("moves", "error", "message"),
    [
        ({}, bw.BoardwrightError, "none of the moves fits"),
        ({"r": (0, 8)}, bw.BoardwrightError, "none of the moves fits on a board of 8.8"),
        ({"r": (0, 0)}, bw.BoardwrightError, "might never end"),
        ({"u": (-1, 1)}, bw.BoardwrightError, "down in the step of 'u' must be from 0 to 10000"),
        ({"r": (0, 1), "R": (0, 1)}, bw.BoardwrightError, "'r' and 'R' are the same move"),
        ({"right": (0, 1)}, bw.BoardwrightError, "one letter, not 'right'"),
        ({"<": (0, 1)}, bw.BoardwrightError, "one letter, not '<'"),
        ({"r": (1,)}, bw.BoardwrightError, r"a pair \(down, right\)"),
        ({"r": (0, 1.0)}, TypeError, "must be an integer"),
        ({1: (0, 1)}, TypeError, "letter must be a str"),
        ("drb", TypeError, "moves must be a dict"),
    ],
)
def test_rules_that_cannot_be_played_are_refused(moves, error, message):
    with pytest.raises(error, match=message):
        bw.Game(moves=moves)


def test_exact_refuses_a_step_for_which_too_many_rows_must_be_kept():
    game = bw.Game(rows=1300, columns=10_000, moves={"b": (1250, 0)})
    with pytest.raises(bw.BoardwrightError, match="a step of 1250 rows"):
        bw.exact(game)
