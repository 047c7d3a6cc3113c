"""The terminal game against the computer."""

import io
import re

import pytest

import boardwright as bw
from boardwright.cli import main


@pytest.fixture
def chess(monkeypatch, capsys):
    def run(typed, *options):
        monkeypatch.setattr("sys.stdin", io.StringIO(typed))
        assert main(["chess", *options]) == 0
        return capsys.readouterr().out

    return run


def moves(output):
    return re.findall(r"(White|Black) plays (\S+)", output)


def test_it_replies_only_to_legal_moves(chess):
    output = chess("a3 Ke3 h3", "--computer", "black", "--seed", "1")
    assert [side for side, _ in moves(output)] == ["White", "Black"] * 2
    assert "Illegal move" in output
    assert "The game is unfinished" in output


def test_a_depth_alone_makes_it_black(chess):
    fen = "rnbqkbnr/pppp1ppp/8/4p3/8/5P2/PPPPP1PP/RNBQKBNR w KQkq -"
    output = chess("g4", "--depth", "1", "--fen", fen)
    assert moves(output) == [("White", "g4"), ("Black", "Qh4#")]
    assert output.endswith("Black wins by checkmate: 0-1\n")


def test_as_white_it_opens(chess):
    assert [side for side, _ in moves(chess("", "--computer", "white"))] == ["White"]


def test_against_itself_it_plays_the_seeds_game(chess):
    shown, played = bw.ChessBoard(), bw.ChessBoard()
    output = chess("", "--computer", "both", "--depth", "2", "--seed", "7")
    shown.push(*(move for _, move in moves(output)))
    played.play(players=[bw.players.Search(2)] * 2, rng=7)
    assert shown.history == played.history


def test_a_game_against_itself_that_cannot_end_is_cut_off(chess):
    output = chess("", "--computer", "both", "--rules", "exam", "--fen", "k7/8/K7/8/8/8/8/8 w - -")
    assert len(moves(output)) == 1000
    assert "The game is unfinished" in output


def test_an_ending_is_named_as_in_a_summary(chess):
    output = chess("Rb2", "--fen", "7k/8/8/8/8/8/8/KR6 w - - 149 99")
    assert output.endswith("Draw by seventy-five moves: 1/2-1/2\n")


def test_a_wrong_depth_is_a_wrong_call(capsys):
    assert main(["chess", "--depth", "0"]) == 2
    assert "depth must be from 1 to 64, not 0" in capsys.readouterr().err
