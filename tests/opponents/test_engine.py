"""`Engine` against Stockfish and against mock engines, and `analyse` for it and for `Search`."""

import math
import pickle
import sys
import threading
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import chess
import chess.engine
import pytest

import boardwright as bw
from boardwright.players import Engine, Search, random
from support.children import TESTS, have_ended, linux_only
from support.positions import KIWIPETE

MATE_IN_TWO = "8/k1P5/2K5/8/8/8/8/8 w - -"


class Mock:
    def __init__(self, log):
        self.log = log

    def __call__(self, fault="none", **arguments):
        command = [sys.executable, TESTS / "support/mock_engine.py", fault, self.log]
        return Engine(command, **(arguments or {"depth": 1}))

    def heard(self, word):
        return [line for line in self.log.read_text().splitlines() if line.startswith(word)]

    def has_ended(self):
        return have_ended([line.split()[1] for line in self.heard("pid")])


@pytest.fixture
def mock(tmp_path):
    return Mock(tmp_path / "log")


@pytest.fixture(params=["Search", "Stockfish"])
def analyst(request):
    if request.param == "Search":
        return Search(4)
    return Engine(request.getfixturevalue("stockfish"), depth=10)


def test_a_mate_is_from_whites_side_and_its_line_ends_in_it(analyst):
    position = bw.Position(MATE_IN_TWO)
    cases = [(position, 2), (position.mirrored(), -2), (position.after("c8=R"), 1)]
    for start, mate in cases:
        (line,) = analyst.analyse(start)
        assert (line.evaluation.mate, line.evaluation.pawns) == (mate, math.inf * mate)
        board = bw.ChessBoard(start)
        board.push(*line.moves)
        assert board.is_checkmate()
        assert analyst.analyse(board) == ()


def test_lines_are_legal_different_and_best_first(analyst):
    board = bw.ChessBoard()
    board.push("e4", "e5", "Qh5", "Nc6", "Qxe5+")
    lines = analyst.analyse(board, lines=50)
    assert {line.moves[0] for line in lines} == set(board.legal_moves())
    assert board.san(lines[0].moves[0]) == "Nxe5"
    pawns = [line.evaluation.pawns for line in lines]
    assert (pawns, pawns[0] < -4) == (sorted(pawns), True)
    for line in lines:
        board.copy().push(*line.moves)


def test_searchs_few_lines_are_the_first_of_all_and_start_with_a_move_that_it_plays():
    for seed in range(8):
        board = bw.ChessBoard(KIWIPETE)
        board.play(rng=seed, max_moves=4 * seed)
        every, few = (Search(3).analyse(board, lines=count) for count in (256, 3))
        assert [line.evaluation for line in few] == [line.evaluation for line in every[:3]]
        best = [line.moves[0] for line in every if line.evaluation == every[0].evaluation]
        assert Search(3)(board, seed) in best
    assert Search(nodes=1).analyse(board)[0].evaluation.depth == 1


def test_stockfishs_analysis_is_the_one_that_python_chess_gets(stockfish):
    position = bw.Position(KIWIPETE).after("a3")
    with chess.engine.SimpleEngine.popen_uci(stockfish) as theirs:
        infos = theirs.analyse(chess.Board(position.fen()), chess.engine.Limit(depth=8), multipv=3)
    lines = Engine(stockfish, depth=8).analyse(position, lines=3)
    assert [([*map(str, moves)], pawns, depth) for moves, (pawns, _, depth) in lines] == [
        ([*map(str, info["pv"])], info["score"].white().score() / 100, 8) for info in infos
    ]


def test_stockfish_sees_a_repetition_and_castles_in_chess960(stockfish):
    with Engine(stockfish, depth=6) as engine:
        lost = bw.ChessBoard("k7/8/8/8/8/8/1q6/6NK w - -")
        lost.push(*["Nf3", "Ka7", "Ng1", "Ka8"] * 2)
        assert engine.analyse(lost)[0].evaluation.pawns == 0
        assert engine.analyse(lost.position)[0].evaluation.pawns < -3
        castles = bw.Position("4rkr1/4p1p1/8/8/8/8/8/1K5R w H -", rules="chess960")
        assert "b1h1" in {line.moves[0].uci() for line in engine.analyse(castles, lines=30)}


def test_stockfish_plays_the_same_games_on_threads_and_executors(stockfish):
    def games(**options):
        players = Engine(stockfish, depth=2), random
        results = bw.simulate(bw.ChessBoard(), 4, seed=1, players=players, **options)
        assert set(results.winner) == {bw.WHITE}
        return [results.game(number).history for number in range(4)]

    with ProcessPoolExecutor(1) as processes, ThreadPoolExecutor(2) as threads:
        assert (
            games(threads=1)
            == games(threads=2)
            == games(executor=processes)
            == games(executor=threads)
        )


