"""A `TurnGame`'s table, against known answers and against plain models of random games."""

import itertools
import math
import random
from concurrent.futures import ProcessPoolExecutor
from functools import reduce
from operator import xor

import numpy as np
import pytest

import boardwright as bw
from boardwright.players import perfect
from boardwright.players import random as at_random
from support.turn_games import Graph, Nim, TicTacToe

PAIRS = list(itertools.product((perfect, at_random), repeat=2))


def random_graph(seed):
    rng = random.Random(seed)
    size = rng.randint(2, 14)
    edges = [rng.choices(range(size), k=rng.randint(state == 0, 3)) for state in range(size)]
    return Graph(edges, {state: rng.choice((1, 2, None)) for state in range(0, size, 2)})


def positions(game):
    """A copy of the game in every state that can be reached, with either player to move."""
    found, pending = {}, [game]
    while pending:
        at = pending.pop()
        if found.setdefault((at.state, at.turn), at) is at:
            for move in at.legal_moves():
                pending.append(at.copy())
                pending[-1].make_move(move)
    return found


def forced_winners(game):
    """Who can force a win from each position, by going over them until nothing changes."""
    winners = dict.fromkeys(itertools.product(range(len(game.edges)), (1, 2)))
    for _ in winners:
        for state, player in winners:
            results = {winners[target, 3 - player] for target in game.edges[state]}
            if not results:
                winners[state, player] = game.winner_at(state, player)
            elif player in results or results == {3 - player}:
                winners[state, player] = player if player in results else 3 - player
    return winners


def test_tic_tac_toe_has_its_published_odds_and_is_a_draw():
    odds = bw.exact(TicTacToe())
    assert odds.win_probability == pytest.approx([737 / 1260, 121 / 420], abs=1e-14)
    assert bw.exact(TicTacToe(), players=(perfect, perfect)).win_probability.tolist() == [0, 0]
    assert bw.exact(TicTacToe(), players=(at_random, perfect)).win_probability[0] == 0


def test_perfect_nim_is_the_first_move_to_a_nim_sum_of_zero():
    for game in positions(Nim()).values():
        if moves := game.legal_moves():
            good = [m for m in moves if not reduce(xor, game.after(game.state, game.turn, m))]
            assert perfect(game, None) == (good or moves)[0]


def test_in_games_with_cycles_perfect_keeps_the_result_and_ends_a_won_game():
    results = set()
    for seed in range(200):
        graph = random_graph(seed)
        winners = forced_winners(graph)
        for (state, player), game in positions(graph).items():
            if game.legal_moves():
                winner = winners[state, player]
                assert winners[int(perfect(game, None)), 3 - player] == winner
                results.add(winner)
            if game.legal_moves() and winner:
                # No line of the other player's goes on for ever.
                ends = [game]
                for _ in range(2 * len(graph.edges)):
                    ends = list(
                        {end.state: end for at in ends for end in lines(at, winner)}.values()
                    )
                assert ends == []
    assert results == {1, 2, None}


def lines(game, perfect_seat):
    moves = game.legal_moves()
    for move in [perfect(game, None)] if moves and game.turn == perfect_seat else moves:
        following = game.copy()
        following.make_move(move)
        yield following


@pytest.mark.parametrize("players", PAIRS)
def test_exact_odds_are_those_of_the_chains_matrix(players):
    endless = set()
    for seed in range(120):
        graph = random_graph(seed)
        games = positions(graph)
        index = {key: number for number, key in enumerate(games)}
        step = np.zeros((len(games), len(games)))
        for key, game in games.items():
            seat = game.turn if players[game.turn - 1] is perfect else None
            ends = [index[end.state, end.turn] for end in lines(game, seat)]
            np.add.at(step[index[key]], ends, 1 / max(1, len(ends)))
        # Doubling sums the first 2³⁰ powers.
        visits, power = np.eye(len(games))[0], step
        for _ in range(30):
            visits, power = visits + visits @ power, power @ power
        chances = [visits @ [game.winner == seat for game in games.values()] for seat in (1, 2)]
        length = visits @ step.sum(axis=1)
        odds = bw.exact(graph, players=players)
        assert odds.win_probability == pytest.approx(chances, abs=1e-9), graph.edges
        assert odds.mean_length == pytest.approx(length if length < 1e6 else math.inf), graph.edges
        endless.add(math.isinf(odds.mean_length))
    assert endless == {True, False}


