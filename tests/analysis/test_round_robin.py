import functools
import itertools
import multiprocessing
import pickle
import sys
from concurrent.futures import ProcessPoolExecutor

import numpy as np
import pytest

import boardwright as bw
from boardwright.players import Scripted, Search, perfect, random


def first_move(game, rng):
    return game.legal_moves()[0]


def rows(tournament):
    return tournament.to_pandas().astype(str).to_numpy().tolist()


def test_a_name_that_is_no_text_is_escaped_in_a_frame():
    tournament = bw.round_robin(bw.Game(), {"zo\udceb": random, "b": random}, 1, seed=1)
    for firsts in (
        tournament.to_pandas()["first"].tolist(),
        tournament.to_arrow()["first"].to_pylist(),
    ):
        assert firsts == ["zo\\udceb", "b"]


def test_every_game_is_the_one_that_play_gives_and_the_scores_add_them_up():
    players = {"a": Search(1), "b": random, "c": first_move}
    tournament = bw.round_robin(bw.ChessBoard(), players, 3, seed=8, max_moves=150)
    frame, points = tournament.to_pandas(), dict.fromkeys(itertools.permutations("abc", 2), 0)
    pairings = [pairing for pairing in points for _ in range(3)]
    assert len(tournament) == len(frame) == 18
    for number, (white, black) in enumerate(pairings):
        board, rng = bw.ChessBoard(), bw.ChaCha(8, stream=number)
        winner = board.play(players=[players[white], players[black]], rng=rng, max_moves=150)
        assert tournament.results(white, black).game(number % 3).history == board.history
        row = frame.iloc[number]
        assert (row["first"], row["second"], row["game"]) == (white, black, number % 3)
        assert row["length"] == len(board.history)
        ending = board.outcome().termination if board.outcome() else bw.Termination.MOVE_LIMIT
        assert row["termination"] == ending.name
        assert row["winner"] == (white, black)[winner - 1] if winner else row.isna()["winner"]
        points[white, black] += {bw.WHITE: 1, None: 0.5, bw.BLACK: 0}[winner]
        points[black, white] += {bw.WHITE: 0, None: 0.5, bw.BLACK: 1}[winner]
    assert {pairing: tournament.score(*pairing).value for pairing in points} == {
        pairing: won / 6 for pairing, won in points.items()
    }
    assert next(iter(tournament.standings)) == "a"
    assert tournament.standings["b"].value == (points["b", "a"] + points["b", "c"]) / 12


def test_the_intervals_cover_the_exact_score():
    # On a board of 2 by 2, random wins from seat 1 by one move in three, and never from seat 2.
    setup = bw.Game(rows=2, columns=2)
    tournaments = (bw.round_robin(setup, [perfect, random], 30, seed=seed) for seed in range(200))
    scores = [tournament.score("random", "perfect") for tournament in tournaments]
    assert sum(low <= 1 / 6 <= high for _, low, high in scores) >= 190
    assert np.mean([score.value for score in scores]) == pytest.approx(1 / 6, abs=0.01)


def test_the_tables():
    players = {"sure": perfect, "<b>": Scripted("")}
    tournament = bw.round_robin(bw.Game(), players, 5, seed=1)
    assert str(tournament).splitlines()[:9] == [
        "Round robin of 2 players, 10 games, seed 1",
        "",
        "Player   Score  95% interval  Won  Drawn  Lost",
        "sure    100.0%   72% to 100%   10      0     0",
        "<b>       0.0%     0% to 28%    0      0    10",
        "",
        "Score against         sure              <b>",
        "sure                     -  100.0% (72-100)",
        "<b>            0.0% (0-28)                -",
    ]
    assert "the script has run out" in str(tournament)
    assert "<b>" not in tournament._repr_html_()
    assert "&lt;b&gt;" in tournament._repr_html_()


def test_a_game_cut_off_is_half_a_point_but_no_draw():
    tournament = bw.round_robin(bw.ChessBoard(), [random, random], 2, max_moves=2)
    assert str(tournament).splitlines()[2].split()[-5:] == ["Won", "Drawn", "Lost", "Cut", "off"]
    assert str(tournament).splitlines()[3].split()[-4:] == ["0", "0", "0", "4"]
    assert tournament.standings["random #2"].value == 0.5


class UnspeakableError(Exception):
    def __str__(self):
        raise RuntimeError


def unspeakable(game, rng):
    raise UnspeakableError


def moves_for_itself(game, rng):
    game.make_move(move := game.legal_moves()[0])
    return move


def moves_and_raises(game, rng):
    game.make_move(game.legal_moves()[0])
    raise KeyError("oops")


