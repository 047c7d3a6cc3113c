"""`simulate` plays the very games that a person would play one by one."""

import random
import sys

import numpy as np
import pytest

import boardwright as bw
from boardwright.cli import main
from support.children import run_child
from support.games import KINDS, play_on, snapshot
from support.runs import (
    Idle,
    OwnDraws,
    any_move,
    board_of,
    crowd,
    fails_now_and_then,
    own_demo,
    rows,
)

every_kind = pytest.mark.parametrize("kind", KINDS.values(), ids=KINDS)


def by_hand(game, seed, number, **options):
    """Play the game on, and return its row."""
    before, rng = len(game.history), bw.ChaCha(seed, stream=number)
    if isinstance(game, bw.ChessBoard):
        game.play(rng=rng, **options)
        winner = {None: 0, bw.WHITE: 1, bw.BLACK: 2}[game.winner]
        ending = game.outcome() and game.outcome().termination
    else:
        game.rng = rng
        winner = game.play(**options) or 0
        is_knight = isinstance(game, bw.Game)
        ending = winner and (bw.Termination.CORNER if is_knight else bw.Termination.LAST_TOKEN)
        if winner and not is_knight:
            winner = game.tokens.index(winner) + 1
    return winner, len(game.history) - before, ending or bw.Termination.MOVE_LIMIT


@every_kind
@pytest.mark.parametrize("start", ["new", "under_way"])
@pytest.mark.parametrize("seed", [0, 2**64 - 1])
def test_game_i_is_played_with_stream_i_whatever_the_threads(kind, start, seed):
    make = getattr(kind, start)
    expected = [by_hand(make(), seed, number) for number in range(301)]
    assert len(set(expected)) > 2
    for threads in (None, 1, 2, 7):
        assert rows(bw.simulate(make(), 301, seed=seed, threads=threads)) == expected


@every_kind
def test_a_game_is_replayed_move_for_move(kind):
    results = bw.simulate(kind.under_way(), 20, seed=5)
    for number in (0, np.int64(7), -1):
        game = kind.under_way()
        by_hand(game, 5, number % 20)
        assert snapshot(results.game(number)) == snapshot(game)


def test_a_long_run_agrees_far_from_its_start():
    results = bw.simulate(KINDS["funky"].new(), 300_001, seed=3, threads=2)
    found = rows(results)
    for number in (2047, 2048, 65_536, 299_999, 300_000):
        assert found[number] == by_hand(KINDS["funky"].new(), 3, number)


@pytest.mark.parametrize("rules", ["standard", "chess960", "exam"])
def test_chess_follows_the_boards_rules_and_players(rules):
    def make():
        return bw.ChessBoard("r3k3/1p6/8/8/8/8/6P1/4K2R b Kq - 0 1", rules=rules)

    options = {"players": [bw.players.Search(1), bw.players.random], "max_moves": 60}
    expected = [by_hand(make(), 2, number, **options) for number in range(30)]
    assert rows(bw.simulate(make(), 30, seed=2, **options)) == expected


def test_repetitions_made_before_the_run_count():
    board, there_and_back = bw.ChessBoard(), ["Nf3", "Nf6", "Ng1", "Ng8"]
    board.push(*(there_and_back * 4)[:-1])

    def going_back(game, rng):
        return "Ng8"

    scripted = bw.players.Scripted(["Nf6", "Ng8"] * 4)
    for black in (going_back, scripted):
        results = bw.simulate(board, 3, players=[None, black])
        assert rows(results) == [(0, 1, bw.Termination.FIVEFOLD_REPETITION)] * 3


@pytest.mark.parametrize("max_moves", [None, 9])
@pytest.mark.parametrize(
    ("own", "own_players", "built_in", "players"),
    [
        (own_demo, None, KINDS["funky"].new, None),
        (OwnDraws, None, bw.Game, None),
        (bw.Game, [any_move, any_move], bw.Game, [bw.players.random] * 2),
        (bw.ChessBoard, [any_move, bw.players.random], bw.ChessBoard, None),
    ],
    ids=["tokens", "subclass", "knight players", "chess players"],
)
def test_ones_own_code_plays_the_built_in_games(own, own_players, built_in, players, max_moves):
    options = {"seed": 8, "max_moves": max_moves}
    expected = rows(bw.simulate(built_in(), 30, players=players, **options))
    assert rows(bw.simulate(own(), 30, players=own_players, **options)) == expected