def test_a_long_walk_between_two_walls_follows_the_gamblers_ruin():
    walls = 20_000
    game = Graph([[], *([at - 1, at + 1] for at in range(1, walls)), []], {0: 1, walls: 2})
    game.start = 5000
    odds = bw.exact(game)
    assert [*odds.win_probability, odds.mean_length] == pytest.approx([0.75, 0.25, 5000 * 15_000])


def test_a_way_out_that_is_all_but_never_found_still_counts():
    def ladder(rungs):
        return Graph([*([0, at + 1] for at in range(rungs)), []], {rungs: 2})

    odds = bw.exact(ladder(200))
    assert [*odds.win_probability, odds.mean_length] == pytest.approx([0, 1, 2**201 - 2])
    with pytest.raises(bw.BoardwrightError, match="cannot be computed accurately"):
        bw.exact(ladder(1100))


def test_a_tangle_too_dense_to_eliminate_is_solved_all_the_same():
    rng, size = random.Random(1), 600
    edges = [[*rng.choices(range(size), k=9), size] for _ in range(size)]
    odds = bw.exact(Graph([*edges, []]))
    # Each move ends the game one time in ten.
    assert [*odds.win_probability, odds.mean_length] == pytest.approx([10 / 19, 9 / 19, 10])


@pytest.mark.parametrize("players", PAIRS)
def test_the_table_plays_the_games_that_python_does(players):
    in_python = [lambda game, rng, player=player: player(game, rng) for player in players]
    under_way = Nim()
    under_way.make_move("0 2")
    for setup in (TicTacToe(), under_way, *map(random_graph, range(20))):
        fast, slow = (
            bw.simulate(setup, 20, seed=1, players=pair, max_moves=30).to_pandas()
            for pair in (players, in_python)
        )
        assert fast.equals(slow)


def test_a_game_is_tabulated_once_for_itself_and_its_copies():
    calls = []

    class Watched(Nim):
        def after(self, state, player, move):
            calls.append((state, player, move))
            return super().after(state, player, move)

    game = Watched()
    bw.simulate(game, 1000)
    assert len(calls) == len(set(calls)) > 1000
    calls.clear()
    bw.simulate(game, 1000, players=(perfect, None))
    bw.exact(game.copy())
    assert calls == []


def test_a_changed_attribute_changes_the_table():
    class Small(Nim):
        start = (1,)

    game = Small()
    assert bw.exact(game).mean_length == 1
    Small.start = (1, 1)
    assert bw.exact(game).mean_length == 2
    game.start = (1, 1, 1)
    assert bw.exact(game.copy()).mean_length == 3


def test_a_list_that_is_changed_in_place_changes_the_table():
    game = Graph([[1], [], []])
    assert bw.exact(game).mean_length == 1
    game.edges[1] = [2]
    assert bw.exact(game).mean_length == 2


def test_a_game_too_large_for_a_table_is_simulated_to_the_same_games(monkeypatch):
    tabulated = bw.simulate(TicTacToe(), 200, seed=1).to_pandas()
    monkeypatch.setattr("boardwright._turns.table.MOST_STATES", 5477)
    game = TicTacToe()
    assert bw.simulate(game, 200, seed=1).to_pandas().equals(tabulated)
    for call in (
        lambda: bw.exact(game),
        lambda: perfect(game, None),
        lambda: bw.round_robin(game, [at_random, perfect], 1),
    ):
        with pytest.raises(bw.BoardwrightError, match="TicTacToe has more than 5477 states"):
            call()


def test_other_processes_play_the_same_games():
    options = {"seed": 1, "players": (perfect, None)}
    with ProcessPoolExecutor(2) as pool:
        elsewhere = bw.simulate(TicTacToe(), 5000, executor=pool, **options)
    assert elsewhere.summary() == bw.simulate(TicTacToe(), 5000, **options).summary()
