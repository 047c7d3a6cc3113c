"""A damaged pickle is refused, or else opens as a sound object."""

from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import boardwright as bw
from support.games import play_on, snapshot
from support.subjects import OBJECTS, anything, fens

GAMES = ["Game", "FunkyBoard", "ChessBoard"]


@st.composite
def damaged(draw, value):
    """The value with one part, at any depth, cut out, altered or replaced."""
    if (
        not value
        or not isinstance(value, tuple | list | str | bytes)
        or not draw(st.integers(0, 7))
    ):
        return draw(anything | st.integers(0, 70_000) | fens)
    at = draw(st.integers(0, len(value) - 1))
    if isinstance(value, str):
        part = draw(st.text("drb a1h8q0\ud800", max_size=2))
    elif isinstance(value, bytes):
        part = draw(st.binary(min_size=1, max_size=1))
    else:
        part = type(value)([draw(damaged(value[at]))] if draw(st.integers(0, 7)) else [])
    return value[:at] + part + value[at + 1 :]


@pytest.mark.parametrize("name", [*GAMES, "ChessPiece", "JavaRandom", "ChaCha"])
@settings(max_examples=200)
@given(data=st.data())
def test_a_damaged_state(name, data):
    subject = OBJECTS[name]()
    version, fields, attributes = before = subject.__getstate__()
    state = data.draw(damaged(before) | st.tuples(st.just(version), damaged(fields), st.none()))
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
