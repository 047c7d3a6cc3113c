"""A damaged pickle is refused, or else opens as a sound object."""

import copy
import inspect
import pickle
from contextlib import suppress

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import boardwright as bw
from support.games import play_on, snapshot
from support.specimens import SPECIMENS
from support.subjects import OBJECTS, STORED, anything, fens, own_members

GAMES = ["Game", "FunkyBoard", "ChessBoard"]

EIGHTHS = st.integers(0, 7)
REPLACEMENTS = anything | st.integers(0, 70_000) | fens
CHARACTERS = st.text("drb a1h8q0\ud800", max_size=2)
BYTES = st.binary(min_size=1, max_size=1)


def damage(draw, value):
    """The value with one part, at any depth, cut out, altered or replaced."""
    if isinstance(value, dict) and value and draw(EIGHTHS):
        # A set-up is a pickle of its own, and a pickle with a wrong byte may do anything at all.
        key = draw(st.sampled_from([key for key in value if key != "recipe"]))
        rest = {other: part for other, part in value.items() if other != key}
        return {**value, key: damage(draw, value[key])} if draw(EIGHTHS) else rest
    if not value or not isinstance(value, tuple | list | str | bytes) or not draw(EIGHTHS):
        return draw(REPLACEMENTS)
    at = draw(st.integers(0, len(value) - 1))
    if isinstance(value, str):
        part = draw(CHARACTERS)
    elif isinstance(value, bytes):
        part = draw(BYTES)
    else:
        items = [damage(draw, value[at])] if draw(EIGHTHS) else []
        part = items if isinstance(value, list) else tuple(items)
    return value[:at] + part + value[at + 1 :]


damaged = st.composite(damage)


@st.composite
def damaged_state(draw, state):
    """Half of the time the damage is to its fields, and it has no attributes."""
    if not draw(st.booleans()):
        return damage(draw, state)
    version, fields, *attributes = state
    return version, damage(draw, fields), *(None for _ in attributes)


@pytest.mark.parametrize("name", [*GAMES, "ChessPiece", "JavaRandom", "ChaCha"])
@settings(max_examples=200)
@given(data=st.data())
def test_a_damaged_state(name, data):
    subject = OBJECTS[name]()
    version, fields, attributes = before = subject.__getstate__()
    state = data.draw(damaged_state(before))
    try:
        subject.__setstate__(state)
    except bw.BoardwrightError:
        assert subject.__getstate__() == (version, fields, attributes)
    else:
        assert repr(subject)
        # A generator or a token may still be on its way out of the pickle, so it is checked in use.
        with suppress(TypeError, bw.BoardwrightError):
            if name in GAMES and subject.to_numpy().size < 10_000:
                play_on(subject, max_moves=10)
                assert snapshot(subject)[:3] == snapshot(subject.copy())[:3]


@given(data=st.data())
def test_a_damaged_position(data):
    restore, saved = OBJECTS["Position"]().__reduce__()
    at = data.draw(st.integers(0, len(saved) - 1))
    with suppress(bw.BoardwrightError):
        position = restore(*saved[:at], data.draw(damaged(saved[at])), *saved[at + 1 :])
        assert position == bw.Position(position.fen(), rules=position.rules)


@pytest.mark.parametrize("tokens", [range(10**12), [("no token", "@", 0, 0, 0)]])
def test_a_funky_state_needs_a_list_of_real_tokens(tokens):
    version, (size, _, *rest), _ = bw.FunkyBoard(3).__getstate__()
    with pytest.raises(bw.BoardwrightError, match="damaged"):
        bw.FunkyBoard(3).__setstate__((version, (size, tokens, *rest), None))


def use(subject):
    """Read every attribute, and call every method that needs no argument."""
    for name in [*own_members(subject), "__repr__", "__str__", "_repr_html_"]:
        with suppress(bw.BoardwrightError):
            member = getattr(subject, name, None)
            parameters = inspect.signature(member).parameters.values() if callable(member) else None
            is_wanted = parameters is not None and not name.startswith(("assert", "plot"))
            if is_wanted and all(each.default is not each.empty for each in parameters):
                member()


