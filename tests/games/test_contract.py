"""What all games promise."""

import copy
import gc
import pickle
import weakref
from xml.etree import ElementTree

import numpy as np
import pytest

import boardwright as bw
from support.games import ALL_KINDS, plain, play_on, snapshot
from support.turn_games import TicTacToe


@pytest.fixture(params=ALL_KINDS)
def kind(request):
    return ALL_KINDS[request.param]


def unpickled(protocol):
    return lambda game: pickle.loads(pickle.dumps(game, protocol))


COPIERS = {
    "method": lambda game: game.copy(),
    "copy": copy.copy,
    "deepcopy": copy.deepcopy,
    **{f"pickle{n}": unpickled(n) for n in (0, 2, pickle.HIGHEST_PROTOCOL)},
}
every_copier = pytest.mark.parametrize("clone", COPIERS.values(), ids=COPIERS)


class Labelled:
    """A subclass's own constructor, with an argument that ours does not have."""

    def __init__(self, *arguments, label="first"):
        super().__init__(*arguments)
        self.notes = [label]


class MyGame(Labelled, bw.Game):
    __slots__ = ("slot",)


class MyFunkyBoard(Labelled, bw.FunkyBoard):
    __slots__ = ("slot",)


class MyChessBoard(Labelled, bw.ChessBoard):
    __slots__ = ("slot",)


class MyTicTacToe(Labelled, TicTacToe):
    __slots__ = ("slot",)


SUBCLASSES = {
    TicTacToe: MyTicTacToe,
    bw.Game: MyGame,
    bw.FunkyBoard: MyFunkyBoard,
    bw.ChessBoard: MyChessBoard,
}


@pytest.mark.parametrize("convert", [lambda game: game.to_numpy(), np.asarray, np.array])
def test_the_array_is_fresh_writable_and_c_ordered(kind, convert):
    game = kind.under_way()
    array, before = convert(game), snapshot(game)
    assert (array.ndim, array.dtype.kind) == (2, "i")
    assert array.flags.c_contiguous
    array[:] = 9
    assert snapshot(game) == before


def test_the_array_takes_a_dtype_but_is_never_a_view(kind):
    assert np.asarray(kind.new(), dtype=float).dtype == float
    with pytest.raises(ValueError, match="always a fresh copy"):
        kind.new().__array__(copy=False)


def test_the_array_is_laid_out_as_the_text_is(kind):
    game = kind.under_way()
    rows = [line.replace("|", " ").split() for line in str(game).splitlines()]
    assert (game.to_numpy() != 0).tolist() == [[cell not in ".-" for cell in row] for row in rows]


def test_history_is_a_tuple_with_the_oldest_move_first(kind):
    game = kind.under_way()
    earlier = game.history
    play_on(game, max_moves=2)
    assert isinstance(earlier, tuple)
    assert (len(earlier), len(game.history), game.history[:3]) == (3, 5, earlier)


def test_play_returns_the_winner_who_is_none_until_then(kind):
    winners = []
    for seed in range(1, 30):
        game = kind.new(seed)
        assert game.play(max_moves=0) is game.winner is None
        winners.append(game.play(**({"rng": seed} if kind.cls is bw.ChessBoard else {})))
        assert winners[-1] == game.winner
    assert any(winners)


@every_copier
@pytest.mark.parametrize("generator", [bw.ChaCha, bw.JavaRandom])
def test_a_copy_in_mid_game_is_independent_and_plays_the_same_game(kind, clone, generator):
    game = kind.under_way(generator(1))
    twin, before = clone(game), snapshot(game)
    assert snapshot(twin) == before
    play_on(twin)
    assert snapshot(game) == before != snapshot(twin)
    play_on(game)
    assert snapshot(game) == snapshot(twin) == snapshot(clone(game))


@every_copier
def test_a_copy_takes_another_librarys_generator_along(kind, clone):
    game = kind.under_way(np.random.default_rng(1))
    twin = clone(game)
    assert plain(play_on(twin)) == plain(play_on(game))
    assert plain(twin.history) == plain(game.history)


@every_copier
@pytest.mark.parametrize("is_subclass", [False, True])
def test_a_copy_keeps_the_class_and_the_attributes(kind, clone, is_subclass):
    game = kind.under_way(cls=SUBCLASSES[kind.cls] if is_subclass else None)
    game.slot, game.itself = [1], game
    twin = clone(game)
    assert type(twin) is type(game)
    assert (twin.slot, twin.itself) == ([1], twin)
    assert twin.slot is not game.slot
    assert snapshot(twin) == snapshot(game)


def test_a_subclass_has_its_own_constructor_and_plays_the_same_game(kind):
    subclass = SUBCLASSES[kind.cls]
    assert subclass(*kind.arguments(1), label="second").notes == ["second"]
    assert snapshot(kind.under_way(cls=subclass))[1:] == snapshot(kind.under_way())[1:]


def test_the_saved_state_has_a_format_version(kind):
    game = kind.under_way()
    version, *rest = game.__getstate__()
    assert version == 1
    with pytest.raises(bw.BoardwrightError, match="saved in format version 2"):
        game.__setstate__((2, *rest))


@pytest.mark.parametrize(
    ("limit", "error"),
    [(-1, bw.BoardwrightError), (10**30, bw.BoardwrightError), ("3", TypeError), (3.0, TypeError)],
)
def test_a_refused_play_changes_nothing(kind, limit, error):
    game = kind.under_way()
    before = snapshot(game)
    with pytest.raises(error, match="max_moves must be"):
        game.play(max_moves=limit)
    assert snapshot(game) == before


def test_numpy_integers_work_as_limits(kind):
    game = kind.under_way()
    play_on(game, max_moves=np.uint8(2))
    assert len(game.history) == 5


def test_it_draws_itself(kind):
    game = kind.under_way()
    assert ElementTree.fromstring(game._repr_svg_()).tag.endswith("svg")
    assert "<img" in game._repr_html_()
    assert game.replay()._repr_html_() != game._repr_html_()


class Holder:
    def next_int(self, bound):
        return self.rng.next_int(bound)


def test_cycles_through_attributes_generators_and_tokens_are_collected(kind):
    holder = Holder()
    holder.rng = bw.ChaCha(1)
    holder.game = game = kind.under_way(holder)
    game.itself = game
    watched = [weakref.ref(part) for part in (game, holder, *getattr(game, "tokens", ()))]
    del game, holder
    gc.collect()
    assert [part for part in watched if part() is not None] == []


def test_a_cycle_through_the_generator_that_a_player_was_handed_is_collected():
    def player(game, rng):
        game.rng.handed = rng
        return "d"

    game = bw.Game(Holder())
    game.play(players=(player, player))
    watched = weakref.ref(game.rng)
    del game
    gc.collect()
    assert watched() is None