def test_it_is_told_the_options_the_limits_and_every_move(mock):
    with mock(
        options={"skill level": 3, "Style": "very wild"}, depth=2, nodes=7, seconds=0.25
    ) as engine:
        for _ in range(2):
            bw.ChessBoard().play(players=(engine, engine), max_moves=3)
    assert mock.heard("setoption") == [
        "setoption name Skill Level value 3",
        "setoption name Style value very wild",
    ]
    assert mock.heard("position")[-1] == "position startpos moves a2a3 a7a6"
    assert set(mock.heard("go")) == {"go depth 2 nodes 7 movetime 250"}
    assert (len(mock.heard("ucinewgame")), len(mock.heard("pid"))) == (2, 1)


def test_only_sound_info_lines_count(mock):
    first, second = mock().analyse(bw.Position().after("e4"), lines=2)
    assert ([*map(str, first.moves)], first.evaluation) == (["e7e5", "g1f3"], (-0.35, None, 2))
    assert ([*map(str, second.moves)], second.evaluation) == (["f7f6"], (math.inf, 3, 2))


@linux_only
@pytest.mark.parametrize(
    ("fault", "limit", "message"),
    [
        ("dies", "depth", r"stopped before its 'bestmove' \(exit code 1\).*'out of cheese'"),
        ("stalls", "depth", "has said nothing for 2 seconds"),
        ("chatters", "seconds", "gave no 'bestmove' in 3 seconds"),
        ("is no engine", "depth", "gave no 'uciok' in 2 seconds"),
        ("floods", "depth", "wrote more than 16 MiB"),
        ("never ends a line", "depth", "wrote more than 16 MiB"),
    ],
)
def test_a_broken_engine_is_a_clear_error_and_is_ended(mock, monkeypatch, fault, limit, message):
    if "2 seconds" in message or limit == "seconds":
        monkeypatch.setattr("boardwright._uci.connection.PATIENCE_SECONDS", 2)
    engine = mock(fault, **{limit: 1})
    with pytest.raises(bw.BoardwrightError, match=message):
        engine(bw.ChessBoard(), None)
    assert mock.has_ended()


def test_in_a_tournament_a_broken_engine_forfeits_each_game(mock):
    players = {fault: mock(fault) for fault in ("dies", "cheats", "is lost for words")}
    tournament = bw.round_robin(bw.ChessBoard(), players, 1, threads=1)
    reasons = {forfeit.player: forfeit.reason for forfeit in tournament.forfeits}
    assert len(tournament.forfeits) == 6
    assert "exit code 1" in reasons["dies"]
    assert "chose an illegal move: 'e2e5' cannot be played" in reasons["cheats"]
    assert "chose an illegal move: ''" in reasons["is lost for words"]


@linux_only
def test_no_process_is_left_behind(mock):
    engine = pickle.loads(pickle.dumps(mock()))
    assert not mock.log.exists()
    with engine:
        engine(bw.Position(), None)
    assert mock.has_ended()
    bw.simulate(bw.ChessBoard(), 2, players=(engine, None), max_moves=2, threads=2)
    assert mock.has_ended()
    with ProcessPoolExecutor(1) as pool:
        bw.simulate(bw.ChessBoard(), 2, players=(engine, None), max_moves=2, executor=pool)
        assert mock.has_ended()
    engine(bw.Position(), None)
    del engine
    assert mock.has_ended()


@pytest.mark.parametrize(
    ("options", "rules", "message"),
    [
        ({"Skill": 1}, "standard", "no option 'Skill'; it has 'Skill Level'"),
        ({"Skill Level": 21}, "standard", "must be an integer from 0 to 20, not 21"),
        ({"Style": "Wild"}, "standard", "must be one of 'Solid', 'Very wild'"),
        ({"Style": "Solid\nquit"}, "standard", "must be one line"),
        ({"MultiPV": 2}, "standard", "pass lines= to analyse"),
        ({}, "chess960", "no option 'UCI_Chess960'"),
        ({}, "exam", "does not know the exam's rules"),
    ],
)
def test_what_an_engine_would_ignore_is_refused(mock, options, rules, message):
    with pytest.raises(bw.BoardwrightError, match=message):
        mock(options=options, depth=1)(bw.Position(rules=rules), None)


def test_a_missing_program_or_limit_is_named():
    with pytest.raises(bw.BoardwrightError, match="'no-such-engine' cannot be started"):
        Engine("no-such-engine", depth=1)(bw.Position(), None)
    with pytest.raises(TypeError, match="needs a depth"):
        Engine("stockfish")


@pytest.mark.parametrize("module", ["bots", "boardwright_bots"])
def test_a_subclass_is_called_from_one_thread_like_any_player(module):
    callers = set()

    class Own(Engine):
        __module__ = module

        def __call__(self, game, rng):
            callers.add(threading.current_thread())
            return game.legal_moves()[0]

    players = Own("unused", depth=1), random
    bw.simulate(bw.ChessBoard(), 4, players=players, max_moves=1, threads=2)
    assert callers == {threading.current_thread()}
