"""What an earlier release has pickled still opens. Add to pickles/, but never change a file."""

import pickle
from pathlib import Path

import pytest

import boardwright as bw
from boardwright.players import Scripted
from support.games import KINDS, play_on, snapshot
from support.positions import KIWIPETE

FOLDER = Path(__file__).with_name("pickles")


def used(rng):
    rng.next_long()
    return rng


def from_pieces():
    pieces = bw.Position(KIWIPETE).pieces()
    pieces[1].in_check()
    board = bw.ChessBoard.from_pieces(pieces, rules="exam")
    board.play(rng=bw.JavaRandom(1), max_moves=3)
    return board


def finished():
    game = bw.ChessBoard()
    game.push("f3", "e5", "g4", "Qh4")
    return game


GAMES = {**{name: kind.under_way for name, kind in KINDS.items()}, "from_pieces": from_pieces}
VALUES = {
    "position": lambda: bw.Position(KIWIPETE, rules="chess960"),
    "move": lambda: bw.Move.from_uci("a7a8q"),
    "piece": lambda: finished().piece_at("e1"),
    "outcome": lambda: finished().outcome(),
    "record": lambda: KINDS["knight"].under_way().history,
    "players": lambda: (bw.players.random, bw.players.perfect),
}
GENERATORS = {"java": lambda: used(bw.JavaRandom(-1)), "chacha": lambda: used(bw.ChaCha(1, 2))}
SCRIPT = ["f3", bw.Move.from_uci("g2g4")]


@pytest.fixture(params=sorted(FOLDER.glob("*.pickle")), ids=lambda path: path.stem)
def old(request):
    return pickle.loads(request.param.read_bytes())


@pytest.mark.parametrize("name", GAMES)
def test_a_game_goes_on_as_it_would_have(old, name):
    game = GAMES[name]()
    assert snapshot(old[name]) == snapshot(game)
    play_on(old[name], max_moves=100)
    play_on(game, max_moves=100)
    assert snapshot(old[name]) == snapshot(game)


def test_values_generators_and_scripts(old):
    for name, make in VALUES.items():
        assert old[name] == make()
    for name, make in GENERATORS.items():
        assert old[name].next_long() == make().next_long()
    assert repr(old["script"]) == repr(Scripted(SCRIPT))
