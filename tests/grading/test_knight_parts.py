"""The parts of the knight judge, on recorded traces and on traces made from known games.

To record the traces again: `PYTHONPATH=tests python tests/grading/test_knight_parts.py`.
"""

import json
import tempfile
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import boardwright as bw
from boardwright.grading import Submission
from boardwright.grading._knight import pieces, routes, runs, simulation
from boardwright.grading._knight.confirmation import find_knight
from boardwright.grading._knight.readings import candidates
from boardwright.grading._knight.referee import USUAL
from boardwright.grading._protocol import Answer
from support.submissions import hand_in

TRACES = Path(__file__).with_name("traces.json")
STEP = (
    "if (c == 'd') { a++; b++; } else if (c == 'r') b++; else "
    "a++;\n            if (a + b == 14) return"
)
OPPOSITE = "c = a == 7 ? 'r' : b == 7 ? 'b' : c == 'r' ? 'b' : c == 'b' ? 'r' : c;"
# What each program does is plain from its edits of a right one, in which a is the row.
RECORDED = {
    "right": {},
    "opposite": {f"{STEP} 1": f"{OPPOSITE} {STEP} 1"},
    "opposite, column first": {
        f"{STEP} 1": f"{OPPOSITE} {STEP} 1",
        "int a = 1;": "",
        "int b = 1;": "int b = 1, a = 1;",
    },
    "short, beside a counter": {
        "for (;;) {": "for (int t = 1; ; t++) { if (t > 3) return 1;",
    },
    "race": {
        "int b = 1;": "int b = 1, p = 0, q = 0;",
        f"{STEP} 2;": "if (c != 'r') p++; if (c != 'b') q++; c = 'd';",
    },
    "sum": {
        "for (;;) {": (
            "for (int i = 0; i < 7; i++) a += dice.nextInt(3); if (a > 0) return 1; for (;;) {"
        )
    },
}
SEEDS = range(11, 27)
AS_WRITTEN = USUAL.as_written


def record():
    traces, made = {}, runs.Run
    runs.Run = lambda referee, seed, script, answer, draws: Recording(seed, answer, draws)
    for name, edits in RECORDED.items():
        with tempfile.TemporaryDirectory() as folder:
            path = hand_in(Path(folder), "knight/NoBoard.java", edits)
            with Submission("knight", path) as submission:
                names = submission._session.options.names
                runner = runs.Runner(submission._program, names, USUAL)
                traces[name] = [runner.run(seed).saved for seed in SEEDS]
    runs.Run = made
    lines = (
        f"{json.dumps(name)}:{json.dumps(games, separators=(',', ':'))}"
        for name, games in traces.items()
    )
    TRACES.write_text("{\n" + ",\n".join(lines) + "\n}\n")


class Recording:
    def __init__(self, seed, answer, draws):
        self.saved = [seed, answer.value, answer.events, draws]


def sample(name):
    games = json.loads(TRACES.read_text())[name]
    return [
        runs.Run(USUAL, seed, None, Answer(value, events=events), draws)
        for seed, value, events, draws in games
    ]


def knight_of(games):
    return find_knight(list(candidates(games)), games)


class Watched:
    unwatched = ()


def played(picks, reply):
    """The moves of the recorded programs, worked out from player 2's picks."""
    moves = "d"
    for pick in picks:
        for player in (2, 1):
            legal = USUAL.replay(moves).legal_moves()
            pick = pick if player == 2 else reply[pick]
            pick = pick if pick in legal or not legal else legal[0]
            moves += pick if legal else ""
    return moves


def is_perfect(moves):
    game = bw.Game()
    for move in moves:
        if game.turn == 1 and move != bw.players.perfect(game, game.rng):
            return False
        game.make_move(move)
    return game.winner == 1


def test_a_right_program_shows_the_games_that_its_picks_give():
    games = sample("right")
    knight = knight_of(games)
    assert knight.plays_well
    assert [knight.winning_route(run).moves for run in games] == [
        played(run.picked, AS_WRITTEN) for run in games
    ]


@pytest.mark.parametrize("name", ["opposite", "opposite, column first"])
def test_a_losing_program_is_told_only_as_it_played(name):
    games, whole = sample(name), 0
    knight = knight_of(games)
    for run in games:
        route, is_whole = routes.agreed([r for each in knight.witnesses for r in each.routes(run)])
        truth = played(run.picked, {"d": "d", "r": "b", "b": "r"})
        assert truth.startswith(route.moves)
        assert (knight.winning_route(run) is not None) == (is_perfect(truth))
        whole += is_whole and route.moves == truth
    assert whole > len(games) / 2


def test_a_counter_of_turns_is_no_witness():
    knight = knight_of(sample("short, beside a counter"))
    assert {each.reading.variables for each in knight.witnesses} == {("a", "b")}


@pytest.mark.parametrize("name", RECORDED)
def test_only_the_race_has_a_piece_of_player_twos_own(name):
    games = sample(name)
    piece = pieces.own_piece(Watched, list(candidates(games)), games)
    assert (piece and set(piece.reading.variables)) == ({"p", "q"} if name == "race" else None)


@pytest.mark.parametrize("name", RECORDED)
def test_only_the_sum_simulates_nothing_even_with_no_reading(name):
    assert (simulation.no_game(Watched, [], sample(name)) is not None) == (name == "sum")


@st.composite
def traced_games(draw):
    """A legal game, and its track as a program that changes one coordinate at a time shows it."""
    game, events, path = USUAL.replay(""), ["#start", None], []
    draws_on_edge = draw(st.booleans())
    while not game.winner:
        at, legal = game.position, game.legal_moves()
        move = draw(st.sampled_from(legal))
        if game.turn == 2 and (len(legal) > 1 or draws_on_edge):
            events += ["#draw", None, "#return", move]
        game.make_move(move)
        halfway = draw(st.sampled_from([(at[0] + 1, at[1]), (at[0], at[1] + 1)]))
        for square in [halfway, game.position] if move == "d" else [game.position]:
            path.append((len(events) // 2, square))
            events += ["square", str(square)]
    run = runs.Run(USUAL, 0, None, Answer(game.winner, events=events), [])
    return "".join(record.move for record in game.history), routes.Track(run, path, split=True)


@given(traced_games(), st.booleans())
def test_what_all_routes_agree_on_is_true_and_a_right_game_is_found(game, prompt):
    moves, track = game
    route, whole = routes.agreed(routes.routes(track, AS_WRITTEN, prompt=prompt))
    assert moves == route.moves if whole else moves.startswith(route.moves)
    if is_perfect(moves):
        assert routes.winning_route(track, AS_WRITTEN).moves == moves


if __name__ == "__main__":
    record()