@every_kind
def test_a_subclass_is_played_through_its_own_play(kind):
    played = []

    class Noting(kind.cls):
        def play(self, **options):
            played.append(self)
            return super().play(**options)

    results = bw.simulate(kind.new(cls=Noting), 10, seed=1)
    assert len(played) == 10
    assert rows(results) == rows(bw.simulate(kind.new(), 10, seed=1))
    assert type(results.game(0)) is Noting


def test_an_override_that_changes_the_game_counts():
    class AlwaysDown(bw.Game):
        def select_player_two_move(self):
            return "b"

    assert set(bw.simulate(AlwaysDown(), 10).length) == {len("dbbbbbbrrrrrr")}


def test_a_token_that_keeps_the_boards_generator_gets_each_games_own():
    class Keeper(bw.FunkyToken):
        def move(self, board):
            assert self.rng is board.rng
            board.move_token(self, self.rng.next_int(3), self.rng.next_int(3))

    board = board_of(3, (keeper := Keeper("k"), 0, 0), (bw.RandomToken("r"), 2, 2))
    keeper.rng = board.rng
    plain = board_of(3, (bw.RandomToken("k", may_stay=True), 0, 0), (bw.RandomToken("r"), 2, 2))
    assert rows(bw.simulate(board, 20, seed=1)) == rows(bw.simulate(plain, 20, seed=1))


@every_kind
def test_the_set_up_and_its_generator_are_left_alone(kind):
    setup = kind.under_way()
    before, rng = snapshot(setup), setup.rng
    results = bw.simulate(setup, 50, seed=1)
    replayed = snapshot(results.game(3))
    assert snapshot(setup) == before
    assert setup.rng is rng

    play_on(setup)
    assert snapshot(results.game(3)) == replayed


def test_ones_own_tokens_start_every_game_afresh():
    setup = own_demo()
    game = bw.simulate(setup, 5, seed=1).game(4)
    assert setup.tokens[1].moves == 0
    assert game.tokens[1].moves == sum(move.token.token == "$" for move in game.history) > 0


@pytest.mark.parametrize("rng", [bw.JavaRandom(1), random.Random(1), np.random.default_rng(1)])
def test_the_set_ups_generator_has_no_say(rng):
    expected = rows(bw.simulate(bw.Game(), 30, seed=1))
    assert rows(bw.simulate(bw.Game(rng), 30, seed=1)) == expected
    assert rows(bw.simulate(OwnDraws(rng), 30, seed=1)) == expected


def test_a_fresh_seed_repeats_the_run():
    first, second = (bw.simulate(bw.Game(1), 100) for _ in range(2))
    assert first.seed != second.seed
    assert rows(bw.simulate(bw.Game(), np.int32(100), seed=np.uint64(first.seed))) == rows(first)


@every_kind
def test_max_moves_cuts_off_only_the_longer_games(kind):
    whole = bw.simulate(kind.under_way(), 200, seed=1)
    limit = int(np.sort(whole.length)[50])
    cut_off = (0, limit, bw.Termination.MOVE_LIMIT)
    expected = [row if row[1] <= limit else cut_off for row in rows(whole)]
    assert cut_off in expected
    assert rows(bw.simulate(kind.under_way(), 200, seed=1, max_moves=limit)) == expected


def test_games_that_cannot_end_are_cut_off():
    idle = board_of(3, (Idle("a"), 0, 0), (Idle("b"), 1, 1))
    assert rows(bw.simulate(idle, 2, max_moves=7)) == [(0, 7, bw.Termination.MOVE_LIMIT)] * 2
    kings = bw.ChessBoard("k7/8/8/8/8/8/8/K7 w - -", rules="exam")
    assert rows(bw.simulate(kings, 1)) == [by_hand(kings, 0, 0)]


