"""The commands `demo`, `knight` and `funky`."""

import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest

import boardwright as bw
from boardwright.cli import main
from support.games import place_demo_tokens

DRIVER = "Testing to See if Player 1 will always win with the 10 random seeds.\n" + "".join(
    f"Game {number} Pass!\n" for number in range(1, 11)
)
ENTRY_POINTS = [
    [Path(sysconfig.get_path("scripts")) / "boardwright"],
    [sys.executable, "-m", "boardwright"],
]


@pytest.mark.parametrize("command", ENTRY_POINTS, ids=["script", "module"])
def test_knight_prints_the_drivers_eleven_lines(command):
    done = subprocess.run([*command, "knight"], capture_output=True, text=True, check=True)
    assert (done.stdout, done.stderr) == (DRIVER, "")


def test_knight_takes_other_seeds(capsys):
    assert main(["knight", "--seeds", "-5", "99"]) == 0
    assert capsys.readouterr().out.splitlines()[1:] == ["Game -5 Pass!", "Game 99 Pass!"]


def test_knight_fails_on_a_lost_game(capsys, monkeypatch):
    monkeypatch.setattr(bw.Game, "play", lambda game: 2)
    assert main(["knight"]) == 1
    assert capsys.readouterr().out == DRIVER.replace("Pass", "Fail")


@pytest.mark.parametrize(("options", "size"), [([], 7), (["--size", "5"], 5)])
def test_funky_prints_what_the_assignments_demo_prints(capsys, options, size):
    board = place_demo_tokens(bw.FunkyBoard(size, 3))
    board.display_board()
    while board.get_winner() is None:
        for token in board.tokens:
            if token.active and board.get_winner() is None:
                token.move(board)
                print(token.token + "move")
                board.display_board()
    print(board.get_winner().token, "won!")
    expected = capsys.readouterr().out

    assert main(["funky", "--seed", "3", *options]) == 0
    assert capsys.readouterr().out == expected


def test_the_demo_plays_all_three_games(capsys):
    assert main(["demo"]) == 0
    tour = capsys.readouterr().out
    assert DRIVER in tour
    assert f"{place_demo_tokens(bw.FunkyBoard(7, 1)).play().token} won!" in tour
    assert "White wins by checkmate: 1-0" in tour


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([], "simulate"),
        (["draughts"], "invalid choice"),
        (["knight", "--seeds", "x"], "invalid int value"),
        (["knight", "--seeds", "1", str(2**64)], "seed must be from"),
        (["funky", "--size", "4"], "a size of at least 5, not 4"),
        (["funky", "--size", "5000"], "size must be from 1 to 4096"),
        (["funky", "--seed", "-1"], "seed must be from 0"),
        (["chess", "--fen", "8/8"], "is not a valid FEN"),
    ],
)
def test_a_wrong_call_exits_with_2_and_says_why(arguments, cause):
    command = [sys.executable, "-m", "boardwright", *arguments]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    assert (done.returncode, done.stdout) == (2, "")
    assert cause in done.stderr
    assert "Traceback" not in done.stderr


def test_a_reader_that_stops_early_causes_no_traceback():
    command = [sys.executable, "-m", "boardwright", "funky", "--size", "200", "--seed", "1"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        assert process.stdout.readline().startswith(b"|&|-|")
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 141)