@pytest.mark.parametrize("name", STORED)
@settings(max_examples=120)
@given(data=st.data())
def test_a_damaged_state_of_a_python_class(name, data):
    subject = OBJECTS[name]()
    state = data.draw(damaged_state(subject.__getstate__()))
    opened = type(subject).__new__(type(subject))
    try:
        opened.__setstate__(state)
    except bw.BoardwrightError:
        assert vars(opened) == {}
    else:
        use(opened)


@pytest.mark.parametrize("name", ["PgnGame with a fault", "PgnError", "Positions", "ChessBatch"])
@given(data=st.data())
def test_damaged_arguments_of_restore(name, data):
    restore, saved = SPECIMENS[name]().__reduce__()
    at = data.draw(st.integers(0, len(saved) - 1))
    with suppress(bw.BoardwrightError):
        opened = restore(*saved[:at], data.draw(damaged(saved[at])), *saved[at + 1 :])
        # A game's tags are the user's to change, so they are checked as it is written.
        with suppress(TypeError):
            use(opened)


@pytest.mark.parametrize("recipe", [b"", b"N.", b"\x80\x05\x95", b"not a pickle"])
def test_results_with_a_damaged_set_up_open_but_replay_nothing(recipe):
    results = OBJECTS["Results"]()
    version, fields = results.__getstate__()
    results.__setstate__((version, {**fields, "recipe": recipe}))
    assert results.summary().games == 5
    with pytest.raises(bw.BoardwrightError, match="set-up"):
        results.game(0)


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        ({"seed": -1}, "seed is out of range"),
        ({"seed": 2**64}, "seed is out of range"),
        ({"first": -1}, "numbered"),
        ({"first": 2**64}, "numbered"),
        ({"numbers": b"\xff" * 40}, "numbered"),
        ({"numbers": bytes(40)}, "numbered"),
    ],
)
def test_results_with_numbers_that_no_run_has_are_refused(damage, cause):
    results = OBJECTS["Results"]()
    version, fields = results.__getstate__()
    with pytest.raises(bw.BoardwrightError, match=cause):
        results.__setstate__((version, fields | damage))


@pytest.mark.parametrize("name", STORED)
@pytest.mark.parametrize("state", [(np.array([1, 2]), {}), range(2**70)], ids=["array", "range"])
def test_a_state_with_no_version_is_refused(name, state):
    kind = type(OBJECTS[name]())
    with pytest.raises(bw.BoardwrightError, match="saved state"):
        kind.__new__(kind).__setstate__(state)


def test_a_table_with_a_name_that_is_no_text_is_refused():
    table = OBJECTS["Table"]()
    version, fields = table.__getstate__()
    with pytest.raises(bw.BoardwrightError, match="damaged"):
        table.__setstate__((version, fields | {"columns": ["\ud800"]}))


@pytest.mark.parametrize("name", ["MoveOneToken", "RandomToken", "StepToken"])
@given(data=st.data())
def test_a_damaged_token_is_refused_or_can_play(name, data):
    token = SPECIMENS[name]()
    opened = type(token).__new__(type(token))
    try:
        opened.__setstate__(data.draw(damaged(vars(token))))
    except bw.BoardwrightError:
        assert vars(opened) == {}
    else:
        board = bw.FunkyBoard(3, 1)
        board.place_token(opened, 0, 0)
        board.place_token(bw.RandomToken("§"), 1, 1)
        assert board.play() in board.tokens


def test_so_is_the_pickle_of_a_board_with_one():
    saved = pickle.dumps(OBJECTS["FunkyBoard"]())
    with pytest.raises(bw.BoardwrightError, match="MoveOneToken is damaged: it has no 'diagonals'"):
        pickle.loads(saved.replace(b"diagonals", b"diagonalz"))


def test_a_subclass_may_keep_anything_in_a_token():
    class Slotted(bw.MoveOneToken):
        __slots__ = ("score",)

    class Saves:
        def __setstate__(self, state):
            vars(self).update(state, was_opened=True)

    class Mixed(bw.RandomToken, Saves):
        pass

    token = Slotted("s")
    token.score, token.diagonals = 3, ["its own"]
    twin = copy.deepcopy(token)
    assert (twin.token, twin.score, twin.diagonals) == ("s", 3, ["its own"])
    assert copy.deepcopy(Mixed("m")).was_opened