@pytest.mark.parametrize("setup", [bw.ChessBoard(), bw.Game()], ids=["chess", "knight"])
@pytest.mark.parametrize(
    ("faulty", "reason"),
    [
        (lambda game, rng: 1 / 0, "ZeroDivisionError: division by zero"),
        (lambda game, rng: "z9", "z9"),
        (lambda game, rng: None, "NoneType"),
        (lambda game, rng: sys.exit(3), "SystemExit: 3"),
        (lambda game: "e4", "TypeError"),
        (Scripted(["z9"]), "z9"),
        (unspeakable, "UnspeakableError"),
        (moves_for_itself, "not change the game itself"),
        (moves_and_raises, "KeyError: 'oops'"),
    ],
)
def test_a_fault_loses_that_game_and_the_rest_are_played(setup, faulty, reason):
    tournament = bw.round_robin(setup, {"a": random, "bad": faulty, "b": random}, 2, seed=0)
    assert tournament.standings["bad"].value == 0
    assert len(tournament.forfeits) == 8
    for player, first, second, game, why in tournament.forfeits:
        results = tournament.results(first, second)
        assert (player, results.termination[game]) == ("bad", bw.Termination.FORFEIT)
        assert results.length[game] == (second == "bad")
        assert isinstance(results.game(game), type(setup))
        assert reason in why
    assert bw.Termination.FORFEIT not in tournament.results("a", "b").termination


def test_a_player_that_fails_now_and_then_loses_only_those_games():
    def shaky(game, rng):
        assert rng.next_int(10)
        return perfect(game, rng)

    tournament = bw.round_robin(bw.Game(), [shaky, random], 40, seed=2)
    forfeited = [f.game for f in tournament.forfeits if f.first == "shaky"]
    assert 0 < len(forfeited) < 40
    assert forfeited == list(np.flatnonzero(tournament.results("shaky", "random").winner == 2))


def test_ctrl_c_is_no_forfeit():
    def interrupted(game, rng):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        bw.round_robin(bw.Game(), [interrupted, random], 1)


def test_threads_processes_and_pickling_change_nothing():
    players = {"random": random, "perfect": perfect, "short": Scripted("ddd"), "lost": Search(1)}
    play = functools.partial(bw.round_robin, bw.Game(), players, 5, seed=4)
    alone = play(threads=1)
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as executor:
        others = [play(threads=3), play(executor=executor), pickle.loads(pickle.dumps(alone))]
    for other in others:
        assert (rows(other), other.forfeits, str(other)) == (
            rows(alone),
            alone.forfeits,
            str(alone),
        )
        replays = (run.results("perfect", "random").game(-1) for run in (other, alone))
        assert next(replays).history == next(replays).history
    with pytest.raises(bw.BoardwrightError, match="format version 2"):
        alone.__setstate__((2, {}))


def test_a_fresh_seed_repeats_the_tournament():
    tournament = bw.round_robin(bw.Game(), [random] * 3, 20)
    assert rows(bw.round_robin(bw.Game(), [random] * 3, 20, seed=tournament.seed)) == rows(
        tournament
    )


def test_players_name_themselves():
    class Bot:
        __call__ = staticmethod(first_move)

    players = [Search(1), Bot(), Bot(), first_move, functools.partial(first_move)]
    names = bw.round_robin(bw.ChessBoard(), players, 1, max_moves=0).standings
    assert list(names) == ["Search(1)", "Bot", "Bot #2", "first_move", "partial"]


@pytest.mark.parametrize(
    ("changes", "error", "message"),
    [
        (
            {"setup": bw.FunkyBoard(3)},
            TypeError,
            "a Game, a ChessBoard or a TurnGame, not FunkyBoard",
        ),
        ({"players": random}, TypeError, "a dict or a sequence"),
        ({"players": [random]}, bw.BoardwrightError, "2 to 256 players, not 1"),
        ({"players": itertools.repeat(random)}, bw.BoardwrightError, "256 players, not more"),
        ({"players": {"a": random, "b": None}}, TypeError, "player 'b' must be a callable"),
        ({"players": {"a": random, 2: random}}, TypeError, "name must be a str, not int"),
        ({"games": 0}, bw.BoardwrightError, "games must be from 1"),
        ({"games": 10**15}, bw.BoardwrightError, "GB of memory"),
    ],
)
def test_bad_input_is_named(changes, error, message):
    with pytest.raises(error, match=message):
        bw.round_robin(**{"setup": bw.Game(), "players": [random, perfect], "games": 1, **changes})


def test_a_wrong_name_lists_the_right_ones():
    tournament = bw.round_robin(bw.Game(), [random, perfect], 1)
    with pytest.raises(bw.BoardwrightError, match="are 'random', 'perfect'; there is no 'best'"):
        tournament.score("best", "random")
    with pytest.raises(bw.BoardwrightError, match="did not play itself"):
        tournament.results("random", "random")
