"""A game played wholly in Rust is the game that is played turn by turn through Python."""

import pickle
import sys

import pytest

import boardwright as bw
from boardwright.players import Scripted, perfect, random
from support.games import ALL_KINDS, KINDS, plain, play_on


class Relay:
    """Passes draws on, which makes a built-in generator someone else's."""

    def __init__(self, rng):
        self.next_int = rng.next_int


def in_python(player):
    return lambda game, rng: player(game, rng)


def finished(kind, rng, cls=None, **options):
    game = kind.new(rng, cls)
    if kind.cls is bw.ChessBoard:
        options["rng"] = rng
    winner = game.play(**options)
    return plain(winner), plain(game.history), game.rng.next_int(10**9)


@pytest.mark.parametrize("kind", ALL_KINDS.values(), ids=ALL_KINDS)
@pytest.mark.parametrize("generator", [bw.ChaCha, bw.JavaRandom])
def test_a_generator_in_python_gives_the_same_game(kind, generator):
    for seed in range(15):
        assert finished(kind, Relay(generator(seed))) == finished(kind, generator(seed))


@pytest.mark.parametrize(
    ("name", "players"),
    [
        ("knight", (perfect, random)),
        ("knight", (random, perfect)),
        ("knight", (Scripted("dddd"), Scripted("ddd"))),
        ("changed knight", (perfect, random)),
        ("changed knight", (random, perfect)),
        ("chess", (random, random)),
        ("chess", (Scripted("f3 g4"), Scripted(["e5", bw.Move.from_uci("d8h4")]))),
    ],
)
def test_built_in_players_called_from_python_give_the_same_game(name, players):
    for seed in range(15):
        native = finished(ALL_KINDS[name], seed, players=players)
        assert finished(ALL_KINDS[name], seed, players=map(in_python, players)) == native
        assert (
            finished(ALL_KINDS[name], seed, players=pickle.loads(pickle.dumps(players))) == native
        )


@pytest.mark.parametrize(
    ("name", "method"),
    [
        ("knight", "select_player_two_move"),
        ("knight", "make_move"),
        ("knight", "legal_moves"),
        ("funky", "step"),
        ("funky", "move_token"),
        ("chess", "make_move"),
        ("chess", "legal_moves"),
        ("chess", "outcome"),
    ],
)
def test_an_override_is_called_and_gives_the_same_game(name, method):
    kind, calls = KINDS[name], []
    options = {"players": (random, None)} if name == "knight" else {}

    def override(self, *arguments):
        calls.append(arguments)
        return getattr(kind.cls, method)(self, *arguments)

    subclass = type("Overriding", (kind.cls,), {method: override})
    for seed in range(5):
        assert finished(kind, seed, subclass, **options) == finished(kind, seed, **options)
    assert len(calls) > 10


def test_random_is_a_choice_among_the_legal_moves():
    def by_definition(board, rng):
        return rng.choice(board.legal_moves())

    for name in ("knight", "chess"):
        for seed in range(15):
            expected = finished(ALL_KINDS[name], seed, players=[by_definition] * 2)
            assert finished(ALL_KINDS[name], seed, players=[random] * 2) == expected


@pytest.mark.parametrize("kind", KINDS.values(), ids=KINDS)
def test_built_in_players_make_no_python_call_a_move(kind):
    def python_calls(moves):
        game, events = kind.under_way(), []
        sys.setprofile(lambda frame, event, argument: events.append(event))
        play_on(game, max_moves=moves)
        sys.setprofile(None)
        assert len(game.history) == 3 + moves
        return events.count("call")

    assert python_calls(1) == python_calls(4)


def test_a_long_game_is_the_same_whether_or_not_it_is_played_in_parts():
    whole, parts = (bw.ChessBoard("k7/8/8/8/8/8/8/K7 w - -", rules="exam") for _ in range(2))
    rng = bw.ChaCha(1)
    assert whole.play(rng=1) is None
    for moves in (4095, 1, 4096, 4097, 7711):
        parts.play(rng=rng, max_moves=moves)
    assert len(whole.history) == 20_000
    assert whole.history == parts.history


def test_an_override_that_turns_a_move_down_is_reported():
    class NoDiagonals(bw.Game):
        def make_move(self, move):
            return move != "d" and super().make_move(move)

    with pytest.raises(bw.IllegalMoveError, match=r"player 1 \(perfect\): .*turned down 'd'"):
        NoDiagonals().play()
