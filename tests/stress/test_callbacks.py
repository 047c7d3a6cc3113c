"""Users' code that raises, or changes the game, while one of our calls is under way."""

from contextlib import suppress

import pytest

import boardwright as bw
from support.games import KINDS, play_on, snapshot
from support.positions import CASTLERS


class Number:
    """1, as an argument or as a generator's draw. Reading it runs `action`."""

    def __init__(self, action):
        self.action = action

    def __index__(self):
        self.action()
        return 1


def generator(action):
    return type("Generator", (), {"next_int": lambda _, bound: Number(action)})()


def player(action):
    return lambda game, rng: action() or rng.choice(game.legal_moves() or ["x"])


def iterable(action):
    return type("Iterable", (), {"__iter__": lambda _: action() or iter([None, None])})()


def sequence(action):
    methods = {"__len__": lambda _: action() or 2, "__getitem__": lambda _, index: index}
    return type("Sequence", (), methods)()


def with_generator(game, action):
    game.rng = generator(action)
    try:
        game.play(max_moves=4)
    finally:
        game.rng = 1


def with_token_move(board, action):
    token = board.turn
    token.move = lambda board: action()
    try:
        board.play(max_moves=4)
    finally:
        del token.move


# Each call runs `action` at some point.
CALLS = {
    "knight": [
        lambda game, action: game.play(max_moves=Number(action)),
        lambda game, action: game.play(players=iterable(action)),
        lambda game, action: game.play(players=[player(action)] * 2, max_moves=4),
        lambda game, action: game.__init__(Number(action), rows=Number(action)),
        lambda game, action: game.rng.next_int(Number(action)),
        lambda game, action: game.rng.choice(sequence(action)),
        with_generator,
    ],
    "funky": [
        lambda board, action: board.token_at(Number(action), 6),
        lambda board, action: board.place_token(bw.RandomToken("x"), 6, Number(action)),
        lambda board, action: board.move_token(board.tokens[-1], 6, Number(action)),
        with_generator,
        with_token_move,
    ],
    "chess": [
        lambda board, action: board.make_move(Number(action), "a", 2, "a"),
        lambda board, action: board.make_move(7, "a", 8, "a", Number(action)),
        lambda board, action: board.at(Number(action)),
        lambda board, action: board.piece_at(Number(action), "a"),
        lambda board, action: board.pieces()[0].can_make_move(Number(action), "a", board),
        lambda board, action: board.play(rng=generator(action), max_moves=4),
        lambda board, action: board.play(players=[player(action)] * 2, max_moves=4),
    ],
}
START_AFRESH = {
    "knight": {"rows": 1, "columns": 2},
    "funky": {"size": 1},
    "chess": {"fen": CASTLERS},
}

every_call = pytest.mark.parametrize(
    ("name", "call"),
    [
        pytest.param(name, call, id=f"{name}{number}")
        for name, calls in CALLS.items()
        for number, call in enumerate(calls)
    ],
)


@every_call
@pytest.mark.parametrize("change", ["read", "finish", "start afresh"])
def test_it_may_use_the_game_and_leaves_it_sound(name, call, change):
    game, failures, depth = KINDS[name].under_way(), [], []

    def action():
        if depth:
            return
        depth.append(1)
        try:
            snapshot(game)
            if change == "finish":
                game.play(max_moves=500, **({"rng": 1} if name == "chess" else {}))
            elif change == "start afresh":
                game.__init__(**START_AFRESH[name])
        except Exception as error:
            failures.append(error)

    with suppress(bw.BoardwrightError):
        call(game, action)
    assert depth
    assert [error for error in failures if not isinstance(error, bw.BoardwrightError)] == []
    assert snapshot(game.copy())[:6] == snapshot(game)[:6]


@every_call
def test_ctrl_c_inside_it_is_never_swallowed_and_makes_no_move(name, call):
    game, raised = KINDS[name].under_way(), []
    before = snapshot(game)

    def interrupt_once():
        if not raised:
            raised.append(1)
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        call(game, interrupt_once)
    assert snapshot(game)[:6] == before[:6]


@pytest.mark.parametrize("name", ["knight", "chess"])
def test_a_players_own_exception_comes_through_and_the_game_can_go_on(name):
    game = KINDS[name].under_way()
    with pytest.raises(ZeroDivisionError):
        play_on(game, players=(lambda game, rng: 1 / 0, None))
    assert len(game.history) == 4
    play_on(game, max_moves=2)
    assert len(game.history) == 6


def test_a_player_that_plays_itself_for_ever_is_a_recursion_error():
    def player(board, rng):
        board.play(players=(player, player))

    with pytest.raises(RecursionError):
        player(bw.ChessBoard(), None)


def test_quoting_a_wrong_text_runs_none_of_its_own_code():
    board = bw.ChessBoard()
    text = type("Text", (str,), {"__repr__": lambda _: board.push("e4")})("?")
    for call in (board.piece_at, lambda text: board.fen(en_passant=text)):
        with pytest.raises(bw.BoardwrightError, match=r"not '\?'"):
            call(text)
    assert board.history == ()
