"""The course driver's ten cases, move for move. Copy this file to start tests of your own."""

import pytest

import boardwright as bw

# Both players' moves, by seed.
ROUNDS = {
    1: "dddrrrrbbbb",
    2: "drrddbbrrbb",
    3: "dbbbbddrrrr",
    4: "dbbrrddrrbb",
    5: "dbbrrbbbbrrrr",
    6: "drrddbbdd",
    7: "drrbbddrrbb",
    8: "drrrrrrbbbbbb",
    9: "drrrrrrbbbbbb",
    10: "ddddddd",
}


@pytest.mark.parametrize("seed", ROUNDS)
def test_player_one_wins(seed):
    game = bw.Game(bw.JavaRandom(seed))

    assert game.play() == 1


@pytest.mark.parametrize(("seed", "moves"), ROUNDS.items())
def test_the_round_is_really_played(seed, moves):
    game = bw.Game(bw.JavaRandom(seed))

    game.play()

    assert "".join(record.move for record in game.history) == moves
    assert game.position == (7, 7)
    assert game.board[7, 7] == game.board.sum() == 1


@pytest.mark.parametrize("seed", ROUNDS)
def test_player_two_draws_once_a_turn_except_on_the_edge(seed):
    game = bw.Game(bw.JavaRandom(seed))
    same_draws = bw.JavaRandom(seed)

    game.play()

    player_one, player_two = game.history[::2], game.history[1::2]
    for before, reply in zip(player_one, player_two, strict=False):
        if before.row < 7 and before.column < 7:
            assert reply.move == game.moves[same_draws.next_int(3)]
    assert game.rng.next_long() == same_draws.next_long()