@every_kind
def test_a_finished_set_up_is_refused(kind):
    game = kind.new()
    game.play()
    with pytest.raises(bw.BoardwrightError, match="finished game"):
        bw.simulate(game, 1)


@pytest.mark.parametrize(
    ("changes", "error", "message"),
    [
        ({"setup": bw.FunkyBoard(3)}, bw.BoardwrightError, "no tokens"),
        ({"setup": crowd("a")}, bw.BoardwrightError, "finished game"),
        ({"setup": crowd("ab"), "players": [any_move] * 2}, bw.BoardwrightError, "no players"),
        ({"setup": bw.Game}, TypeError, "setup must be a Game"),
        ({"setup": bw.Position()}, TypeError, "setup must be a Game"),
        ({"games": 0}, bw.BoardwrightError, "games"),
        ({"games": 1e6}, TypeError, "games"),
        ({"games": 10**15}, bw.BoardwrightError, "GB of memory"),
        ({"games": 2**63 - 1}, bw.BoardwrightError, "GB of memory"),
        ({"games": 10**30}, bw.BoardwrightError, "games"),
        ({"seed": -1}, bw.BoardwrightError, "seed"),
        ({"seed": "1"}, TypeError, "seed"),
        ({"players": [any_move]}, bw.BoardwrightError, "players"),
        ({"players": any_move}, TypeError, "players"),
        ({"max_moves": -1}, bw.BoardwrightError, "max_moves"),
        ({"threads": 0}, bw.BoardwrightError, "threads"),
        ({"executor": 4}, TypeError, "executor"),
        ({"progress": "yes"}, TypeError, "progress"),
    ],
)
def test_a_wrong_argument_is_named(changes, error, message):
    with pytest.raises(error, match=message):
        bw.simulate(**{"setup": bw.Game(), "games": 10, **changes})


@pytest.mark.skipif(sys.platform != "linux", reason="needs a cap on address space")
def test_under_a_4_gb_cap_a_run_that_is_too_large_is_refused():
    code = """
        import resource
        resource.setrlimit(resource.RLIMIT_AS, (4 * 2**30, resource.RLIM_INFINITY))
        try:
            bw.simulate(bw.Game(), 10**9)
        except bw.BoardwrightError as error:
            print(error)
        assert bw.simulate(bw.Game(), 10**6, threads=1024).winner.all()
    """
    said = run_child(code, env={"OPENBLAS_NUM_THREADS": "1"})
    assert said.startswith("1,000,000,000 games need 7.0 GB of memory")


def test_a_players_error_names_the_first_game_in_which_it_is_raised():
    players = [None, fails_now_and_then]
    with pytest.raises(ZeroDivisionError) as raised:
        bw.simulate(bw.Game(), 1000, seed=4, players=players)
    _, _, number, *rest = raised.value.__notes__[-1].split()
    assert rest == ["of", "seed", "4"]
    assert len(bw.simulate(bw.Game(), int(number), seed=4, players=players)) > 0
    with pytest.raises(ZeroDivisionError):
        by_hand(bw.Game(), 4, int(number), players=players)


def test_a_script_that_runs_out_is_an_illegal_move():
    with pytest.raises(bw.IllegalMoveError, match="Scripted") as raised:
        bw.simulate(bw.Game(), 1000, seed=4, players=[bw.players.Scripted("d"), None], threads=3)
    assert raised.value.__notes__ == ["in game 0 of seed 4"]


@pytest.mark.parametrize("name", KINDS)
def test_the_command_prints_the_summary(name, capsys):
    options = ["--games", "200", "--seed", "3", "--max-moves", "11", "--threads", "2"]
    assert main(["simulate", name, *options]) == 0
    summary = bw.simulate(KINDS[name].new(), 200, seed=3, max_moves=11).summary()
    assert capsys.readouterr() == (f"{summary}\n", "")


@pytest.mark.parametrize("games", ["0", str(10**15)])
def test_the_command_refuses_in_one_line(games, capsys):
    assert main(["simulate", "knight", "--games", games]) == 2
    output, said = capsys.readouterr()
    assert output == ""
    assert said.startswith("boardwright simulate: ")
    assert said.count("\n") == 1
