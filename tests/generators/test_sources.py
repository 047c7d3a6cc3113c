"""What both generators share, and everything else that `rng=` takes."""

import copy
import pickle
import random
from unittest import mock

import numpy as np
import pytest

import boardwright as bw
from support.games import KINDS, Draws, plain

both = pytest.mark.parametrize("make", [bw.JavaRandom, bw.ChaCha])
every_game = pytest.mark.parametrize("kind", KINDS.values(), ids=KINDS)


@both
@pytest.mark.parametrize("items", ["abcde", [1, 2, 3], range(10**6), np.arange(7)])
def test_choice_is_one_bounded_draw(make, items):
    rng, twin = make(3), make(3)
    for _ in range(20):
        assert rng.choice(items) == items[twin.next_int(len(items))]


@both
def test_choice_of_one_item_takes_no_draw(make):
    rng = make(3)
    assert rng.choice(["only"]) == "only"
    assert rng.next_long() == make(3).next_long()


@both
def test_a_refused_draw_leaves_the_generator_alone(make):
    rng = make(3)
    for bound in (0, -1, 2**31):
        with pytest.raises(bw.BoardwrightError, match=f"from 1 to 2147483647, not {bound}"):
            rng.next_int(bound)
    with pytest.raises(bw.BoardwrightError, match="choice needs from 1"):
        rng.choice([])
    for unordered in ({1, 2}, {0: "a", 1: "b"}, iter("ab"), 5):
        with pytest.raises(TypeError, match="items must be a sequence"):
            rng.choice(unordered)
    assert rng.next_long() == make(3).next_long()


@both
@pytest.mark.parametrize("used", [0, 1, 63, 64, 65])
def test_a_copy_goes_on_from_the_same_draw(make, used):
    rng = make(3)
    for _ in range(used):
        rng.next_int()
    copies = [copy.copy(rng), copy.deepcopy(rng), pickle.loads(pickle.dumps(rng))]
    expected = (repr(rng), rng.next_long())
    assert [(repr(twin), twin.next_long()) for twin in copies] == [expected] * 3


@both
def test_a_subclass_sees_every_draw(make):
    class Counting(make):
        def __init__(self):
            super().__init__(5)
            self.bounds = []

        def next_int(self, bound=None):
            self.bounds.append(bound)
            return super().next_int(bound)

    rng = Counting()
    assert rng.choice("abcd") == make(5).choice("abcd")
    bw.Game(rng).select_player_two_move()
    assert rng.bounds == [4, 3]
    assert copy.deepcopy(rng).bounds == [4, 3]


@both
def test_a_patch_that_the_engines_would_not_see_is_refused(make):
    for target in (make(1), make, make.__base__):
        with pytest.raises((AttributeError, TypeError)):
            mock.patch.object(target, "next_int").start()


@every_game
@pytest.mark.parametrize("seed", [7, np.int64(7), np.uint8(7)])
def test_an_integer_is_a_chacha_seed(kind, seed):
    assert plain(kind.under_way(seed).history) == plain(kind.under_way(bw.ChaCha(7)).history)


@every_game
def test_none_is_a_fresh_seed_that_repeats_the_game(kind):
    options = {"max_moves": 50}
    first = kind.new(None)
    first.play(**options)
    second = kind.new(first.rng.seed)
    second.play(**options, **({"rng": first.rng.seed} if kind.cls is bw.ChessBoard else {}))
    assert plain(first.history) == plain(second.history)


@every_game
@both
def test_a_generator_is_shared_and_playing_advances_it(kind, make):
    rng = make(1)
    assert kind.under_way(rng).rng is rng
    assert rng.next_long() != make(1).next_long()


@pytest.mark.parametrize(
    ("make", "method"), [(random.Random, "randrange"), (np.random.default_rng, "integers")]
)
def test_other_libraries_generators_are_drawn_from_in_their_own_way(make, method):
    game, draw = bw.Game(make(4)), getattr(make(4), method)
    assert all(game.select_player_two_move() == "drb"[draw(3)] for _ in range(50))


def test_a_player_is_handed_next_int_and_choice_whatever_the_generator():
    def player(board, rng):
        assert rng.next_int(9) == 8
        assert rng.choice(["only"]) == "only"
        return rng.choice(["d4", "e4"])

    board, rng = bw.ChessBoard(), Draws(8, 1)
    board.play(players=(player, None), rng=rng, max_moves=1)
    assert (board.history[0].uci(), rng.bounds) == ("e2e4", [9, 2])


@pytest.mark.parametrize(
    ("drawn", "error"), [(3, bw.BoardwrightError), (-1, bw.BoardwrightError), (1.0, TypeError)]
)
def test_a_bad_draw_is_an_error(drawn, error):
    with pytest.raises(error, match="the generator's draw must be"):
        bw.Game(Draws(drawn)).select_player_two_move()


@pytest.mark.parametrize("rng", ["1", 1.0, [1], random.Random, bw.ChaCha, np.random.RandomState(1)])
def test_anything_else_is_no_generator(rng):
    with pytest.raises(TypeError, match="rng must be a seed, a JavaRandom"):
        bw.Game(rng)
